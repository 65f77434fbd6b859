import subprocess
import sys
import threading
import traceback
from contextlib import ExitStack, closing

import pytest
from pydantic import BaseModel

from copilot.errors import CopilotError
from copilot.services.addresses import Address
from copilot.services.budget import Budget, month_dollars
from copilot.services.claude import ClaudeClient, Tool
from copilot.services.claude_models import find_model, known_models
from copilot.services.claude_outgoing import Prompt, Said
from copilot.services.settings import Settings
from tests.support.claude_server import FAULTS, KEY, ClaudeServer

SECRET = "something said in confidence"


class Answer(BaseModel):
    count: int


TOOL = Tool("answer", "Answer.", {"type": "object"}, Answer)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    with ClaudeServer(lambda request: {"count": 3, "remark": SECRET}) as server:
        yield server


@pytest.fixture
def spent():
    return []


@pytest.fixture
def connect(server, spent):
    with ExitStack() as stack:

        def connect(model=None, **caps):
            settings = Settings(claude_url=server.url, **caps)
            client = ClaudeClient(settings, spent.append, Budget(settings), model)
            return stack.enter_context(closing(client))

        yield connect


def ask(client, deadline_s=30):
    prompt = Prompt("Count. " * 400, turns=[Said("them", SECRET)], now=["Now."])
    return client.call_tool(TOOL, prompt, max_tokens=100, deadline_s=deadline_s)


def failure(client, **limits):
    with pytest.raises(CopilotError) as caught:
        ask(client, **limits)
    shown = "".join(traceback.format_exception(caught.value))
    assert SECRET not in shown and KEY not in shown
    return caught.value


@pytest.mark.parametrize("model", [*known_models(), "claude-haiku-4-5-20251001"])
def test_every_known_model_accepts_the_first_request(server, connect, model):
    assert ask(connect(model)).count == 3
    [request] = server.requests
    assert (request["tool_choice"]["type"] == "tool") == find_model(model).forced_tool


def test_an_unknown_model_that_refuses_a_forced_tool_is_not_forced_again(server, connect, spent):
    client = connect("claude-fable-5-2")
    assert ask(client) == ask(client)
    assert [r["tool_choice"]["type"] for r in server.requests] == ["tool", "auto", "auto"]
    assert [spend.dollars for spend in spent] == [None, None]


def test_a_local_server_needs_no_key(server, connect, spent, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "made-up-token")
    server.local = True
    assert ask(connect("qwen3:8b")).count == 3
    assert b"made-up" not in server.received
    assert spent[0].cache_read_tokens == 0


def test_an_unencrypted_server_elsewhere_gets_no_key(server, connect, monkeypatch):
    monkeypatch.setattr(Address, "is_loopback", False)
    server.local = True
    ask(connect())
    assert KEY.encode() not in server.received


def test_cost_follows_the_counts_and_the_list_prices(server, connect, spent):
    client = connect()
    ask(client)
    ask(client)
    first, second = spent
    assert second.cache_read_tokens == first.cache_write_tokens > 0
    assert second.output_tokens == server.usage[1]["output_tokens"]
    millionths = (
        0.1 * second.input_tokens + 0.01 * second.cache_read_tokens + 0.5 * second.output_tokens
    )
    assert second.dollars == pytest.approx(millionths / 1e6)


def test_a_long_prompt_costs_the_higher_price():
    assert find_model("claude-haiku-5-5").prices.dollars(200_000, 0, 0, 0) == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("status", "details", "says", "wait_s"),
    [
        (400, {"message": SECRET}, "HTTP 400", None),
        (400, {"message": "You have reached your usage limits."}, "spending limit", None),
        (401, {"message": KEY}, "ANTHROPIC_API_KEY", None),
        (402, {}, "credit", None),
        (403, {}, "may not use", None),
        (404, {}, "claude_model", None),
        (413, {}, "too long", None),
        (429, {"retry_after": 42}, "rate limit", 42),
        (429, {"retry_after": "soon"}, "rate limit", 15),
        (429, {"code": "enforced_spend_limit_reached"}, "spending limit", None),
        (500, {}, "out of service", 5),
        (529, {}, "overloaded", 5),
    ],
)
def test_a_refusal_is_explained_and_not_retried(server, connect, status, details, says, wait_s):
    server.fail(status, **details)
    error = failure(connect())
    assert says in str(error)
    assert error.retry_after_s == wait_s
    assert len(server.requests) == 1


@pytest.mark.parametrize("fault", FAULTS)
def test_a_spoilt_reply_fails_and_the_next_request_works(server, connect, fault):
    client = connect()
    server.fail(fault)
    error = failure(client, deadline_s=0.5 if fault in ("hang", "pings") else 30)
    assert (error.retry_after_s is None) == (fault == "model_context_window_exceeded")
    server.faults.clear()
    assert ask(client).count == 3


def test_an_invalid_input_fails_but_is_paid_for(server, connect, spent):
    server.reply = lambda request: {"count": SECRET}
    assert failure(connect()).retry_after_s
    assert len(spent) == 1


def test_closing_ends_a_request_that_is_waiting(server, connect):
    client = connect()
    server.fail("hang")
    server.reply = lambda request: threading.Thread(target=client.close).start()
    failure(client, deadline_s=3600)


def test_the_sdks_are_imported_only_when_used():
    code = (
        "import sys, copilot.judges.claude, copilot.speech.deepgram;"
        "assert not {'anthropic', 'deepgram', 'keyring', 'websockets'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("model", known_models())
def test_no_model_is_allowed_over_1500_tokens_of_output(server, connect, model):
    connect(model).call_tool(TOOL, Prompt("Count."), max_tokens=9000, deadline_s=30)
    assert server.requests[0]["max_tokens"] == 1500


def test_the_month_is_charged_what_requests_cost_and_nothing_for_refusals(server, connect, spent):
    client = connect()
    ask(client)
    server.fail(529)
    failure(client)
    assert month_dollars() == pytest.approx(spent[0].dollars)


@pytest.mark.parametrize("cap", ["call_cap_requests", "call_cap_dollars", "month_cap_dollars"])
def test_nothing_is_sent_at_a_cap(server, connect, cap):
    error = failure(connect(**{cap: 0}))
    assert cap in str(error) and error.retry_after_s is None
    assert not server.received


@pytest.mark.parametrize(
    ("model", "loopback", "free"),
    [("qwen3:8b", True, True), ("qwen3:8b", False, False), ("claude-opus-5", True, False)],
)
def test_only_an_unknown_model_on_this_computer_is_free(
    server, connect, monkeypatch, model, loopback, free
):
    monkeypatch.setattr(Address, "is_loopback", loopback)
    server.local = True
    ask(connect(model, call_cap_dollars=0 if free else 1))
    assert (month_dollars() == 0) == free
