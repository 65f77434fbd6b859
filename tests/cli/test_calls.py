import json
import os
import signal
import socket
import subprocess

import pytest
import soundfile

from copilot import bundled
from copilot.archive.journal import read_journal
from copilot.call.events import as_dict
from tests.support.claude_server import ClaudeServer, tick_by_phrases
from tests.support.cloud import use_claude, use_deepgram
from tests.support.command import COMMAND, covered, events_of, only, run
from tests.support.deepgram_server import DeepgramServer
from tests.support.sound import SAMPLE_TURNS, sample_audio

TRANSCRIPT = bundled.DEMO_CALL.with_suffix(".jsonl")


@pytest.fixture
def recording(tmp_path):
    soundfile.write(tmp_path / "call.flac", sample_audio(4), 16_000)
    return tmp_path / "call.flac"


@pytest.fixture
def no_network():
    """An environment whose model hub is a closed port."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield os.environ | {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}"}


def test_a_transcript_replays_line_for_line_and_saves_nothing(home):
    events = events_of("replay", TRANSCRIPT)
    assert (events[0]["event"], events[0]["format"], events[-1]["event"]) == ("call", 1, "end")
    assert [turn["text"] for turn in only("turn", events)] == [t["text"] for t in SAMPLE_TURNS]
    assert covered(events) >= {"role", "scale", "cost_of_problem"}
    assert len(only("chapter", events)) > 1 and only("status", events)
    assert not home.exists()


def test_a_recording_always_gives_the_same_events_with_no_network(recording, models, no_network):
    models.speech()
    first, second = (events_of("replay", recording, env=no_network) for _ in range(2))
    assert first[1:] == second[1:] and "role" in covered(first)


def test_no_network_at_the_first_run_names_the_remedy(recording, tmp_path, no_network):
    done = run("replay", recording, env=no_network | {"HF_HUB_CACHE": str(tmp_path / "empty")})
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert "could not be downloaded" in done.stderr and "check the network" in done.stderr


def test_listen_hears_both_sides_and_ctrl_c_saves_the_call(sound_server, home):
    with subprocess.Popen([*COMMAND, "listen", "--json"], stdout=subprocess.PIPE, text=True) as app:
        events = [json.loads(app.stdout.readline())]
        sound_server.play_call(sample_audio(2))
        while "role" not in covered(events):
            events.append(json.loads(app.stdout.readline()))
        app.send_signal(signal.SIGINT)
        events += map(json.loads, app.stdout)
    assert app.returncode == 0 and events[-1]["event"] == "end"
    assert {turn["speaker"] for turn in only("turn", events)} == {"you", "them"}
    kept = [path for path in home.rglob("*.*") if path.parent.name != "locks"]
    assert sorted(path.suffix for path in kept) == [".json", ".jsonl", ".md"]
    saved = read_journal(next(home.rglob("*.jsonl")))
    assert json.loads(json.dumps([as_dict(event) for event in saved])) == events


def test_a_call_runs_through_deepgram_and_claude(recording, monkeypatch):
    reply = tick_by_phrases({"role": "the operations director", "scale": "sixty staff"})
    with DeepgramServer(SAMPLE_TURNS[:4]) as deepgram, ClaudeServer(reply) as claude:
        use_deepgram(deepgram, monkeypatch)
        use_claude(claude, monkeypatch)
        events = events_of("replay", recording)
    assert [turn["text"] for turn in only("turn", events)] == [t["text"] for t in SAMPLE_TURNS[:4]]
    assert covered(events) == {"role", "scale"} and not only("fault", events)
    assert {tick["by"] for tick in only("item", events)} == {"claude"}


def test_a_wrong_claude_key_is_said_once_and_the_call_is_judged_locally(monkeypatch):
    with ClaudeServer(tick_by_phrases({})) as claude:
        use_claude(claude, monkeypatch)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "wrong")
        events = events_of("replay", TRANSCRIPT)
    (fault,) = only("fault", events)
    assert "key" in fault["text"] and "role" in covered(events)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("listen", "No sound server is running"),
        ("listen --seconds -1", "not a number of seconds"),
        ("replay missing.flac", "No such file"),
        ("replay junk.wav", "not a recording"),
        ("replay junk.jsonl", "junk.jsonl, line 1"),
        ("replay call.flac --template junk.toml", "junk.toml is not valid TOML"),
        ("replay call.flac --speech deepgram", "DEEPGRAM_API_KEY"),
        ("replay call.flac --judge claude", "ANTHROPIC_API_KEY"),
        ("templates check junk.toml", "line 1"),
    ],
)
def test_bad_input_gets_one_line_with_its_cause(recording, words, cause):
    for name in "junk.wav", "junk.jsonl", "junk.toml":
        recording.with_name(name).write_text("junk here")
    done = run(*words.split(), "--json", cwd=recording.parent)
    assert done.returncode and not done.stdout
    assert cause in done.stderr and done.stderr.count("\n") == 1


def test_templates_are_listed_as_json():
    assert "discovery" in [row["id"] for row in events_of("templates", "list")[0]]
