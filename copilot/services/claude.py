"""The one Claude client: a prompt and a tool in, the tool's validated input out.

It masks what it sends, and keeps to the limits on tokens and money, so that no caller has to.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from copilot.errors import CopilotError
from copilot.services import claude_errors
from copilot.services.addresses import Address, read_address
from copilot.services.budget import Budget
from copilot.services.claude_models import capped_prices, find_model
from copilot.services.claude_outgoing import TOOL_TOKENS, Outgoing, Prompt
from copilot.services.claude_stream import COUNTS, StreamedReply
from copilot.services.claude_tokens import tokens
from copilot.services.keys import NO_KEY, find_key, require_key
from copilot.services.settings import Settings

Input = TypeVar("Input", bound=BaseModel)

ANTHROPIC_HOST = "api.anthropic.com"
MOST_OUTPUT_TOKENS = 1500
"""Thinking included."""
_THINKING_TIME_FACTOR = 4


@dataclass(frozen=True)
class Tool(Generic[Input]):
    name: str
    description: str
    schema: dict[str, Any]
    """What the model is asked for."""
    input: type[Input]
    """What is accepted."""


@dataclass(frozen=True)
class Spend:
    model: str
    input_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    output_tokens: int
    seconds: float
    dollars: float | None


class ClaudeClient:
    """Makes one request at a time, and leaves retrying to its caller. Any thread may close it."""

    def __init__(
        self,
        settings: Settings,
        spent: Callable[[Spend], None],
        budget: Budget,
        model: str | None = None,
    ) -> None:
        self._address = read_address(settings.claude_url, "claude_url")
        key = _key_for(self._address)

        import anthropic

        self._model_id = model or settings.claude_model
        self._model = find_model(self._model_id)
        self._forced = self._model.forced_tool
        self._spent, self._budget = spent, budget
        self._capped_prices = capped_prices(self._model_id, self._address.is_loopback)
        self._outgoing = Outgoing()
        self._reply: StreamedReply | None = None
        self._sdk = anthropic.Anthropic(
            api_key=key,
            base_url=self._address.url,
            max_retries=0,
            open_telemetry=False,
            http_client=anthropic.DefaultHttpxClient(follow_redirects=False),
        )

    def call_tool(
        self, tool: Tool[Input], prompt: Prompt, *, max_tokens: int, deadline_s: float
    ) -> Input:
        """Both limits are for a model that answers at once; one that thinks first gets more."""
        if self._model.thinks:
            max_tokens = MOST_OUTPUT_TOKENS
            deadline_s *= _THINKING_TIME_FACTOR
        max_tokens = min(max_tokens, MOST_OUTPUT_TOKENS)
        blocks = self._outgoing.blocks(prompt)
        deadline = time.monotonic() + deadline_s
        reply = self._request(tool, blocks, max_tokens, deadline)
        if self._forced and claude_errors.refuses_forced_tool(reply.error):
            self._forced = False
            reply = self._request(tool, blocks, max_tokens, deadline)
        if reply.error:
            raise claude_errors.explain(reply.error, self._model_id, self._address.host)
        if reply.stop_reason != "tool_use":
            raise claude_errors.wrong_stop(reply.stop_reason)
        return _validated(tool, reply.tool_json)

    def original(self, quote: str, turn: int | None) -> str:
        """The words of the last prompt's turns behind a quote that the model made of them."""
        return self._outgoing.turns.original(quote, turn)

    def close(self) -> None:
        if self._reply:
            self._reply.abandon()
        self._sdk.close()

    def _request(
        self, tool: Tool[Input], blocks: list[str], max_tokens: int, deadline: float
    ) -> StreamedReply:
        most_input = TOOL_TOKENS + sum(map(tokens, blocks))
        hold = self._budget.hold(self._capped_prices.dollars(0, 0, most_input, max_tokens))
        began = time.monotonic()
        left_s = max(deadline - began, 0.001)
        request = {
            "model": self._model_id,
            "max_tokens": max_tokens,
            # Not strict: compiling a schema would delay the first answer of the day.
            "tools": [
                {"name": tool.name, "description": tool.description, "input_schema": tool.schema}
            ],
            "tool_choice": {"disable_parallel_tool_use": True}
            | ({"type": "tool", "name": tool.name} if self._forced else {"type": "auto"}),
            "extra_body": self._model.options,
            "timeout": left_s,
            **self._outgoing.fields(blocks),
        }
        self._reply = reply = StreamedReply(self._sdk, request, tool.name)
        reply.wait(left_s)
        fresh, read, written, output = counts = [reply.tokens.get(name, 0) for name in COUNTS]
        if reply.tokens:
            self._outgoing.arrived(blocks)
            dollars = self._model.prices.dollars(*counts) if self._model.prices else None
            seconds = time.monotonic() - began
            self._spent(Spend(self._model_id, fresh, read, written, output, seconds, dollars))
        self._budget.settle(hold, self._capped_prices.dollars(*counts))
        return reply


def _key_for(address: Address) -> str:
    if address.host == ANTHROPIC_HOST:
        if not address.may_get_key:
            raise CopilotError("Anthropic needs https. Correct the setting claude_url.")
    elif not address.may_get_key or not find_key("claude"):
        return NO_KEY
    return require_key("claude")


def _validated(tool: Tool[Input], tool_json: str | None) -> Input:
    if tool_json is None:
        raise claude_errors.unusable_reply()
    try:
        return tool.input.model_validate_json(tool_json or "{}")
    except ValidationError:
        # Its text would quote the call.
        raise claude_errors.unusable_reply() from None
