"""The one step through which a saved call leaves: every export, and every answer over MCP."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from functools import cache
from pathlib import PurePath
from typing import Any

from copilot.archive.exporters.corrected import corrected
from copilot.archive.page import one_line, printable
from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.brief import Contact
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.privacy.conversation import mask, mask_lines
from copilot.privacy.kinds import Kind
from copilot.services import folders
from copilot.services.claude_masking import MaskedTurns

_KEYS = frozenset({"event", "id", "item", "follows", "gaps", "call", "started", "date", "model"})
"""Fields that the app fills in. Every other text is masked, so a new field is safe as it comes."""
_QUOTES = ("quote", "trigger")
_NAMES = ("name", "account")
"""Masked by themselves: a name is not part of an e-mail address for being spelt in one."""


def masked(events: Sequence[ev.Event]) -> list[ev.Event]:
    """A valid journal of the call as corrected, with no personal detail or control character."""
    journal = corrected(events)
    assert isinstance(journal[0], ev.Started)
    masker = _Masker([e for e in journal if isinstance(e, ev.Turn)], journal[0].template)
    return [masker.masked(event) for event in journal]


def masked_turns(turns: Sequence[ev.Turn]) -> MaskedTurns:
    """Control characters go first: one inside a number would hide it from the finder."""
    conversation = MaskedTurns()
    conversation.follow([one_line(turn.text) for turn in turns])
    return conversation


def _saved_conversation(call: str) -> MaskedTurns:
    try:
        return masked_turns(open_call(folders.calls() / f"{PurePath(call).name}.jsonl")[0].turns)
    except (CopilotError, ValueError):
        return MaskedTurns()


class _Masker:
    def __init__(self, turns: Sequence[ev.Turn], template: Template) -> None:
        self._turns, self._template = masked_turns(turns), template
        self._text = cache(lambda text: self._turns.mask_beside(printable(text)))
        self._name = cache(lambda name: mask(one_line(name)))
        self._earlier = cache(_saved_conversation)

    def masked(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._text(value)
        if isinstance(value, tuple):
            return tuple(map(self.masked, value))
        if not is_dataclass(value) or isinstance(value, type):
            return value
        changes = {key: self._name(name) for key in _NAMES if (name := getattr(value, key, None))}
        changes |= self._in_context(value)
        for field in fields(value):
            if field.name not in _KEYS and field.name not in changes:
                changes[field.name] = self.masked(getattr(value, field.name))
        return replace(value, **changes)

    def _in_context(self, value: Any) -> dict[str, Any]:
        """The fields whose words alone do not show what they are."""
        match value:
            case ev.Turn():
                return {"text": self._turns.texts[value.index]}
            case Contact():
                return {"email": value.email and Kind.EMAIL.mask}
            case ev.Recalled():
                return {"quote": self._recalled(value)}
        quotes = {name: one_line(getattr(value, name)) for name in _QUOTES if hasattr(value, name)}
        return {
            name: self._turns.mask_quote(quote, value.turn) or self._text(quote)
            for name, quote in quotes.items()
        }

    def _recalled(self, recalled: ev.Recalled) -> str:
        """As its own call masks it; if that call is gone, as an answer to its item's question."""
        quote, earlier = one_line(recalled.quote), self._earlier(recalled.call)
        found = (earlier.mask_quote(quote, turn) for turn in range(len(earlier.texts)))
        if versions := list(filter(None, found)):
            return self._text(next((each for each in versions if each != quote), quote))
        item = self._template.items.get(recalled.item)
        return self._text(mask_lines([*(item.questions[:1] if item else ()), quote])[-1])
