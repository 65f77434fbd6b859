"""From a prompt to what leaves for the model: masked, within the limit, and marked for caching."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from copilot.privacy.conversation import mask
from copilot.services.claude_masking import MaskedTurns
from copilot.services.claude_tokens import cut, fit, tokens

MOST_INPUT_TOKENS = 30_000
TOOL_TOKENS = 1500
"""Room for a tool's definition, and for the service's own prompt about tools."""
_INSTRUCTION_TOKENS, _SUMMARY_TOKENS, _NOW_TOKENS = 12_000, 2500, 3500
_TURN_TOKENS, _NAME_TOKENS = 2000, 40
# Quotes are matched by their words, so these stand-ins cost nothing, where "&lt;" would.
_HARMLESS = str.maketrans('<>"', "⟨⟩'")


class Said(NamedTuple):
    side: str
    text: str
    name: str = ""


@dataclass(frozen=True)
class Prompt:
    """From what changes least to what changes most, which is the order that caches.

    All of it is given unmasked. Each section is masked by itself, and cut if room is short.
    """

    method: str
    background: Sequence[str] = ()
    """Sections that stay the same through a call."""
    turns: Sequence[Said] = ()
    """The whole call so far. A turn's number is its place."""
    now: Sequence[str] = ()
    """Sections that change with each request."""
    summary: Callable[[int], Sequence[str]] = lambda count: ()
    """Sections that stand in for the first `count` turns, once those no longer fit."""
    most_turn_tokens: int = MOST_INPUT_TOKENS


def as_data(text: str) -> str:
    """On one line, and unable to open or close a tag or a quotation."""
    return " ".join(text.translate(_HARMLESS).split())


class Outgoing:
    """Every word about a call that leaves for the model passes through here."""

    def __init__(self) -> None:
        self.turns = MaskedTurns()
        self._given: tuple[str, ...] = ()
        self._instructions = ""
        self._names = {"": ""}
        self._rolled = 0
        self._summary: list[str] = []
        self._cached: list[str] = []

    def blocks(self, prompt: Prompt) -> list[str]:
        """The instructions, any summary, a block for each turn, and what changes."""
        if (given := (prompt.method, *prompt.background)) != self._given:
            method, *background = map(mask, given)
            method = cut(method, _INSTRUCTION_TOKENS // 2)
            background_text = fit(background, _INSTRUCTION_TOKENS - tokens(method))
            self._given, self._instructions = given, f"{method}\n{background_text}"
        self.turns.follow([said.text for said in prompt.turns])
        history = self._history(prompt)
        return [self._instructions, *history, self._element("state", prompt.now, _NOW_TOKENS)]

    def fields(self, texts: list[str]) -> dict[str, Any]:
        """The request's fields for these blocks."""
        system, *content = blocks = [dict[str, Any](type="text", text=text) for text in texts]
        # The service looks only 20 blocks back from a marker, so the last request's end has one.
        pairs = enumerate(zip(self._cached, texts[:-1], strict=False))
        shared = next((n for n, (old, new) in pairs if old != new), len(self._cached))
        for place in 0, max(min(shared, len(texts) - 1) - 1, 0), len(texts) - 2:
            blocks[place]["cache_control"] = {"type": "ephemeral"}
        return {"system": [system], "messages": [{"role": "user", "content": content}]}

    def arrived(self, texts: list[str]) -> None:
        """The service began to answer these blocks, so it has cached them."""
        self._cached = texts[:-1]

    def _history(self, prompt: Prompt) -> list[str]:
        """When the turns outgrow their room, half of it is cleared: each roll costs the cache."""
        if self._rolled >= len(prompt.turns):
            self._rolled, self._summary = 0, []
        taken = TOOL_TOKENS + tokens(self._instructions) + _SUMMARY_TOKENS + _NOW_TOKENS
        room = min(MOST_INPUT_TOKENS - taken, prompt.most_turn_tokens)
        turns = [self._turn(n, prompt.turns[n]) for n in range(self._rolled, len(prompt.turns))]
        size = sum(map(tokens, turns))
        if size > room:
            count = 0
            while size > room // 2 and count < len(turns) - 1:
                size -= tokens(turns[count])
                count += 1
            del turns[:count]
            self._rolled += count
            sections = [f"Turns before {self._rolled}, in short.", *prompt.summary(self._rolled)]
            self._summary = [self._element("summary", sections, _SUMMARY_TOKENS)]
        return self._summary + turns

    def _turn(self, index: int, said: Said) -> str:
        if said.name not in self._names:
            self._names[said.name] = f' name="{cut(as_data(mask(said.name)), _NAME_TOKENS)}"'
        text = cut(as_data(self.turns.texts[index]), _TURN_TOKENS)
        return f'<{said.side} n="{index}"{self._names[said.name]}>{text}</{said.side}>\n'

    def _element(self, tag: str, sections: Sequence[str], most_tokens: int) -> str:
        masked = [self.turns.mask_beside(section) for section in sections]
        return f"<{tag}>\n{fit(masked, most_tokens - 20)}\n</{tag}>\n"
