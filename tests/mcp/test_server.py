import asyncio
import json

from mcp import Client, StdioServerParameters

from copilot.call import events as ev
from copilot.mcp.server import make_server
from tests.support.calls import started, turns
from tests.support.command import COMMAND
from tests.support.private_call import DETAILS, PRIVATE, save


def ask(tool, **arguments):
    """Through the SDK's client, in this process."""

    async def talk():
        async with Client(make_server()) as client:
            return await client.call_tool(tool, arguments)

    result = asyncio.run(talk())
    return result.content[0].text if result.is_error else result.structured_content


def hits(query, **arguments):
    return [(hit["call"], hit["turn"]) for hit in ask("search", query=query, **arguments)["hits"]]


def test_the_command_serves_every_tool_over_stdio_masked_and_changes_no_call(home):
    saved = (path := save(PRIVATE)).read_bytes()
    server = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env={"DISCOVERY_COPILOT_HOME": str(home)}
    )
    asked = {"calls": {}, "search": {"query": "depot"}}
    asked |= {tool: {"call": "test"} for tool in ("transcript", "checklist", "gaps")}

    async def talk():
        async with Client(server) as client:
            listed = (await client.list_tools()).tools
            assert {t.name for t in listed if t.annotations.read_only_hint} == set(asked)
            return [(await client.call_tool(*each)).structured_content for each in asked.items()]

    calls, search, transcript, checklist, gaps = answers = asyncio.run(talk())
    assert [detail for detail in DETAILS if detail in json.dumps(answers)] == []
    assert calls["calls"][0]["title"] == "Call with [EMAIL]"
    assert search["hits"][0]["text"] == transcript["turns"][2]["text"]
    assert checklist["items"][0]["quote"] == "[PHONE], and I run the depot"
    assert len(gaps["gaps"]) == len(checklist["items"]) - 2
    assert path.read_bytes() == saved


def test_a_right_guess_at_a_masked_detail_is_answered_like_a_wrong_one():
    save(PRIVATE, account="dana@example.com")
    wrong = ask("search", query="212-555-9999")
    for guess in ["0134", "198", "vans 1985", '"three four"', "larks", "dana", "phone"]:
        assert ask("search", query=guess) == wrong, guess
    assert hits("avenue") == [("test-call", 5)]
    assert hits("ends") == [("test-call", None)]
    assert ask("calls", account="dana@example.com") == ask("calls", account="eve@example.com")


def test_masked_matches_crowd_out_no_others():
    save([started(), *turns("T: We sell larkspur.")], "old", started="2026-01-01T09:00:00+00:00")
    save([started(), *turns(*["T: I live at 42 Larkspur Avenue."] * 210)], "new")
    assert hits("larkspur", limit=1) == [("old", 0)]


def test_pages_join_up_to_the_whole():
    for day in "123":
        said = turns(*(f"T: Van {'again ' * 3500}" for _ in range(3)))
        save([started(account="Nord"), *said], day, started=f"2027-01-0{day}T09:00:00+00:00")
    first = ask("calls", account="nord", limit=2)
    last = ask("calls", account="nord", offset=first["next_offset"])
    assert [each["call"] for each in first["calls"] + last["calls"]] == ["3", "2", "1"]
    assert hits("van", offset=2, limit=2) == [("3", 2), ("2", 0)]
    first = ask("transcript", call="1")
    last = ask("transcript", call="1", offset=first["next_offset"])
    assert [turn["turn"] for turn in first["turns"] + last["turns"]] == [0, 1, 2]
    assert (first["next_offset"], last["next_offset"]) == (2, None)


def test_a_correction_shows_at_once():
    save(events := [started(), *turns("T: We have zebras.")])
    assert hits("zebras")
    save([*events, ev.Edit(0, "We have vans.")])
    assert hits("vans") and not hits("zebras")


def test_a_mistake_gets_its_cause_and_a_damaged_call_hides_no_other():
    save(PRIVATE).with_name("torn.jsonl").write_text("{\n")
    assert "line 1 is damaged" in ask("gaps", call="torn")
    assert "no saved call" in ask("checklist", call="../settings")
    assert "limit" in ask("transcript", call="test", limit=0)
    assert hits('depot" * (') and not hits("depot OR vans")
    assert len(ask("calls")["calls"]) == 1
