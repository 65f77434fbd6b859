"""The one Claude client: a prompt and a tool in, the tool's validated input out."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from copilot.errors import CopilotError
from copilot.services import claude_errors
from copilot.services.addresses import Address, read_address
from copilot.services.claude_models import find_model
from copilot.services.claude_stream import COUNTS, StreamedReply
from copilot.services.keys import NO_KEY, find_key, require_key
from copilot.services.settings import Settings

Input = TypeVar("Input", bound=BaseModel)

_LOOK_BACK_BLOCKS = 20
"""How far back from a marker, itself included, the service looks for a cached prefix."""
_THINKING_TOKENS = 2000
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
class Prompt:
    """From what changes least to what changes most, which is the order that caches."""

    instructions: str
    history: Sequence[str]
    """Blocks that are only ever added to."""
    now: str
    sent_before: int = 0
    """How many blocks of `history` the last successful request held."""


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
        self, settings: Settings, spent: Callable[[Spend], None], model: str | None = None
    ) -> None:
        self._address = read_address(settings.claude_url, "claude_url")
        key = _key_for(self._address)

        import anthropic

        self._model_id = model or settings.claude_model
        self._model = find_model(self._model_id)
        self._forced = self._model.forced_tool
        self._spent = spent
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
            max_tokens += _THINKING_TOKENS
            deadline_s *= _THINKING_TIME_FACTOR
        deadline = time.monotonic() + deadline_s
        reply = self._request(tool, prompt, max_tokens, deadline)
        if self._forced and claude_errors.refuses_forced_tool(reply.error):
            self._forced = False
            reply = self._request(tool, prompt, max_tokens, deadline)
        if reply.error:
            raise claude_errors.explain(reply.error, self._model_id, self._address.host)
        if reply.stop_reason != "tool_use":
            raise claude_errors.wrong_stop(reply.stop_reason)
        return _validated(tool, reply.tool_json)

    def close(self) -> None:
        if self._reply:
            self._reply.abandon()
        self._sdk.close()

    def _request(
        self, tool: Tool[Input], prompt: Prompt, max_tokens: int, deadline: float
    ) -> StreamedReply:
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
            **_outgoing(prompt),
        }
        self._reply = reply = StreamedReply(self._sdk, request, tool.name)
        reply.wait(left_s)
        if tokens := reply.tokens:
            fresh, read, written, output = (tokens[name] for name in COUNTS)
            prices = self._model.prices
            dollars = prices.dollars(fresh, read, written, output) if prices else None
            seconds = time.monotonic() - began
            self._spent(Spend(self._model_id, fresh, read, written, output, seconds, dollars))
        return reply


def _key_for(address: Address) -> str:
    if address.host == "api.anthropic.com":
        if not address.may_get_key:
            raise CopilotError("Anthropic needs https. Correct the setting claude_url.")
    elif not address.may_get_key or not find_key("claude"):
        return NO_KEY
    return require_key("claude")


def _outgoing(prompt: Prompt) -> dict[str, Any]:
    """Every word about a call that leaves for the model passes through here."""
    system, *content = blocks = [
        dict[str, Any](type="text", text=text)
        for text in (prompt.instructions, *prompt.history, prompt.now)
    ]
    marked = {0, len(prompt.history)}
    if len(prompt.history) - prompt.sent_before >= _LOOK_BACK_BLOCKS:
        marked.add(prompt.sent_before)
    for place in marked:
        blocks[place]["cache_control"] = {"type": "ephemeral"}
    return {"system": [system], "messages": [{"role": "user", "content": content}]}


def _validated(tool: Tool[Input], tool_json: str | None) -> Input:
    if tool_json is None:
        raise claude_errors.unusable_reply()
    try:
        return tool.input.model_validate_json(tool_json or "{}")
    except ValidationError:
        # Its text would quote the call.
        raise claude_errors.unusable_reply() from None
