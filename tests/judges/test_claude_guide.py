from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from copilot.call import events as ev
from copilot.call.brief import Brief, Contact
from copilot.call.cards import Dealer
from copilot.call.state import fold
from copilot.errors import CopilotError
from copilot.judges import claude_guide
from copilot.judges.claude_guide import ClaudeGuide, high_stakes
from copilot.services.budget import Budget
from copilot.services.settings import Settings
from tests.support.calls import DISCOVERY, started, turns
from tests.support.claude_rules import message_blocks
from tests.support.claude_server import KEY, ClaudeServer

FAST, STRONG = Settings().claude_model, Settings().claude_strong_model
PLAYBOOK = {"playbook: Price": "Ask what they compare the price with."}
DRAFT = {
    "type": "objection_response",
    "subject": "Price",
    "priority": "high",
    "turn": 0,
    "trigger": "that is too dear",
    "text": "What are you comparing it with?",
    "rationale": "They balked at the price.",
    "source": "playbook: price",
}
SHOWN = ev.Guidance(
    0, "objection_response", "high", 0, "too dear", "Dear, how?", "Why.", "turn 0", "", None, 0, 8
)


def call(call_type="discovery", template=DISCOVERY, **brief):
    lines = turns("T: Honestly, That is too dear. Ring me on 415-555-0142.")
    return fold([started(template, brief=Brief(call_type=call_type, **brief)), *lines])


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    with ClaudeServer(lambda request: {}) as server:
        yield server


@pytest.fixture
def connect(server):
    with ExitStack() as stack:

        def connect(state, **changes):
            settings = Settings(claude_url=server.url, **changes)
            guide = ClaudeGuide(settings, state.started, PLAYBOOK, [].append, Budget(settings))
            return stack.enter_context(closing(guide))

        yield connect


def models(server):
    return [request["model"] for request in server.requests]


@pytest.mark.parametrize("reply", [{}, {"card": None}, {"card": {"type": "pep_talk"}}])
def test_silence_is_an_answer(server, connect, reply):
    server.reply, state = lambda request: reply, call()
    assert connect(state).suggest(state, True) is None
    assert connect(state).tailor(state, SHOWN, "") is None


@pytest.mark.parametrize("source", ["playbook: price", "Turn 0", "brief: account"])
def test_a_card_with_a_real_source_passes_the_rules(server, connect, source):
    server.reply, state = lambda request: {"card": DRAFT | {"source": source}}, call(account="Acme")
    card = connect(state).suggest(state, True)
    assert (card.trigger, card.subject) == ("That is too dear", "price")
    assert list(Dealer(state, PLAYBOOK.get).offer([card], 0, "claude", 9))


@pytest.mark.parametrize(
    "flaw",
    [
        {"source": "playbook: invented"},
        {"source": "turn 7"},
        {"source": "brief: notes"},
        {"turn": -1},
        {"type": "answer"},
        {"text": "Shall I ring [PHONE]?"},
        {"trigger": "Ring me on [PHONE]"},
        {"rationale": "They gave [PHONE]."},
    ],
)
def test_a_card_with_no_source_or_with_a_mask_is_not_proposed(server, connect, flaw):
    server.reply, state = lambda request: {"card": DRAFT | flaw}, call()
    assert connect(state).suggest(state, True) is None


def test_a_competitor_is_spelt_as_in_the_brief(server, connect):
    draft = DRAFT | {"type": "competitor_callout", "subject": "ledgerly"}
    server.reply, state = lambda request: {"card": draft}, call(competitors=("Ledgerly",))
    assert connect(state).suggest(state, True).competitor == "Ledgerly"


@pytest.mark.parametrize(("text", "kept"), [("Dear beside what?", True), ("Ring [PHONE]?", False)])
def test_the_fast_model_tailors(server, connect, text, kept):
    server.reply, state = lambda request: {"text": text}, call("negotiation")
    tailored = connect(state).tailor(state, SHOWN, "Or write to sam@example.com.")
    assert tailored == (text if kept else None)
    assert models(server) == [FAST]
    assert b"sam@" not in server.received and b"555-0142" not in server.received


def test_earlier_cards_and_their_use_are_told_without_breaking_the_cache(server, connect):
    state = call()
    guide = connect(state)
    guide.suggest(state, True)
    answer = replace(SHOWN, id=1, type="answer", text="From a private document.")
    for event in SHOWN, ev.Use(0, False, "user", 9), answer:
        state.apply(event)
    guide.suggest(state, True)
    assert '(dismissed): "Dear, how?"' in message_blocks(server.requests[1])[-1]["text"]
    assert b"private document" not in server.received
    first, second = server.usage
    assert second["cache_read_input_tokens"] == first["cache_creation_input_tokens"] > 0


@pytest.mark.parametrize(
    ("call_type", "stalled", "slow_s", "expected"),
    [
        ("discovery", False, 60, [FAST, FAST]),
        ("discovery", True, 60, [STRONG, STRONG]),
        ("discovery", True, 0, [STRONG, FAST]),
        ("negotiation", False, 0, [STRONG, STRONG]),
    ],
)
def test_a_slow_strong_model_is_kept_only_for_high_stakes(
    server, connect, monkeypatch, call_type, stalled, slow_s, expected
):
    monkeypatch.setattr(claude_guide, "SLOW_S", slow_s)
    state = call(call_type)
    guide = connect(state)
    for _ in expected:
        guide.suggest(state, stalled)
    assert models(server) == expected


def test_a_local_model_has_no_stronger_one(server, connect):
    server.local, state = True, call("negotiation")
    connect(state, claude_model="qwen3:8b").suggest(state, True)
    assert models(server) == ["qwen3:8b"]


def test_a_call_that_is_no_sale_asks_for_no_advice(server, connect):
    state = call(template=replace(DISCOVERY, sales=False))
    assert connect(state).suggest(state, True) is None
    assert not server.requests


def test_both_models_draw_on_one_budget(connect):
    state = call()
    guide = connect(state, call_cap_requests=1)
    guide.suggest(state, True)
    with pytest.raises(CopilotError, match="call_cap_requests"):
        guide.tailor(state, SHOWN, "")


@pytest.mark.parametrize("title", ["CFO", "VP, Finance", "Co-founder", "Chief Nurse", "Owner"])
def test_an_executive_raises_the_stakes(title):
    assert high_stakes(call(contacts=(Contact("Dana", title),)))


@pytest.mark.parametrize(
    "title", ["", "Account Executive", "Assistant to the CEO", "Product Owner", "Coordinator"]
)
def test_other_titles_do_not(title):
    assert not high_stakes(call(contacts=(Contact("Dana", title),)))
