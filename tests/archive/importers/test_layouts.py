import json
import unicodedata

import docx
import pytest

from copilot.archive import importers
from copilot.archive.importers import read_script
from copilot.archive.importers.sides import find_you
from copilot.errors import CopilotError

ASK, ANSWER = "Who does the books?", "The thing is: I do, at 10:30"
SAID = [("Ana Ruiz", 2, ASK), ("José Ito", 65, ANSWER)]
TEXTS = {
    "zoom.vtt": f"WEBVTT\n\n1\n00:00:02.000 --> 00:00:04.000\nAna Ruiz: {ASK}\n\n"
    f"2\n00:01:05.000 --> 00:01:09.000\nJosé Ito: {ANSWER}\n",
    "teams.vtt": f"WEBVTT\n\nb/2\n01:05.000 --> 01:09.000 align:start\n<v Jos&#233; Ito>"
    f"{ANSWER}</v>\n\nNOTE a remark\n\n00:02.000 --> 00:04.000\n"
    "<v Ana Ruiz (She/Her)>Who does\nthe books?</v>",
    "call.srt": f"1\n00:00:02,000 --> 00:00:04,000\nAna Ruiz: <i>{ASK}</i>\n\n"
    f"2\n00:01:05,000 --> 00:01:09,000\nJosé Ito: {ANSWER}\n",
    "otter.txt": f"Ana Ruiz  0:02  \n{ASK}\n\nJosé Ito  1:05  \n{ANSWER}\n\n"
    "Transcribed by https://otter.ai\n",
    "gong.txt": "Intro\nRecorded on Aug 21, 2025 via Zoom, 30m\nParticipants\nNord\nAna Ruiz, AE\n"
    f"Transcript\n0:02 | Ana Ruiz\n{ASK}\n\n 1:05 | José Ito\n{ANSWER}\n",
    "fathom.txt": f"0:02 - Ana Ruiz\n  {ASK}\n  BOOKMARK: books\n\n1:05 - José Ito\n  {ANSWER}\n",
    "teams.txt": "Transcript\nApril 17, 2025, 4:29PM\nAna Ruiz started transcription\n"
    f"Ana Ruiz   0:02\n{ASK}\nJosé Ito   1:05\n{ANSWER}\nAna Ruiz stopped transcription",
    "meet.txt": f"Jun 3, 2025\n \n00:00:02\n \nAna Ruiz: {ASK}\n\xa0\n00:01:05\n\n"
    f"José Ito: {ANSWER}\n"
    "Transcription ended after 00:28:51\nThis editable transcript was computer generated.",
    "meet.md": f"## Intro\n### 00:00:02 {{#00:00:02}}\n\n**Ana Ruiz:** {ASK}  \n### 00:01:05\n\n"
    f"**José Ito:** {ANSWER}\n\n### Transcription ended after 01:27:40\n",
    "stamped.txt": f"[00:02] Ana Ruiz: {ASK}\n[01:05] José Ito: {ANSWER}\n",
    "page.md": f"# Nord\n\nGoal: learn\n\n## Transcript\n\n### Books\n\n"
    f"**Ana Ruiz** (0:02): {ASK}\n\n"
    f"**José Ito** (1:05): {ANSWER}\n",
}
SAVED = {
    "clean": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "titled": lambda text: f"Discovery call: Nord\nDate: Tuesday\n\n{text}\n\n\n",
    "spaced": lambda text: text.replace("\n", " \n\n").replace("b/2 \n\n", ""),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        path = tmp_path / name
        if name.endswith(".docx") and isinstance(content, list):
            document = docx.Document()
            for paragraph in content:
                document.add_paragraph(paragraph)
            document.save(path)
        else:
            text = content if isinstance(content, str) else json.dumps(content)
            path.write_bytes(text.encode())
        return read_script(path)

    return read


def said(script):
    return [(turn.name, turn.start, turn.text) for turn in script.turns]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", TEXTS)
def test_every_layout_gives_the_same_talk_however_it_was_saved(read, name, saved):
    assert said(read(name, SAVED[saved](TEXTS[name]))) == SAID


def test_both_teams_documents_are_read_and_unpadded_times_are_milliseconds(read):
    new = read(
        "new.docx", ["Transcript", f"\nAna Ruiz   0:02\n{ASK}", f"José Ito   1:05\n{ANSWER}"]
    )
    assert said(new) == SAID
    old = read("old.docx", ["0:0:2.90 --> 0:0:4.5\nAna\nHi.", "0:0:5.0 --> 0:0:6.0\nBo\n12"])
    assert said(old) == [("Ana", 2.09, "Hi."), ("Bo", 5, "12")] and old.turns[0].end == 4.005


def test_zoom_captions_count_from_the_first_also_across_midnight(read):
    script = read("saved.txt", "[Ana] 23:59:50\nLate.\n\n[Bo] 00:00:10\nEarly.\n")
    assert said(script) == [("Ana", 0, "Late."), ("Bo", 20, "Early.")]


def test_plain_labels_get_estimated_times_and_wrapped_lines_stay_with_their_speaker(read):
    script = read("a.txt", "ana: One two three four five\nBo: Yes, and\nthe snag is: cost\nana: Oh")
    assert [(t.name, t.text) for t in script.turns][1] == ("Bo", "Yes, and the snag is: cost")
    assert script.estimated and script.speakers == ["ana", "Bo"] and script.turns[1].start == 2


def test_a_colon_in_unnamed_captions_makes_no_speaker(read):
    cues = ["Right.", "Step one: call them", "Okay: fine", "42", "Good."]
    text = "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n\n" for n, cue in enumerate(cues))
    assert said(read("cc.vtt", f"WEBVTT\n\n{text}")) == [(None, *each) for each in enumerate(cues)]


