"""What a pass sends: masked, within the limit, and mostly from cache."""

from contextlib import closing
from dataclasses import replace

import pytest

from copilot.call import events as ev
from copilot.call.brief import Brief, Contact
from copilot.call.proposal import Proposal
from copilot.call.state import fold
from copilot.call.template import Stage
from copilot.judges.claude import ClaudeJudge
from copilot.services.budget import Budget
from copilot.services.settings import Settings
from tests.support.calls import DISCOVERY, started, turns
from tests.support.claude_rules import message_blocks
from tests.support.claude_server import KEY, ClaudeServer, input_tokens, transcript_of

LINE = "T: We go through the invoices one by one, and it takes most of the afternoon to do it."


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    with ClaudeServer() as server:
        yield server


def judged(server, *steps, **call):
    """The last proposal, with a pass after each step: a list of lines and events."""
    state, settings = fold([started(**call)]), Settings(claude_url=server.url)
    with closing(ClaudeJudge(settings, state.started, [].append, Budget(settings))) as judge:
        for step in steps:
            first = len(state.turns)
            for each in step:
                is_line = isinstance(each, str)
                state.apply(turns(each, first=len(state.turns))[0] if is_line else each)
            proposal = judge.judge(state, first)
    return proposal


def test_the_brief_is_cached_and_it_and_the_template_are_masked(server):
    brief = Brief(
        account="Larkspur Freight",
        notes="Her mobile is 415-555-0142.\nDate of birth:\n4 March 1985",
        contacts=(Contact("Dana Reyes", "CFO", email="dreyes@larkspur.example"),),
    )
    template = replace(DISCOVERY, goal="Have them write to sam@example.com.")
    judged(server, [LINE], brief=brief, template=template)
    [system] = server.requests[0]["system"]
    assert "Larkspur Freight" in system["text"] and "cache_control" in system
    for detail in b"555-0142", b"1985", b"dreyes", b"sam@":
        assert detail not in server.received


def test_digits_with_no_cue_are_held_back_until_they_resolve(server):
    parts = "four five three nine", "one four eight eight", "oh three four three", "6467"
    judged(server, *([f"T: {part}"] for part in parts), [LINE])
    assert not [part for part in parts[:3] if part.encode() in server.received]
    assert "6467" not in str(server.requests)


def test_part_of_a_detail_is_masked_when_a_panel_or_a_name_repeats_it(server):
    judged(
        server,
        [
            "T: I live at 42 Quillfeather Lane.",
            ev.Turn(1, "them", 10, 12, "Hello.", name="+1 415 555 0142"),
            ev.Chapter(0, "Quillfeather Lane", 0),
            ev.Question("scale", "How big is Quillfeather Lane?", 0),
        ],
    )
    assert b"Quillfeather" not in server.received and b"555 0142" not in server.received


def test_prices_counts_and_meeting_dates_are_sent(server):
    said = "We pay $48,000 at 6.5% for 1200 people, so let's meet on March 4."
    judged(server, [f"T: {said}"])
    assert transcript_of(server.requests[0]) == [(0, "them", said)]


def test_masking_keeps_the_cache(server):
    judged(server, [LINE], ["Y: Your phone number?"], ["T: 415-555-0142."], [LINE])
    for before, after in zip(server.usage, server.usage[1:], strict=False):
        assert after["cache_read_input_tokens"] == input_tokens(before) - before["input_tokens"]


@pytest.mark.parametrize("turn", [0, 1, 99, None])
def test_a_quote_maps_back_to_the_stored_words(server, turn):
    change = {"id": "role", "status": "covered", "turn": turn, "quote": "me at [EMAIL] any time"}
    server.reply = lambda request: {"items": [change]}
    proposal = judged(server, ["T: Write to me at dana at example dot com any time.", LINE])
    assert proposal.findings[0].quote == "me at dana at example dot com any time"


def test_nothing_that_holds_a_mask_is_proposed(server):
    server.reply = lambda request: {
        "items": [],
        "next": {"item": "scale", "question": "Is [PHONE] your mobile?"},
        "status": {"on_track": True, "nudge": "Confirm [email].", "note": "Fine."},
        "chapter": {"title": "Living at [ADDRESS]", "first_turn": 0},
    }
    assert judged(server, [LINE]) == Proposal()


def test_a_very_long_call_rolls_into_a_summary_in_big_steps(server):
    opening = [
        "T: I run billing, on 415-555-0142.",
        ev.Tick("role", "covered", 0, "I run billing, on 415-555", 0),
    ]
    judged(server, opening, *[[LINE] * 25] * 50)
    summaries = [message_blocks(request)[0]["text"] for request in server.requests]
    assert "<summary>" in summaries[-1] and "I run billing" in summaries[-1]
    assert len(set(summaries)) <= 6 and b"415-555" not in server.received
    assert transcript_of(server.requests[-1])[-1][0] == 1250
    sizes = [input_tokens(usage) for usage in server.usage]
    assert max(sizes) <= 30_000
    assert sum(usage["cache_read_input_tokens"] for usage in server.usage) > 0.8 * sum(sizes)


def test_a_huge_template_brief_and_turn_are_cut_to_fit(server):
    items = [replace(DISCOVERY.items["role"], id=f"item_{n}") for n in range(1500)]
    template = replace(DISCOVERY, stages=(Stage("all", "All", tuple(items)),))
    brief = Brief(notes="They like long reports. " * 6000, competitors=("Ledgerly",))
    judged(server, [LINE] * 600 + ["T: " + "and so on " * 5000], template=template, brief=brief)
    assert input_tokens(server.usage[0]) <= 30_000
    for kept in b"SPIN", b"Ledgerly", b"item_0", b"Chapter: none":
        assert kept in server.received
