import json
import stat

import pytest

from copilot.archive.autosave import Autosave
from copilot.archive.journal import line_of, read_journal
from copilot.archive.markdown import plain, to_markdown
from copilot.archive.transcripts import read_transcript
from copilot.call import events as ev
from copilot.call.state import fold
from copilot.errors import CopilotError
from tests.support.calls import started, turns
from tests.support.sound import until

EVENTS = [
    started(account="Café *Nord*"),
    *turns("Y: How many vans?", "T: Fifty vans. No, twenty vans."),
    ev.Tick("scale", "covered", 1, "Fifty vans", 1),
    ev.Correction("scale", 1, "twenty vans", 1),
    ev.Chapter(0, "The fleet", 0),
    ev.Note(12.0, "<b>ask</b> again"),
    ev.Mark("role", True, 15.0),
    ev.Ended(20.0),
]


def autosave(path, reports):
    saver = Autosave(path, lambda: fold(EVENTS), reports.append)
    for event in EVENTS:
        saver.add(event)
    return saver


def test_events_are_in_the_journal_before_the_call_ends_and_only_the_user_can_read_them(home):
    saver = autosave(home / "calls" / "a.jsonl", [])
    assert read_journal(saver.path) == EVENTS
    saver.close()
    assert saver.path.with_suffix(".md").exists()
    for path in [home, *home.rglob("*")]:
        assert stat.S_IMODE(path.stat().st_mode) == (0o700 if path.is_dir() else 0o600)


def test_a_call_that_cannot_be_saved_says_so_and_is_saved_once_it_can(tmp_path):
    (tmp_path / "calls").write_text("in the way")
    reports = []
    saver = autosave(tmp_path / "calls" / "a.jsonl", reports)
    until(lambda: reports)
    assert "not saved" in reports[0]
    with pytest.raises(CopilotError, match="not saved"):
        saver.close()
    (tmp_path / "calls").unlink()
    saver.close()
    assert read_journal(saver.path) == EVENTS


def test_a_torn_last_line_is_tolerated_and_other_damage_is_named(tmp_path):
    path, whole = tmp_path / "a.jsonl", "".join(map(line_of, EVENTS))
    path.write_text(whole[:-6])
    assert read_journal(path) == EVENTS[:-1]
    path.write_text(whole.replace('"turn"', '"tu', 1))
    with pytest.raises(CopilotError, match="line 2 is damaged"):
        read_journal(path)


def test_the_page_shows_quotes_corrections_notes_and_chapters():
    page = to_markdown(fold(EVENTS))
    assert "- [x] **Size and volume**: “Fifty vans” (0:10), corrected to “twenty vans”" in page
    assert "- [x] **Their role** (ticked by you)" in page
    assert "### The fleet\n\n**You** (0:00): How many vans?" in page
    assert r"# Café \*Nord\*" in page and r"- 0:12 \<b\>ask\</b\> again" in page


def test_what_was_said_is_never_markup():
    assert plain("1. ![x](http://a.b)\n# hi") == r"1\. \!\[x\](http:\//a.b) \# hi"


def test_a_transcript_as_people_save_it_reads_like_a_clean_one(tmp_path):
    line = json.dumps(
        {"speaker": "Them", "start": 1, "end": 2, "text": "Olé\u2028!"}, ensure_ascii=False
    )
    (tmp_path / "t.jsonl").write_bytes(f"\ufeff{line}\r\n\r\n{line}".encode())
    assert read_transcript(tmp_path / "t.jsonl") == [
        ev.Turn(n, "them", 1, 2, "Olé\u2028!") for n in (0, 1)
    ]
