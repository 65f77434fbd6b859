"""Personal details are masked in a draft just as they are in an export of its call."""

import re
from dataclasses import replace
from typing import Any

from copilot.archive.exporters.masking import masked_turns
from copilot.archive.page import one_line, printable
from copilot.call.state import CallState
from copilot.privacy.conversation import mask
from copilot.privacy.kinds import MASK
from copilot.review.artifact import Draft
from copilot.review.kinds import is_time


class Masker:
    def __init__(self, state: CallState) -> None:
        self._said, self._turns = state.turns, masked_turns(state.turns)
        names = {state.account, *state.brief.names, *(turn.name or "" for turn in state.turns)}
        full = sorted((name for name in names if " " in name.strip()), key=len, reverse=True)
        self._names = re.compile(f"({'|'.join(map(re.escape, full)) or '(?!)'})")

    def mask(self, draft: Draft) -> Draft:
        fields = {k: v if is_time(k, v) else self._value(v) for k, v in draft.fields.items()}
        return replace(draft, text=self._text(draft.text), quote=self._quote(draft), fields=fields)

    def _text(self, text: str) -> str:
        """A name is not part of an e-mail address for being spelt in one."""
        parts = self._names.split(mask(printable(text)))
        parts[::2] = map(self._turns.mask_beside, parts[::2])
        return "".join(parts)

    def _value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._value(inner) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self._value, value))
        if value is None or isinstance(value, int | float):
            return value
        return self._text(str(value))

    def _quote(self, draft: Draft) -> str:
        """What is not masked stays exactly as the turn has it."""
        tidy, said = one_line(draft.quote), self._said[draft.turn].text
        masked = self._turns.mask_quote(tidy, draft.turn) or self._text(tidy)
        if masked == tidy:
            return draft.quote
        parts = MASK.split(masked)
        parts[::2] = (_as_said(part, said) for part in parts[::2])
        parts[1::2] = (f"[{kind}]" for kind in parts[1::2])
        return "".join(parts)


def _as_said(part: str, said: str) -> str:
    """With the spacing and control characters that were taken out to find the details."""
    if part in said:
        return part
    found = re.search(r"\W*?".join(map(re.escape, part.replace(" ", ""))), said)
    return found[0] if found else ""