def test_otter_leaves_an_unknown_speaker_unnamed(read):
    script = read("o.txt", "0:01  \nHm.\n\nAna  0:05  \nHi.\n\nUnknown Speaker  1:02:10  \nBye.\n")
    assert said(script) == [(None, 1, "Hm."), ("Ana", 5, "Hi."), (None, 3730, "Bye.")]


def test_both_forms_of_fireflies_json_are_read(read):
    times = {2: "00:02", 65: "00:01:05"}
    download = [{"sentence": t, "speaker_name": n, "startTime": times[at]} for n, at, t in SAID]
    sentences = [{"text": t, "speaker_name": n, "start_time": at} for n, at, t in SAID]
    api = read("api.json", {"data": {"transcript": {"sentences": sentences, "date": 1.7e12}}})
    assert said(read("download.json", download)) == said(api) == SAID and api.started.year == 2023


def test_deepgram_words_become_turns_by_speaker_and_whisper_names_nobody(read):
    words = [
        {"word": word.lower(), "punctuated_word": word, "start": n, "end": n + 1, "speaker": n // 2}
        for n, word in enumerate(["Hello", "there", "Hi."])
    ]
    script = read("dg.json", {"results": {"channels": [{"alternatives": [{"words": words}]}]}})
    assert said(script) == [("Speaker 0", 0, "Hello there"), ("Speaker 1", 2, "Hi.")]
    whisper = {"text": " Hi.", "segments": [{"start": 1, "end": 2, "text": " Hi."}]}
    assert said(read("whisper.json", whisper)) == [(None, 1, "Hi.")]


@pytest.mark.parametrize(
    ("name", "above", "date"),
    [
        ("a.txt", "abc (2025-06-03 11:02 GMT-4) - Transcript", "2025-06-03T11:02:00-04:00"),
        ("a.txt", "April 17, 2025, 4:29PM", "2025-04-17T16:29"),
        ("a.txt", "Recorded on Aug 21, 2025 via Zoom, 30m", "2025-08-21T12:00"),
        ("GMT20250603-150200_Recording.txt", "", "2025-06-03T15:02:00+00:00"),
        ("a.txt", "01/02/2025", None),
    ],
)
def test_the_date_comes_from_above_the_talk_or_the_name(read, name, above, date):
    started = read(name, f"{above}\nAna: We met on May 1, 2020.\nBo: Yes.").started
    assert started.isoformat().startswith(date) if date else started is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "\n \n", "holds no speech"),
        ("a.txt", "A\0n\0a\0", "Save it as UTF-8"),
        ("a.vtt", "WEBVTT\n", "holds no cues"),
        ("a.vtt", "WEBVTT\n\n00:09.000 --> 00:02.000\nHi", "line 3: the cue ends before"),
        ("a.srt", "00:01,0 --> 00:02,0\nHi\n\n00:03,0 --> soon\nHo", "line 4: the times"),
        ("a.docx", "junk", "not a sound .docx"),
        ("a.json", "{\n,", "line 2: not valid JSON"),
        ("a.json", {"name": "x"}, "not from Deepgram"),
        ("a.json", {"segments": [{"text": "Hi", "start": -1}]}, "segments.0.start"),
        ("a.txt", "Ana: a\nBo: b\nAna: c\nBo: d", "limit of 3"),
        ("a.txt", "Ana  999:00:00\nHi", "limit of 168 hours"),
    ],
)
def test_a_bad_file_gets_its_name_and_the_cause(read, monkeypatch, name, content, cause):
    monkeypatch.setattr(importers, "MOST_TURNS", 3)
    with pytest.raises(CopilotError, match=f"{name}.*{cause}"):
        read(name, content)


def test_you_are_found_only_when_one_speaker_fits():
    speakers = ["Ito, José", "Ana Ruiz", "Ana Berg"]
    assert find_you(speakers, "jose", []) == find_you(speakers, None, ["José Ito"]) == "Ito, José"
    assert find_you(speakers, "Ana", []) is find_you(speakers, None, speakers) is None
    assert find_you(["Bo", "Me"], None, []) == "Me"
