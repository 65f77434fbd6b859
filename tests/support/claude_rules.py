"""What the Messages API refuses, and how it counts and caches tokens.

Written from Anthropic's documentation, apart from the app's own catalogue, so that each checks the
other. A token is taken to be four characters, and 30% less on the newer models.
"""

import hashlib
import json
import math
import re
from typing import NamedTuple

VERSION = "2026-10-21"
LOOK_BACK = 20
CACHE_LIFE_S = 300


class Model(NamedTuple):
    least_cached: int = 512
    forced_tool: bool = True
    thinking: tuple[str, ...] = ("adaptive",)
    """The types that it accepts. The first applies when none is given."""
    token_factor: float = 1.3


MODELS = {
    "claude-haiku-4-5": Model(4096, True, ("disabled", "enabled"), 1),
    "claude-haiku-4-5-20251001": Model(4096, True, ("disabled", "enabled"), 1),
    "claude-haiku-5-5": Model(),
    "claude-sonnet-4-6": Model(1024, True, ("disabled", "enabled", "adaptive"), 1),
    "claude-sonnet-5": Model(1024, True, ("adaptive", "disabled")),
    "claude-sonnet-5-5": Model(512, False, ("adaptive", "between_tools")),
    "claude-opus-5": Model(),
    **{
        f"claude-{name}": Model(forced_tool=False)
        for name in ("sonnet-5-6", "opus-5-5", "opus-5-6", "fable-5-1", "fable-5-2")
    },
}
_REQUIRED = {"model", "max_tokens", "messages"}
_OPTIONAL = {"system", "tools", "tool_choice", "stream", "thinking", "output_config", "metadata"}
_NOT_STRICT = {"minimum", "maximum", "multipleOf", "minLength", "maxLength", "maxItems"}


class Refusal(Exception):
    def __init__(self, status, message="Injected fault.", *, retry_after=None, code=None):
        self.status, self.message, self.retry_after, self.code = status, message, retry_after, code


def is_forced(request):
    return request.get("tool_choice", {}).get("type") in ("tool", "any")


def thinking(request, model):
    return request.get("thinking", {}).get("type", model.thinking[0])


def message_blocks(request):
    return [block for message in request["messages"] for block in _blocks(message["content"])]


def count_tokens(text, model):
    return math.ceil(len(text) / 4 * model.token_factor)


def check(request, model):
    for problem in _problems(request, model):
        raise Refusal(400, problem)


def _problems(request, model):
    for field in _REQUIRED - set(request):
        yield f"{field}: Field required"
    for field in set(request) - _REQUIRED - _OPTIONAL:
        yield f"{field}: Extra inputs are not permitted"
    if not request["messages"] or request["messages"][-1]["role"] != "user":
        yield "messages: the conversation must end with a user message"
    tools = request.get("tools", [])
    blocks = _blocks(request.get("system", [])) + message_blocks(request)
    if any(block["type"] == "text" and not block["text"].strip() for block in blocks):
        yield "messages: text content blocks must contain non-whitespace text"
    if sum("cache_control" in block for block in tools + blocks) > 4:
        yield "A maximum of 4 blocks with cache_control may be provided."
    if thinking(request, model) not in model.thinking:
        yield "thinking.type: not supported for this model"
    if "effort" in request.get("output_config", {}) and "adaptive" not in model.thinking:
        yield "output_config.effort: not supported for this model"
    if is_forced(request) and (not model.forced_tool or thinking(request, model) == "enabled"):
        yield 'tool_choice: type "tool" and "any" are not supported for this model.'
    if request.get("tool_choice", {}).get("name") not in [None, *(tool["name"] for tool in tools)]:
        yield "The chosen tool is not among the tools."
    if request["max_tokens"] == 0 and (request.get("stream") or is_forced(request)):
        yield "max_tokens: 0 cannot be used with streaming or a forced tool"
    for tool in tools:
        if not re.fullmatch(r"[\w-]{1,64}", tool["name"]):
            yield "tools: invalid name"
        if tool["input_schema"].get("type") != "object":
            yield "tools: input_schema must describe an object"
        if tool.get("strict"):
            yield from _strict_problems(tool["input_schema"])


def _strict_problems(schema):
    for keyword in _NOT_STRICT & set(schema):
        yield f"tools: {keyword} is not supported"
    if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
        yield "tools: additionalProperties must be false"
    inner = [*schema.get("properties", {}).values(), *schema.get("anyOf", [])]
    for part in filter(None, [*inner, schema.get("items")]):
        yield from _strict_problems(part)


def _blocks(content):
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


class Cache:
    def __init__(self):
        self._expiry = {}

    def usage(self, request, model, now):
        """The request's input counts. Reads and writes the cache as the service would."""
        prefixes = list(_prefixes(request, model))
        marks = [place for place, (_, _, marked) in enumerate(prefixes) if marked]
        read = cached = 0
        used = []
        for mark in marks:
            for key, tokens, _ in reversed(prefixes[max(mark + 1 - LOOK_BACK, 0) : mark + 1]):
                if self._expiry.get(key, -math.inf) > now:
                    read = max(read, tokens)
                    used.append(key)
                    break
            key, tokens, _ = prefixes[mark]
            if tokens >= model.least_cached:
                cached = tokens
                used.append(key)
        self._expiry |= dict.fromkeys(used, now + CACHE_LIFE_S)
        return {
            "input_tokens": prefixes[-1][1] - cached,
            "cache_read_input_tokens": read,
            "cache_creation_input_tokens": cached - read,
        }


def _prefixes(request, model):
    """For each block: what identifies the prompt up to it, its tokens so far, and if marked."""
    settings = [request.get(field) for field in ("tool_choice", "thinking", "output_config")]
    digest = hashlib.sha256()
    tokens = (588 if is_forced(request) else 496) if request.get("tools") else 0
    for depends_on, blocks in (
        (request["model"], request.get("tools", [])),
        ("system", _blocks(request.get("system", []))),
        (settings, message_blocks(request)),
    ):
        digest.update(json.dumps(depends_on).encode())
        for block in blocks:
            plain = json.dumps({k: v for k, v in block.items() if k != "cache_control"})
            digest.update(plain.encode())
            tokens += count_tokens(block.get("text", plain), model)
            yield digest.hexdigest(), tokens, "cache_control" in block
