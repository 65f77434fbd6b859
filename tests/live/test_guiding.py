"""The real local guide, with the shipped playbook, on sentences that are not in the corpus."""

import json
from dataclasses import replace

import pytest

from copilot.call import events as ev
from copilot.call.brief import Brief
from copilot.call.proposal import Card
from copilot.call.state import fold
from copilot.errors import CopilotError
from copilot.judges.guide import Guide
from copilot.live.guiding import Guiding
from copilot.live.prepare import Setup, prepare
from copilot.live.record import Record
from copilot.plan.playbook import read_playbook
from copilot.services import folders
from copilot.services.settings import Settings
from tests.support.calls import DISCOVERY, started, turns

PRICE = "Y: What do you think?", "T: Honestly that is far more than we could ever afford to pay."
SMALL_TALK = "Y: Lovely weather there?", "T: It has rained here all week long, I am sorry to say."


@pytest.fixture
def replayed(models, tmp_path):
    def replayed(*lines, template=DISCOVERY, settings=None, **brief):
        path, events = tmp_path / "call.jsonl", []
        path.write_text("".join(json.dumps(vars(turn)) + "\n" for turn in turns(*lines)))
        setup = Setup(settings or Settings(), template, "", path, False, brief=Brief(**brief))
        call = prepare(setup, models)
        call.subscribe(events.append)
        call.start()
        call.wait()
        assert not [event for event in events if isinstance(event, ev.Fault)]
        return fold(events)

    return replayed


def cards(state):
    return [(offer.card.type, offer.card.subject) for offer in state.offers]


def test_an_objection_gets_the_playbooks_response(replayed):
    state = replayed(*SMALL_TALK, *PRICE)
    assert cards(state) == [("objection_response", "price")]
    card = state.offers[0].card
    assert card.trigger in PRICE[1] and card.source == "playbook: objections/price"


def test_a_complaint_about_their_own_work_is_no_objection(replayed):
    assert (
        cards(replayed("Y: What goes wrong?", "T: The old system crashes and we lose orders."))
        == []
    )


def test_a_mangled_competitor_is_called_out_once_as_the_brief_spells_it(replayed):
    lines = ["Y: Who else?", "T: We had a demo from Root Wise on Monday."] * 2
    state = replayed(*lines, competitors=("RouteWise",))
    assert [offer.card.competitor for offer in state.offers] == ["RouteWise"]
    assert "Root Wise" in state.letters["competition"].quote


def test_a_question_is_answered_from_the_documents_even_outside_a_sale(replayed):
    folder = folders.playbook() / "documents"
    folder.mkdir(parents=True)
    (folder / "hosting.md").write_text(
        "# Where data is stored\n\nCustomer data is stored in Frankfurt.\n"
    )
    state = replayed(
        *PRICE,
        "Y: Go on.",
        "T: Where is our data stored?",
        template=replace(DISCOVERY, sales=False),
    )
    assert [offer.card.text for offer in state.offers] == ["Customer data is stored in Frankfurt."]


def test_the_clock_prompts_a_gap_and_then_the_next_step(replayed):
    state = replayed(*SMALL_TALK * 12, minutes=4, meddpicc=("pain",))
    assert cards(state) == [("meddpicc_gap", "economic_buyer"), ("next_step_prompt", "next_step")]


def test_guidance_can_be_off_for_a_call_type(replayed):
    assert cards(replayed(*PRICE, settings=Settings(guidance_off=("discovery",)))) == []


def test_a_secret_read_across_turns_never_reaches_an_event(replayed):
    state = replayed(
        "T: It is four one one one, one one one one,",
        "Y: Mm-hm.",
        "T: one one one one, one one one one.",
    )
    assert [turn.index for turn in state.turns] == [0, 1, 2]
    assert not any("one" in turn.text for turn in state.turns)


class Writer:
    def __init__(self, fails=False):
        self.asked, self.fails = [], fails

    def tailor(self, state, card, source_text):
        self.asked.append("tailor")
        if self.fails:
            raise CopilotError("The cap is reached.")
        return "What would feel affordable to you?"

    def suggest(self, state, stalled):
        self.asked.append("stall" if stalled else "stakes")
        last = state.turns[-1]
        return Card(
            "discovery_question",
            "medium",
            last.index,
            "rained here",
            "Does rain slow the work?",
            "It stalls.",
            f"turn {last.index}",
        )


def written(models, writer, *lines, high_stakes=False):
    playbook = read_playbook(folders.playbook())
    record = Record(started(), playbook.source_text)
    guiding = Guiding(
        record, lambda: Guide(models.reader(), playbook, (), lambda _: None), writer, high_stakes
    )
    for turn in turns(*lines):
        record.now = turn.end
        record.add([turn])
        guiding.turn_closed()
    return record.snapshot()


def test_claude_tailors_under_the_local_card(models):
    state = written(models, Writer(), *PRICE)
    assert (state.card.card.by, state.card.tailored) == (
        "local",
        "What would feel affordable to you?",
    )


def test_claude_writes_only_in_a_stall_or_when_the_stakes_are_high(models):
    for count, high_stakes, asked in (5, False, []), (14, False, ["stall"]), (3, True, ["stakes"]):
        state = written(models, writer := Writer(), *SMALL_TALK * count, high_stakes=high_stakes)
        assert writer.asked == asked and [o.card.by for o in state.offers] == ["claude"] * len(
            asked
        )


def test_at_a_cap_the_playbook_carries_on_and_says_so(models):
    state = written(models, writer := Writer(fails=True), *PRICE, *SMALL_TALK * 14)
    assert writer.asked == ["tailor"] and "cap is reached" in state.faults["writing"]
    assert [kind for kind, _ in cards(state)] == ["objection_response", "discovery_question"]
