import pytest
import soundfile

from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.errors import CopilotError
from copilot.services.settings import Settings, load_settings
from copilot.workflows.importing import NeedsYou, import_file, inspect_file
from copilot.workflows.revising import amend
from tests.support.calls import DISCOVERY
from tests.support.cloud import use_deepgram
from tests.support.command import events_of, only, run
from tests.support.deepgram_server import DeepgramServer
from tests.support.sound import SAMPLE_TURNS, sample_audio

TALK = """June 3, 2025, 9:00AM
Ana Ruiz: What is your role there?
Bo: I'm the operations director, so I run all of our sites.
Cy: Honestly, that is too expensive for us. My social is 512-44-8291.
Ana Ruiz: I'll send you the pricing sheet tomorrow morning.
"""


@pytest.fixture
def write(tmp_path):
    def write(name="talk.txt", text=TALK):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def bring(models):
    def bring(path, settings=None, **options):
        return import_file(path, settings or Settings(), models, DISCOVERY, **options)

    return bring


def test_an_import_is_judged_masked_and_dated_and_offers_no_cards(write, bring):
    done = bring(write(), you="ana", account="Nord")
    state, _ = open_call(done.path)
    assert [turn.who for turn in state.turns] == ["You", "Bo", "Cy", "You"]
    assert state.items["role"].status == "covered" and state.promises and not state.offers
    assert state.ended and state.account == "Nord" and done.id.startswith("2025-06-03-090000")
    assert all("8291" not in path.read_text("utf-8") for path in done.path.parent.iterdir())


def test_who_you_are_is_asked_once_and_a_placeholder_is_not_remembered(write, bring):
    with pytest.raises(NeedsYou) as asked:
        bring(write())
    assert asked.value.speakers == ["Ana Ruiz", "Bo", "Cy"]
    bring(write(), you="Ana Ruiz")
    bring(write("n.txt", "Speaker 1: Hi.\nSpeaker 2: Ho."), you="Speaker 1")
    assert load_settings().your_names == ("Ana Ruiz",)
    assert inspect_file(write("next.txt", "Di: Hi.\nANA RUIZ: Hello.")).you == "ANA RUIZ"


def test_the_same_content_makes_one_call(write, bring):
    first = bring(write(), you="Bo")
    again = bring(write("copy.md", "\ufeff" + TALK.replace("\n", "\r\n\r\n")))
    assert (again.id, again.already, first.already) == (first.id, True, False)
    assert bring(first.path).already


def test_a_journal_keeps_its_notes_and_corrections(write, bring):
    first = bring(write(), you="Ana")
    events = amend(first.path, ev.Note(1, "Ring back"), ev.Title("Nord"))
    copy = write("export.jsonl", "\ufeff" + first.path.read_text("utf-8"))
    first.path.unlink()
    assert open_call(bring(copy).path)[1][1:] == events[1:]


def test_a_journal_cannot_bring_in_a_secret_or_choose_its_path(write, bring, home):
    first = bring(write(), you="Ana")
    text = first.path.read_text("utf-8").replace("[SSN]", "512-44-8291").replace(first.id, "../x")
    done = bring(write("edited.jsonl", text))
    assert done.path.parent == home / "calls" and "8291" not in done.path.read_text("utf-8")


def test_a_file_with_no_speakers_is_not_passed_off_as_two_sides(write, bring):
    done = bring(write("cc.vtt", "WEBVTT\n\n00:01.000 --> 00:03.000\nWe have ten vans.\n"))
    state, _ = open_call(done.path)
    assert state.turns[0].voice == "unattributed" and state.your_talk_share is None
    assert "not told apart" in done.warning


def test_a_cancelled_import_leaves_nothing(write, bring, home):
    def cancel(done, total):
        raise CopilotError("Cancelled.")

    with pytest.raises(CopilotError, match="Cancelled"):
        bring(write(), you="Ana", progress=cancel)
    assert not home.exists()


def test_a_mixed_recording_is_unattributed(tmp_path, bring):
    soundfile.write(tmp_path / "same.wav", sample_audio(1).sum(axis=1)[:, None] * [1, 1], 16_000)
    done = bring(tmp_path / "same.wav")
    assert {turn.voice for turn in open_call(done.path)[0].turns} == {"unattributed"}
    assert "mono or mixed" in done.warning and bring(tmp_path / "same.wav").already


@pytest.mark.parametrize(("you", "sides"), [(None, ["them"] * 2), ("Speaker 1", ["you", "them"])])
def test_deepgram_labels_the_speakers_of_a_mono_recording(tmp_path, bring, monkeypatch, you, sides):
    soundfile.write(tmp_path / "mono.wav", sample_audio(2).sum(axis=1), 16_000)
    script = [turn | {"speaker": "them", "name": turn["speaker"]} for turn in SAMPLE_TURNS[:2]]
    with DeepgramServer(script) as server:
        done = bring(tmp_path / "mono.wav", use_deepgram(server, monkeypatch), you=you)
    state, _ = open_call(done.path)
    assert [turn.name for turn in state.turns] == ["Speaker 1", "Speaker 2"]
    assert [turn.speaker for turn in state.turns] == sides
    assert state.started.one_microphone == (not you) and "Deepgram" in done.warning


def test_the_command_goes_on_past_a_bad_file_and_then_fails(write, home):
    done = run("import", write("bad.vtt", "junk"), write(), "--you", "Ana")
    assert done.returncode == 1 and "bad.vtt" in done.stderr
    assert done.stdout.split() == [path.stem for path in (home / "calls").glob("*.jsonl")] != []


def test_replay_takes_the_same_files_and_saves_nothing(write, home):
    turns = only("turn", events_of("replay", write(), "--you", "Bo"))
    assert [turn["speaker"] for turn in turns] == ["them", "you", "them", "them"]
    assert not home.exists()
