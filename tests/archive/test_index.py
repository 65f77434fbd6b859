import json
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from copilot.archive.index import index_file
from copilot.call import events as ev
from copilot.errors import CopilotError
from copilot.services import folders
from copilot.workflows import erasing, library, revising
from tests.support.accounts import save_call
from tests.support.calls import turns
from tests.support.command import COMMAND

TALK = turns("T: 🙂 The Café budget isn't approved.", "Y: Month end, or not?", "T: Ask Zyxwvut.")


def matches(text):
    return [hit.text[start:end] for hit in library.search(text) for start, end in hit.spans]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("CAFE", ["Café"]),
        ("cafe\u0301", ["Café"]),
        ("approv budg", ["budget", "approved"]),
        ("isn’t", ["isn't"]),
        ("“month end”", ["Month end"]),
        ('"month end', ["Month end"]),
        ('"end month"', []),
        ('"approv"', []),
        ("OR NOT", ["or", "not"]),
        ("budget OR month", []),
        ("-budget* (^", ["budget"]),
        ("text:budget", []),
        ('* "" \x00 \udc80', []),
    ],
)
def test_a_search_is_words_prefixes_and_phrases_and_never_syntax(text, found):
    save_call(1, talk=TALK)
    assert matches(text) == found


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.sampled_from("\"'*^:(){}+-, aNEAR_\\\x00\u0301") | st.characters()))
def test_no_text_makes_a_search_fail(text):
    if not folders.calls().exists():
        save_call(1, talk=TALK)
    library.search(text)


def test_an_overlong_search_is_refused():
    with pytest.raises(CopilotError, match="500"):
        library.search("word " * 200)


def test_hits_follow_corrections_and_notes_and_the_newest_come_first():
    save_call(2, ev.Note(TALK[1].start, "check\x01budget"), talk=TALK)
    first = save_call(1, talk=TALK, account="Other")
    found = [(hit.row.id, hit.turn, hit.who) for hit in library.search("budget")]
    assert found == [("call-2", 0, "Them"), ("call-2", 1, "Note"), ("call-1", 0, "Them")]
    assert [hit.row.id for hit in library.search("budget", 1)] == ["call-2"]
    revising.amend(first, ev.Edit(0, "The price is fine."), ev.Rename(0, "Ana"))
    assert library.search("budget", account="other") == []
    assert [hit.who for hit in library.search("price")] == ["Ana"]


def other_schema(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("DELETE FROM calls; PRAGMA user_version = 99")


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:9000]),
        lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"x")),
        other_schema,
    ],
)
def test_the_index_rebuilds_itself_as_a_private_file(harm):
    save_call(1, talk=TALK)
    library.list_calls()
    harm(path := index_file(folders.calls()))
    assert matches("budget") == ["budget"]
    assert path.stat().st_mode & 0o077 == 0


def test_search_works_where_no_index_can_be_written():
    save_call(1, talk=TALK)
    index_file(folders.calls()).mkdir()
    assert matches("budget") == ["budget"]


def test_with_no_calls_nothing_is_written(home):
    assert library.list_calls() == []
    assert not home.exists()


@pytest.mark.parametrize(
    "remove",
    [
        lambda path: library.delete_call(path.stem),
        lambda path: revising.amend(path, ev.Trim(2)),
        lambda path: erasing.erase(path, 2, "Zyxwvut"),
        lambda path: (
            revising.amend(path, ev.Edit(2, "Ask Bo.")),
            library.list_calls(),
            erasing.erase(path, 2, "Bo"),
        ),
    ],
)
def test_removed_words_leave_no_trace_in_the_index(remove, home):
    def traces():
        library.list_calls()
        saved = b"".join(path.read_bytes() for path in home.glob("index*")).lower()
        return [part for part in (b"zyx", b"xwvut") if part in saved]

    for day in range(1, 9):
        save_call(day, talk=turns(*(f"T: Line {n} of day {day}." for n in range(60))))
    path = save_call(9, ev.Tick("role", "covered", 2, "Ask Zyxwvut", 2), talk=TALK)
    assert traces()
    remove(path)
    assert not traces()
    assert len(library.search("line", 999)) == 480


def test_threads_and_processes_share_one_rebuild():
    for day in range(1, 29):
        save_call(day, talk=TALK)
    index_file(folders.calls()).write_text("damaged" * 99)

    def count(worker):
        if worker < 2:
            return {len(json.loads(subprocess.check_output([*COMMAND, "calls", "--json"])))}
        return {len(library.search("budget")) for _ in range(15)}

    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(count, range(5))) == [{28}] * 5
