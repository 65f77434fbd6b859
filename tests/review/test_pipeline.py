import threading
from dataclasses import asdict, replace

import pytest

from copilot.call.state import fold
from copilot.privacy.kinds import MASK
from copilot.review import pipeline
from copilot.review.agents import agents_for
from copilot.review.context import Context
from copilot.review.rules import DEFAULTS
from copilot.services.settings import Settings
from tests.support.calls import DISCOVERY, started, state_after, turns
from tests.support.mortgage import mortgage_calls
from tests.support.reviews import BEGAN, LOAN_CALL, MORTGAGE, draft_of, of_type


@pytest.fixture
def review(models):
    """With the template's real agents, less those that are replaced."""

    def run(state, **replaced):
        agents = agents_for(state.template.agents, Settings()) | replaced
        return pipeline.review(Context(state, BEGAN, models.reader()), agents, DEFAULTS)

    return run


def loan(*lines):
    return state_after(*(lines or LOAN_CALL), template=MORTGAGE)


def alone(*lines):
    return state_after(*lines, template=replace(DISCOVERY, agents=()))


def agents_of(review):
    return {each.draft.agent for each in review.artifacts}


def broken(context, span):
    raise RuntimeError("I make $120,000")


def is_quoted(artifact, state):
    said = state.turns[artifact.draft.turn].text
    return all(part in said for part in MASK.split(artifact.draft.quote)[::2])


def test_a_full_call_hears_from_all_six_agents(review):
    result = review(state := loan())
    assert (result.status, result.failures) == ("review_pending", ())
    assert agents_of(result) == set(MORTGAGE.agents) and len(MORTGAGE.agents) == 6
    assert result.facts["loan_amount"] == 390_000
    assert all(is_quoted(each, state) for each in result.artifacts)
    assert len({each.id for each in result.artifacts}) == len(result.artifacts)
    assert result.roles == {"You": "loan_officer", "Them": "borrower"}


def test_the_loan_agents_join_only_where_the_template_names_them(review):
    result = review(state_after(*LOAN_CALL))
    assert agents_of(result) <= set(DISCOVERY.agents) and result.facts == {}
    assert result.roles == {"You": "seller", "Them": "prospect"}


def test_in_a_short_call_only_some_agents_fire(review):
    result = review(
        loan("T: Sorry, I am driving.", "Y: No problem. I'll email you the form today.")
    )
    assert agents_of(result) == {"scribe"} and not result.failures
    assert set(result.facts.values()) == {None}


def test_an_empty_call_is_completed_with_nothing(review):
    result = review(fold([started(MORTGAGE)]))
    assert (result.status, result.artifacts, result.failures) == ("completed", (), ())


@pytest.mark.parametrize("call", mortgage_calls(), ids=lambda call: call.name)
def test_no_personal_detail_survives_in_any_artifact(review, call):
    def parrot(context, span):
        said = context.turns(span)
        return [draft_of(t, "story", f"{t.index}: {t.text}", nested=[{"a": t.text}]) for t in said]

    state = loan(*(f"{turn['speaker'][0].upper()}: {turn['text']}" for turn in call.turns))
    result = review(state, marketing=parrot)
    assert not result.failures and all(is_quoted(each, state) for each in result.artifacts)
    assert any(MASK.search(each.draft.quote) for each in result.artifacts)
    written = [
        asdict(each.draft) if each.draft.type != "story" else each.draft.quote
        for each in result.artifacts
    ]
    assert call.leaks(str(written)) == []


def test_fields_are_masked_at_any_depth_but_names_and_dates_stay(review):
    lines = "T: Write to dana.ruiz@example.com,  or  ring 415-555-0134 about  it.", "Y: I will."
    state = fold([started(replace(DISCOVERY, agents=()), account="Dana Ruiz"), *turns(*lines)])
    fields = {"due": "2027-01-22", "rows": [{"tel": "415-555-0134"}], "assignee": "Dana Ruiz"}
    (artifact,) = review(state, scribe=lambda *_: [draft_of(state.turns[0], **fields)]).artifacts
    assert artifact.draft.fields == fields | {"rows": [{"tel": "[PHONE]"}]}
    assert MASK.findall(artifact.draft.quote) == ["EMAIL", "PHONE"] and is_quoted(artifact, state)


def test_one_failing_agent_blocks_no_other_and_its_turns_are_recorded(review):
    def fussy(context, span):
        return broken(context, span) if 7 in span else [draft_of(context.state.turns[0], "story")]

    result = review(loan(), marketing=fussy)
    (failure,) = result.failures
    assert (failure.agent, failure.first_turn, failure.last_turn) == ("marketing", 5, 9)
    assert "120" not in failure.cause
    assert result.status == "review_pending" and agents_of(result) == set(MORTGAGE.agents)


