import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from copilot.archive.journal import journal_lock, read_journal, write_journal
from copilot.call import events as ev
from copilot.errors import CopilotError
from copilot.review import marketing, scribe, store
from copilot.review.approval import waiting
from copilot.services.settings import Settings
from copilot.workflows import erasing, library, reviewing, revising
from tests.support.reviews import LOAN_CALL, draft_of, of_type, save_call


@pytest.fixture
def path():
    return save_call()


@pytest.fixture
def run(path, models):
    return lambda **settings: reviewing.review_call(path, Settings(**settings), models)


def stored_text():
    return store.path_of("loan").read_text()


def test_a_review_is_kept_in_one_private_file_and_listed(run):
    assert reviewing.load("loan") is None
    review = run()
    assert reviewing.load("loan") == review
    assert [(row.id, each) for row, each in reviewing.inbox()] == [("loan", review)]
    assert stat.S_IMODE(store.path_of("loan").stat().st_mode) == 0o600


def test_each_step_to_delivery_is_recorded_and_none_can_be_skipped(run):
    (summary,) = of_type(run(), "summary")
    with pytest.raises(CopilotError, match="not approved"):
        reviewing.delivered("loan", summary.id, "hubspot")
    reviewing.decide("loan", [summary.id], True)
    reviewing.delivered("loan", summary.id, "hubspot")
    (summary,) = of_type(reviewing.delivered("loan", summary.id, "hubspot"), "summary")
    assert [step.state for step in summary.steps[3:]] == ["pending_review", "approved", "delivered"]
    with pytest.raises(CopilotError, match="delivered already"):
        reviewing.decide("loan", [summary.id], False)


def test_marketing_never_holds_a_call_up(run):
    review = reviewing.decide("loan", [each.id for each in waiting(run())], True)
    assert review.status == "completed"
    assert {a.draft.agent for a in review.artifacts if a.state == "pending_review"} == {"marketing"}


def test_rules_can_be_changed_and_a_bad_one_is_refused(run):
    reviewing.save_rules(reviewing.read_rules() | {"action_item": 0.0, "note": None})
    assert {each.state for each in of_type(run(), "action_item")} == {"auto_approved"}
    assert reviewing.read_rules()["note"] is None
    for rules in {"note": 2.0}, {"poem": 0.5}:
        with pytest.raises(CopilotError, match="not saved"):
            reviewing.save_rules(rules)


def test_running_again_keeps_edits_decisions_and_deliveries(run):
    first = run()
    mine, theirs = (each.id for each in of_type(first, "action_item"))
    (meeting,) = (each.id for each in of_type(first, "appointment"))
    reviewing.edit("loan", mine, "Post it", {"due": "2027-02-01"})
    reviewing.edit("loan", meeting, None, {"start": "2027-03-01T09:00:00-06:00"})
    reviewing.decide("loan", [theirs], False)
    reviewing.decide("loan", [meeting], True)
    reviewing.delivered("loan", meeting, "webhook")
    reviewing.confirm("loan", recipient="dana@example.com")
    reviewing.set_roles("loan", {"Them": "realtor"})
    before = reviewing.set_capture("loan", "telephony")
    assert run() == before


def test_a_finding_that_is_reworded_keeps_its_decision(run, monkeypatch):
    def scribe_saying(quote):
        def agent(context, span):
            draft = draft_of(context.state.turns[6], "action_item", quote, owner="you")
            return [replace(draft, quote=quote)]

        monkeypatch.setattr(scribe, "run", agent)
        return of_type(run(), "action_item")

    reviewing.decide("loan", [scribe_saying("send you the pre-approval letter")[0].id], False)
    assert [each.state for each in scribe_saying("the pre-approval")] == ["rejected"]


def test_an_agent_that_fails_on_a_second_run_loses_nothing(run, monkeypatch):
    first = run()
    monkeypatch.setattr(scribe, "run", lambda *_: 1 / 0)
    assert run().artifacts == first.artifacts


def test_an_edit_must_be_valid_and_keeps_no_secret(run):
    task = of_type(run(), "action_item")[0].id
    with pytest.raises(CopilotError, match="“due” must be a date"):
        reviewing.edit("loan", task, "Post it", {"due": "soon"})
    reviewing.edit("loan", task, "Check SSN 536-90-4271")
    assert "Check SSN [SSN]" in stored_text()


def test_a_corrected_fact_is_recomputed_and_needs_approving_again(run, models):
    first = run()
    reviewing.decide("loan", [each.id for each in first.artifacts], True)
    review = reviewing.set_facts("loan", {"price": 500_000}, Settings(), models)
    assert review.facts["loan_amount"] == 475_000 == run().facts["loan_amount"]
    assert len(of_type(review, "calculation")) == len(of_type(first, "calculation"))
    assert of_type(review, "calculation")[0].state == "pending_review"
    assert of_type(review, "summary")[0].state == "approved"


