"""What the user tells the call about itself: earlier answers, colleagues, one microphone."""

from dataclasses import replace

from copilot.call import events as ev
from copilot.call.proposal import Ask, Finding, Pass, Proposal
from copilot.call.rules import Rules
from copilot.call.state import fold
from tests.support.calls import started, turns

KNOWN = ev.Memory(known=(ev.Recalled("I do the books", "2027-01-06", "earlier", "role"),))


def run(state, events):
    return [state.apply(event) or event for event in events]


def decide(state, *findings, **parts):
    heard = len(state.turns) - 1
    return run(state, Rules(state).decide(Pass("local", 0, 0, heard), Proposal(findings, **parts)))


def test_a_known_item_is_no_question_and_no_gap_until_it_is_reopened():
    state = fold([started(memory=KNOWN), *turns("T: About my job.")])
    decide(state, Finding("role", "mentioned", "my job"), ask=Ask("role", "Your job?"))
    assert (state.items["role"].status, state.question.item) == ("known", "current_process")
    assert "role" not in [item.id for item in state.open_items()]
    run(state, Rules(state).mark("role", False, 9))
    assert state.open_items()[0].id == "role"


def test_a_new_answer_covers_a_known_item():
    state = fold([started(memory=KNOWN), *turns("T: I run operations now.")])
    decide(state, Finding("role", "covered", "I run operations now"))
    assert state.items["role"].answer.quote == "I run operations now"


def test_a_colleague_never_counts_as_the_buyer():
    first, second, third = turns(
        "T: I run presales.", "T: I do the books.", "T: We have ten people."
    )
    state = fold([started(), replace(first, name="Them 2"), second])
    decide(state, Finding("role", "covered", "I run presales"))
    run(state, Rules(state).colleague(ev.Colleague(0, True, True, 20)))
    state.apply(replace(third, name="Them 2"))
    decide(state, Finding("scale", "covered", "ten people"))
    assert [turn.who for turn in state.turns] == ["Colleague", "Them", "Colleague"]
    assert state.covered_count == 0
    run(state, Rules(state).colleague(ev.Colleague(2, False, False, 30)))
    assert [turn.who for turn in state.turns] == ["Colleague", "Them", "Them 2"]
