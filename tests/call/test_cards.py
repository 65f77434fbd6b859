from dataclasses import replace

import pytest

from copilot.call import events as ev
from copilot.call.brief import Brief
from copilot.call.cards import Dealer
from copilot.call.proposal import Card
from copilot.call.state import CallState
from copilot.call.talk import questions_in
from tests.support.calls import DISCOVERY, started, turns

SOURCES = {"playbook: price": "Ask what it is compared with. A pilot lasts 30 days."}
PRICE = Card(
    "objection_response", "high", 0, "too expensive", "What are you comparing the price against?",
    "They doubt the price.", "playbook: price", "price",
)  # fmt: skip
OTHER = replace(PRICE, text="Which part of the value feels least certain?")


class Call:
    def __init__(self, template=DISCOVERY):
        self.state = CallState(started(template, brief=Brief(facts=("They run 12 stores",))))
        self.dealer = Dealer(self.state, SOURCES.get)
        self.say("T: That is too expensive for Acme.")

    def add(self, events):
        return [self.state.apply(event) or event for event in events]

    def say(self, *lines):
        self.add(turns(*lines, first=len(self.state.turns)))
        return self.offer()

    def offer(self, *cards, at=None):
        heard = len(self.state.turns) - 1
        return self.add(self.dealer.offer(list(cards), heard, "local", at or self.state.seconds))


@pytest.mark.parametrize(
    "change",
    [
        {"trigger": "never said"},
        {"turn": 7},
        {"source": "playbook: invented"},
        {"source": "brief: notes"},
        {"source": "turn 9"},
        {"text": "We can take 20% off."},
        {"text": "A pilot lasts ninety days."},
        {"text": "Our friends at Globex love it."},
        {"text": "We guarantee the result."},
        {"text": "I will ring you on [PHONE]."},
        {"rationale": "It saves 40 hours."},
    ],
    ids=str,
)
def test_an_ungrounded_card_is_dropped(change):
    assert Call().offer(replace(PRICE, **change)) == []


def test_figures_and_names_from_the_source_brief_or_call_may_be_said():
    text = "Could Acme try a thirty days pilot in one of your twelve stores?"
    assert Call().offer(replace(PRICE, text=text))[0].text == text


def test_a_call_that_is_no_sale_gets_no_sales_advice():
    assert Call(replace(DISCOVERY, sales=False)).offer(PRICE) == []


def test_a_card_stays_long_enough_to_read_and_the_next_waits():
    call = Call()
    assert len(call.offer(PRICE, OTHER)) == 1
    assert call.offer(at=10) == []
    (second,) = call.offer(at=20)
    assert (second.text, second.heard) == (OTHER.text, None)


def test_the_same_suggestion_never_comes_twice():
    call = Call()
    call.offer(PRICE)
    assert call.offer(PRICE, at=30) == []


def test_a_card_clears_when_stale_and_a_late_one_is_dropped():
    call = Call()
    call.offer(PRICE)
    call.say(*["Y: Anyway.", "T: Another thing."] * 3)
    assert call.state.card is None and len(call.state.offers) == 1
    assert call.offer(OTHER) == []


@pytest.mark.parametrize(
    ("reply", "used"),
    [
        ("Fair enough. Compared against what price, though?", True),
        ("Hm, okay then.", None),
        (
            "Let me show the reporting dashboard, whose charts managers open every morning"
            " before planning shifts across several busy regions.",
            False,
        ),
    ],
)
def test_use_is_inferred_from_your_next_words(reply, used):
    call = Call()
    call.offer(PRICE)
    call.say(f"Y: {reply}", "T: Go on then, tell me.", "Y: Here it comes.", "T: Tell me more.")
    assert call.state.offers[0].used is used


def test_a_dismissed_type_loses_priority_and_no_inference_overrules_the_user():
    call = Call()
    call.offer(PRICE)
    call.add(call.dealer.mark(0, False, 9))
    assert call.state.card is None
    call.say("Y: What are you comparing the price against?")
    assert call.state.offers[0].used is False
    assert call.offer(OTHER)[0].priority == "medium"


def test_tailored_words_go_under_the_card_and_must_be_grounded_too():
    call = Call()
    call.offer(PRICE)
    assert call.add(call.dealer.tailor(0, "Is 50 dollars too much?", 9)) == []
    call.add(call.dealer.tailor(0, "What would Acme weigh it against?", 9))
    assert (call.state.card.card.text, bool(call.state.card.tailored)) == (PRICE.text, True)


def test_meddpicc_starts_from_the_brief_and_follows_ticks_and_unticks():
    state = CallState(started(brief=Brief(meddpicc=("champion",))))
    for event in [*turns("T: Orders get lost."), ev.Tick("main_pain", "covered", 0, "get lost", 0)]:
        state.apply(event)
    assert (state.letters["champion"], state.letters["pain"].quote) == (None, "get lost")
    state.apply(ev.Mark("main_pain", False, 9))
    assert list(state.letters) == ["champion"]


def test_questions_count_with_or_without_their_mark():
    assert questions_in("I see. What does that cost you. And why? What a day.") == 2