def test_edited_figures_stay_beside_the_new_ones(run, models):
    old = of_type(run(), "calculation")
    reviewing.edit("loan", old[0].id, "My own sums")
    review = reviewing.set_facts("loan", {"price": 500_000}, Settings(), models)
    assert len(of_type(review, "calculation")) == len(old) + 1
    assert {each.id for each in run().artifacts} == {each.id for each in review.artifacts}


def test_ten_calls_at_once_stay_apart(models):
    paths = [
        save_call(*(line.replace("415", f"41{n}") for line in LOAN_CALL), id=f"call-{n}")
        for n in range(10)
    ]
    with ThreadPoolExecutor(10) as pool:
        list(pool.map(lambda path: reviewing.review_call(path, Settings(), models), paths))
    found = {row.id: (each.facts["price"], each.failures) for row, each in reviewing.inbox()}
    assert found == {f"call-{n}": (410_000 + 1000 * n, ()) for n in range(10)}


def test_decisions_made_at_once_are_all_kept(run):
    ids = [each.id for each in run().artifacts]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda id: reviewing.decide("loan", [id], False), ids))
    assert {each.state for each in reviewing.load("loan").artifacts} == {"rejected"}


def test_a_live_call_is_active_and_is_not_reviewed(path, run):
    write_journal(path, read_journal(path)[:-1])
    with journal_lock(path):
        assert reviewing.load("loan").status == "active"
        with pytest.raises(CopilotError, match="still going on"):
            run()


@pytest.fixture
def under_way(run, monkeypatch):
    """Starts a review in the background, and gives the function that lets it finish."""
    began, go_on = threading.Event(), threading.Event()

    def slow(context, span):
        began.set()
        go_on.wait(20)
        return []

    monkeypatch.setattr(marketing, "run", slow)
    with ThreadPoolExecutor(1) as pool:
        review = pool.submit(run)
        assert began.wait(20) and reviewing.load("loan").status == "processing"
        yield lambda: go_on.set() or review.result()
        go_on.set()


def test_words_erased_during_a_review_do_not_come_back(path, under_way):
    erasing.erase(path, 7, "pay stubs")
    assert under_way().status == "review_pending"
    assert "upload my pay stubs" not in stored_text().lower()


def test_a_call_deleted_during_its_review_leaves_none(under_way):
    library.delete_call("loan")
    with pytest.raises(CopilotError, match="Cannot read"):
        under_way()
    assert store.call_ids() == set()


def test_a_first_run_that_was_cut_short_reads_as_failed(run, home):
    (home / "approval.toml").write_text("[auto_approve]\nnote = 7")
    with pytest.raises(CopilotError, match="line 2"):
        run()
    assert reviewing.load("loan").status == "failed"


def test_nothing_is_stored_in_keep_nothing_mode(run, home):
    before = set(home.rglob("*"))
    assert run(keep_nothing=True).artifacts and set(home.rglob("*")) == before


def test_a_damaged_review_gets_its_cause_and_is_never_overwritten(run):
    run()
    store.path_of("loan").write_text(damaged := stored_text()[:-9])
    assert reviewing.inbox() == [] and "is damaged" in reviewing.problems()[0]
    with pytest.raises(CopilotError, match="is damaged"):
        run()
    assert stored_text() == damaged


def test_deleting_a_call_deletes_its_review(run, home):
    run()
    library.delete_call("loan")
    assert list(home.rglob("loan*")) == []


def test_erasing_removes_the_artifacts_that_held_the_words(path, run):
    run()
    erasing.erase(path, 6, "pre-approval letter")
    assert "pre-approval letter" not in stored_text().lower()
    assert [each.draft.turn for each in of_type(reviewing.load("loan"), "action_item")] == [7]
    erasing.erase(path, 1, "$415,000")
    assert "415" not in str([each.draft for each in reviewing.load("loan").artifacts])
    assert "415000" not in stored_text()


@pytest.mark.parametrize("end", [erasing.cut, lambda path, n: revising.amend(path, ev.Trim(n))])
def test_splitting_or_trimming_removes_what_came_later(path, run, end):
    run()
    end(path, 7)
    assert max(each.draft.turn for each in reviewing.load("loan").artifacts) == 6
    assert "upload" not in stored_text().lower()


def test_a_deleted_calls_words_leave_the_notes_that_built_on_them(path, models, monkeypatch):
    memory = ev.Memory(owed=(ev.Recalled("upload my pay stubs", "2027-01-13", "loan"),))
    later = save_call("T: Hello again.", id="later", memory=memory)
    note = "Still owed: upload my pay stubs"
    monkeypatch.setattr(scribe, "run", lambda c, _: [draft_of(c.state.turns[0], text=note)])
    assert reviewing.review_call(later, Settings(), models).artifacts
    library.delete_call("loan")
    assert reviewing.load("later").artifacts == ()
