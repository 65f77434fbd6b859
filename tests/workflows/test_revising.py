from dataclasses import replace

import pytest

from copilot.archive.journal import journal_lock, read_journal, write_journal
from copilot.call import events as ev
from copilot.call.state import fold
from copilot.errors import CopilotError
from copilot.plan.templates import find_template
from copilot.services import folders
from copilot.services.settings import Settings
from copilot.workflows.erasing import erase
from copilot.workflows.revising import amend, analyse, split, swap
from tests.support.calls import started, turns

LINES = (
    "Y: What do you do there?",
    "T: I am the head of finance at Zorblax Mining.",
    "Y: Thanks, goodbye. Hello, how big is your team?",
    "T: We have fifty people in the warehouse.",
)
EVENTS = [
    started(account="Acme"),
    *turns(*LINES[:2]),
    ev.Tick("role", "covered", 1, "head of finance at Zorblax", 1),
    ev.Question("scale", "You said “head of finance at Zorblax”. How many?", 1),
    ev.Note(12, "Zorblax mining is a secret"),
    *turns(*LINES[2:], first=2),
    ev.Tick("scale", "covered", 3, "fifty people in the warehouse", 3),
    ev.Note(35, "Second call"),
    ev.Ended(40),
]


@pytest.fixture
def path():
    write_journal(path := folders.calls() / "test-call.jsonl", EVENTS)
    return path


def saved(path):
    return fold(read_journal(path))


def test_changes_are_appended_and_reach_the_page(path):
    before = path.read_bytes()
    amend(path, ev.Title("Kick-off"), ev.Move("Globex"), ev.Rename(1, "Ana"), ev.NoteEdit(0, None))
    state = saved(path)
    assert path.read_bytes().startswith(before)
    assert (state.title, state.account, state.turns[3].who) == ("Kick-off", "Globex", "Ana")
    assert [note.text for note in state.notes] == ["Second call"]
    assert "**Ana**" in path.with_suffix(".md").read_text("utf-8")


def test_a_quote_follows_a_corrected_line_or_is_withdrawn(path):
    amend(path, ev.Edit(3, "We have fifteen people in the warehouse."), ev.Edit(1, "Sorry, who?"))
    items = saved(path).items
    assert "fifteen people in the warehouse" in items["scale"].evidence.quote
    assert items["role"].status == "pending"


def test_a_secret_typed_into_a_correction_is_masked(path):
    amend(path, ev.Edit(1, "My card is 4539 1488 0343 6467."))
    assert "4539" not in path.read_text()


@pytest.mark.parametrize(
    "wrong", [ev.Edit(9, "x"), ev.Mark("nope", True, 0), ev.NoteEdit(5, "x"), ev.Trim(0)]
)
def test_if_one_change_is_refused_none_is_made(path, wrong):
    with pytest.raises(CopilotError):
        amend(path, ev.Title("New"), wrong)
    assert read_journal(path) == EVENTS


@pytest.mark.parametrize(("cut", "kept"), [(1, EVENTS), (6, EVENTS[:-1])])
def test_a_journal_that_a_crash_cut_short_can_be_amended(path, cut, kept):
    path.write_bytes(path.read_bytes()[:-cut])
    amend(path, ev.Title("New"))
    assert read_journal(path) == [*kept, ev.Title("New")]


def test_a_live_call_cannot_be_changed(path):
    with journal_lock(path), pytest.raises(CopilotError, match="still going on"):
        amend(path, ev.Title("New"))


def test_trimming_drops_later_turns_and_their_ticks(path):
    amend(path, ev.Trim(2))
    state = saved(path)
    assert (len(state.turns), state.seconds, state.items["scale"].status) == (2, 18, "pending")


def test_erased_words_are_in_no_file_not_even_in_part(path, home):
    memory = ev.Memory(
        (ev.Recalled("head of finance at Zorblax", "2027-01-13", "test-call", "role"),)
    )
    write_journal(path.with_name("later.jsonl"), [replace(started(memory=memory), id="later")])
    amend(path, ev.Edit(1, "I am the head of finance at Zorblax Mining, yes."))
    erase(path, 1, "zorblax mining")
    assert not [p for p in home.rglob("*") if p.is_file() and b"zorblax" in p.read_bytes().lower()]
    state = saved(path)
    assert state.turns[1].text == "I am the head of finance at [ERASED], yes."
    assert state.items["role"].evidence.quote == "head of finance at [ERASED]"


def test_a_split_gives_each_call_its_own_turns_notes_and_ticks(path, models):
    amend(path, ev.NoteEdit(1, "Second call, edited"), ev.NoteEdit(0, "First"))
    second, first = saved(split(path, 2, models)), saved(path)
    assert [turn.text for turn in first.turns + second.turns] == [line[3:] for line in LINES]
    assert [n.text for n in first.notes + second.notes] == ["First", "Second call, edited"]
    assert "warehouse" not in path.read_text()
    assert (second.turns[0].start, second.started.started[11:19]) == (0, "13:30:20")
    assert (second.items["scale"].status, first.items["role"].status) == ("covered", "covered")


def test_analysing_again_never_replaces_what_the_user_said(path, models):
    amend(path, ev.Mark("role", False, 40), ev.Mark("budget", True, 40))
    for _ in range(2):
        analyse(path, None, Settings(), models)
    state = saved(path)
    statuses = [state.items[item].status for item in ("role", "budget", "scale")]
    assert statuses == ["pending", "covered", "covered"] and len(state.notes) == 2
    analyse(path, find_template("mortgage", path.parent), Settings(), models)
    assert saved(path).template.id == "mortgage"


def test_swapping_sides_judges_the_call_again(path, models):
    swap(path, models)
    assert (saved(path).turns[1].speaker, saved(path).covered_count) == ("you", 0)
    swap(path, models)
    assert saved(path).items["role"].status == "covered"
