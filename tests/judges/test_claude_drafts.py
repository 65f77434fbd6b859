import re
from dataclasses import replace

import pytest

from copilot.call.brief import Brief, Contact
from copilot.call.template import Item, Stage
from copilot.errors import CopilotError
from copilot.judges.claude_drafts import Drafter
from copilot.services.settings import Settings
from tests.support.calls import DISCOVERY
from tests.support.claude_rules import message_blocks
from tests.support.claude_server import KEY, ClaudeServer

BRIEF = Brief("Acme", notes="Ring 415 555 0142.", contacts=(Contact("Ana", email="ana@acme.test"),))
WORDING = {
    "title": "Fleet size",
    "covered_when": "They say how many vans they run.",
    "questions": ["How many vans has Acme?"],
    "nudge": "Count the vans.",
}


def replying(**fields):
    def reply(request):
        if request["tools"][0]["name"] == "frame_call":
            return {"name": "Vans", "goal": "Size the fleet.", "additions": [WORDING, WORDING, 7]}
        numbers = re.findall(r'name="item (\d+)"', message_blocks(request)[-1]["text"])
        return {"items": [{"number": int(number), **fields} for number in numbers]}

    return reply


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    with ClaudeServer(replying(**WORDING, priority="High", examples=["Ten vans."])) as server:
        yield server


@pytest.fixture
def drafter(server):
    return Drafter(Settings(claude_url=server.url))


def test_a_long_draft_fits_the_output_cap_and_keeps_every_pasted_question(drafter):
    questions = [f"What is in depot {n}?" for n in range(42)]
    template = drafter.draft("\n".join(questions))
    assert (template.name, template.goal) == ("Vans", "Size the fleet.")
    assert [item.questions[0] for item in template.items.values()] == questions
    assert {item.title for item in template.items.values()} == {"Fleet size"}


def test_tailoring_keeps_ids_and_meaning_and_adds_before_the_close(drafter):
    tailored = drafter.tailor(DISCOVERY, BRIEF)
    assert [item.id for item in tailored.stages[-2].items] == ["fleet_size"]
    for old in DISCOVERY.items.values():
        new = tailored.items[old.id]
        assert new.covered_when == old.covered_when
        assert new.questions == ("How many vans has Acme?", *old.questions)


def test_personal_details_do_not_leave(drafter, server):
    drafter.tailor(DISCOVERY, BRIEF)
    drafter.draft("Call on 415 555 0142\n- Is ana@acme.test still your address?")
    assert b"Acme" in server.received
    assert b"0142" not in server.received and b"ana@" not in server.received


def test_examples_change_nothing_else_and_leave_the_users_own_last(drafter, server):
    server.reply = replying(examples=["Ten vans.", "mine", "Ring [PHONE]."])
    own = Item("a", "A", "They say.", ("A?",), examples=("Mine",))
    full = replace(own, id="b", examples=tuple(map(str, range(50))))
    template = replace(DISCOVERY, stages=(Stage("s", "S", (own, full)),))
    items = list(drafter.examples(template).items.values())
    assert items == [replace(own, examples=("Ten vans.", "Mine")), full]


@pytest.mark.parametrize(
    "spoilt", [{"title": ""}, {"questions": []}, {"nudge": "Ring [PHONE]."}, {"number": 99}]
)
def test_a_reply_with_nothing_sound_is_an_error(drafter, server, spoilt):
    server.reply = replying(**WORDING | spoilt)
    with pytest.raises(CopilotError, match="could not be read"):
        drafter.draft("What is your budget?")


def test_the_cap_on_requests_holds(server):
    with pytest.raises(CopilotError, match="call_cap_requests"):
        Drafter(Settings(claude_url=server.url, call_cap_requests=2)).examples(DISCOVERY)
    assert len(server.requests) == 2


def test_an_empty_brief_is_refused_before_anything_is_sent(drafter, server):
    with pytest.raises(CopilotError, match="brief is empty"):
        drafter.tailor(DISCOVERY, Brief())
    assert not server.requests