def test_a_failure_is_retried_once_with_less_context(review):
    spans = []

    def tiring(context, span):
        spans.append(span)
        return broken(context, span) if len(span) > 5 else []

    assert review(alone(*LOAN_CALL), scribe=tiring).failures == ()
    assert spans == [range(10), range(5), range(5, 10)]


@pytest.mark.parametrize(("count", "status"), [(3, "review_pending"), (4, "failed")])
def test_more_than_three_failures_fail_the_call_and_keep_the_rest(review, count, status):
    failing = MORTGAGE.agents[-count:]
    result = review(loan(), **dict.fromkeys(failing, broken))
    assert result.status == status and len(result.failures) == count
    assert of_type(result, "summary") and of_type(result, "appointment")


def test_the_agents_run_at_the_same_time(review):
    together = threading.Barrier(6, timeout=20)

    def meeting(context, span):
        together.wait()
        return []

    assert not review(loan(), **dict.fromkeys(MORTGAGE.agents, meeting)).failures


def test_a_long_call_is_chunked_and_repeats_are_merged(review, monkeypatch):
    monkeypatch.setattr(pipeline, "CHUNK_LETTERS", 200)
    spans = []

    def echo(context, span):
        spans.append(span)
        due = "2027-01-15" if span[0] == 0 else None
        turn, sure = context.state.turns[span[0]], 0.5 + span[0] / 100
        return [draft_of(turn, "action_item", "Send the letter", sure, owner="you", due=due)]

    (artifact,) = review(alone(*LOAN_CALL), scribe=echo).artifacts
    assert len(spans) > 2 and sorted(i for span in spans for i in span) == list(range(10))
    assert artifact.draft.turn == max(span[0] for span in spans)
    assert artifact.draft.fields["due"] == "2027-01-15"


def test_chunking_changes_nothing_that_the_real_agents_find(review, monkeypatch):
    whole = review(loan())
    monkeypatch.setattr(pipeline, "CHUNK_LETTERS", 200)
    assert [each.draft for each in review(loan()).artifacts] == [a.draft for a in whole.artifacts]


@pytest.mark.parametrize(
    "change",
    [
        {"quote": "never said"},
        {"quote": ""},
        {"turn": 99},
        {"turn": -1},
        {"text": " "},
        {"type": "poem"},
        {"confidence": float("nan")},
        {"type": "appointment", "fields": {"start": "2027-01-19T14:00"}},
        {"type": "action_item", "fields": {"owner": "you", "due": "Friday"}},
        {"type": "risk_flag", "fields": {"category": "age", "severity": "low", "mitigation": "x"}},
    ],
)
def test_an_invalid_finding_is_left_out_and_recorded(review, change):
    sound = draft_of((state := alone("T: We run twenty vans.")).turns[0])
    result = review(state, scribe=lambda *_: [replace(sound, **change), sound])
    assert [each.draft for each in result.artifacts] == [sound]
    assert [failure.partial for failure in result.failures] == [True]


def test_three_or_more_speakers_keep_their_own_roles_and_tasks(review):
    lines = (
        "Y: Thanks, all of you. Are you buying?",
        "T: Yes, we are buying our first home.",
        "T: I'll send you my W-2s tomorrow.",
        "T: I'm their realtor. I'll send you the purchase contract on Friday.",
    )
    named = zip(turns(*lines), [None, "Dana", "Luis", "Kim"], strict=True)
    result = review(fold([started(MORTGAGE), *(replace(t, name=name) for t, name in named)]))
    assert list(result.roles.values()) == ["loan_officer", "borrower", "co_borrower", "realtor"]
    tasks = of_type(result, "action_item")
    assert [each.draft.fields["assignee"] for each in tasks] == ["Luis", "Kim"]


@pytest.mark.parametrize(
    ("type", "text", "confidence", "state"),
    [
        ("note", "They run twenty vans.", 0.9, "auto_approved"),
        ("note", "They run twenty vans.", 0.6, "pending_review"),
        ("note", "They spend $9,000 on vans.", 1.0, "pending_review"),
        ("email", "They run twenty vans.", 1.0, "pending_review"),
        ("calculation", "Twenty vans", 1.0, "pending_review"),
    ],
)
def test_only_a_confident_internal_note_approves_itself(review, type, text, confidence, state):
    call = alone("T: We run twenty vans.")
    result = review(
        call, scribe=lambda *_: [draft_of(call.turns[0], type, text, confidence, subject="Vans")]
    )
    steps = [step.state for step in result.artifacts[0].steps]
    assert steps == ["created", "redacted", "validated", state]
    assert result.status == ("completed" if state == "auto_approved" else "review_pending")
