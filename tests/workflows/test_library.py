from datetime import UTC, date, datetime

import pytest

from copilot.archive.journal import journal_lock
from copilot.archive.recent import recent_calls
from copilot.archive.trends import Count
from copilot.call import events as ev
from copilot.errors import CopilotError
from copilot.plan.accounts import read_kept, set_kept
from copilot.plan.lessons import Lesson, save_lessons
from copilot.services import folders
from copilot.services.settings import Settings
from copilot.workflows import accounts, library, revising
from tests.support.accounts import PLAN, PROMISE, save_call, tick


def ids(**among):
    return [row.id for row in library.list_calls(**among)]


def card(number, kind, subject):
    rival = subject if kind == "competitor_callout" else None
    return ev.Guidance(number, kind, "high", 0, "", "Ask.", "", "", subject, rival, 0, 1.0)


def test_calls_are_listed_newest_first_by_account_template_and_date():
    save_call(1), save_call(5, account=""), save_call(9, account=" ACME")
    assert ids() == ids(template="plan") == ids(template="PLAN") == ["call-9", "call-5", "call-1"]
    assert ids(account="acme") == ["call-9", "call-1"]
    assert ids(account="") == ["call-5"]
    assert ids(since=date(2027, 1, 3), account="Acme") == ["call-9"]
    assert ids(template="other") == []


@pytest.mark.parametrize(
    "harm", [("}\n", "\n"), ("2027-01-02T", "soon"), ('"start":0', '"start":NaN,"x":0')]
)
def test_a_damaged_journal_gives_its_cause_hides_nothing_and_can_be_deleted(harm):
    save_call(1)
    path = save_call(2)
    assert len(ids()) == 2
    path.write_text(path.read_text().replace(*harm, 1))
    assert ids() == ["call-1"]
    assert "call-2.jsonl" in library.problems()[0]
    library.delete_call("call-2")
    assert library.problems() == []


def test_a_call_is_found_only_by_an_id_or_a_start_that_is_its_alone():
    first, _, last = save_call(1), save_call(12), save_call(23)
    assert (library.find_call("call-1"), library.find_call("call-2")) == (first, last)
    for text in ("", "call", "*", "../calls/call-1"):
        with pytest.raises(CopilotError):
            library.find_call(text)


def test_an_item_gives_each_calls_latest_answer():
    save_call(1, tick("role"))
    save_call(2, tick("role"), ev.Correction("role", 0, "I run finance", 0))
    save_call(3, tick("role"), ev.Mark("role", False, 9))
    role = next(item for item in library.items() if item.id == "role")
    quotes = [hit.text[slice(*hit.spans[0])] for hit in library.answers(role)]
    assert (role.answers, quotes) == (2, ["I run finance", "I do the books"])


def test_a_moved_call_counts_for_its_new_account():
    save_call(1, tick("role"))
    moved = save_call(2, tick("pain", "Closing is slow"))
    summary = library.account_summary("Acme")
    assert (summary.covered, summary.letters["pain"].quote) == (2, "Closing is slow")
    revising.amend(moved, ev.Move("Wrong"), ev.Move("Birch"))
    old, new = library.account_summary("Acme"), library.account_summary("birch")
    assert (old.covered, old.items, old.letters) == (1, 2, {})
    assert ([row.id for row in new.calls], list(new.letters)) == (["call-2"], ["pain"])
    assert accounts.account_names() == ["Acme", "Birch"]
    assert recent_calls(folders.calls(), 1)[0].account == "Birch"


def test_trends_count_calls_and_call_little_used_guidance_noise():
    assert library.trends().coverage is None
    price = [card(n, "objection_response", "price") for n in range(2)]
    save_call(1, tick("role"), *price, ev.Use(0, False, "user", 2))
    rival = card(0, "competitor_callout", "Checkmark"), ev.Use(0, True, "user", 2)
    save_call(9, tick("role"), tick("pain"), *rival, one_microphone=True)
    trends = library.trends()
    assert [(p.coverage, p.talk_share is None) for p in trends.periods] == [
        (0.25, False),
        (0.5, True),
    ]
    assert [(each.name, each.count) for each in trends.skipped][-1] == ("The problem", 1)
    assert trends.objections == [Count("price", 1, 2)]
    assert trends.competitors == [Count("Checkmark", 1, 2)]
    assert [(use.offered, use.is_noise) for use in trends.guidance] == [(2, True), (1, False)]


@pytest.mark.parametrize("name", ["call-1", "renamed"])
def test_deleting_a_call_removes_it_everywhere(home, name):
    path = save_call(1, tick("role"), PROMISE)
    path = path.rename(path.with_stem(name))
    save_call(2, talk=[], memory=accounts.memory_for("Acme", PLAN))
    for promise in ("call-1/0", "call-12/0"):
        set_kept(folders.accounts(), "Acme", promise, True)
    save_lessons(folders.lessons(), "plan", "call-1", [Lesson("role", "I do the books", True)])
    revising.amend(path, ev.Move("Birch"))
    assert len(ids()) == 2
    library.delete_call(name)
    for file in filter(lambda each: each.is_file(), home.rglob("*")):
        assert name not in file.name
        assert b"books" not in file.read_bytes()
    assert read_kept(folders.accounts(), "Acme") == {"call-12/0"}


def test_a_live_call_is_not_deleted():
    with journal_lock(save_call(1)), pytest.raises(CopilotError, match="still going on"):
        library.delete_call("call-1")
    assert ids() == ["call-1"]


def test_retention_deletes_only_ended_calls_past_the_period():
    now = datetime(2027, 1, 21, tzinfo=UTC)
    save_call(1), save_call(11)
    assert library.apply_retention(Settings(), now) == []
    with journal_lock(save_call(2)):
        assert library.apply_retention(Settings(retention_days=10), now) == ["call-1"]
    assert ids() == ["call-11", "call-2"]
