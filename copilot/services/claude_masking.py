"""A call's turns with every personal detail masked, kept up to date as the call grows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from copilot.privacy.conversation import Conversation, mask
from copilot.privacy.kinds import MASK, replace
from copilot.privacy.reading import REACH_LINES

_WORD = re.compile(r"[^\W_]+")
_LONG_NUMBER = re.compile(r"\d{4,}")


class MaskedTurns:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self._said: list[str] = []
        self._conversation = Conversation()
        self._pieces: dict[int, dict[tuple[str, ...], str]] = {}
        """By turn: each word pair and long number within a detail, with the detail's mask."""

    def follow(self, said: Sequence[str]) -> None:
        """`said` is the whole call so far. Only new turns, and those they can revise, are read."""
        if list(said[: len(self._said)]) != self._said:
            self.texts, self._said, self._conversation, self._pieces = [], [], Conversation(), {}
        settled = max(len(self._said) - REACH_LINES - 1, 0)
        for text in said[len(self._said) :]:
            self._conversation.add(text)
            self._said.append(text)
        del self.texts[settled:]
        for index in range(settled, len(said)):
            self.texts.append(self._conversation.masked(index, provisional=True))
            self._pieces.pop(index, None)
            if self.texts[index] != said[index]:
                self._pieces[index] = _pieces(said[index], self.texts[index])

    def mask_beside(self, text: str) -> str:
        """Other text about the call. It may quote part of a detail without the cue for it."""
        text = mask(text)
        known = {piece: name for each in self._pieces.values() for piece, name in each.items()}
        words = list(_WORD.finditer(text)) if known else []
        changes: list[tuple[int, int, str]] = []
        for place in range(len(words)):
            for run in words[place : place + 1], words[place : place + 2]:
                if name := known.get(tuple(word[0].lower() for word in run)):
                    start = run[0].start()
                    if changes and start < changes[-1][1]:
                        start = changes.pop()[0]
                    changes.append((start, run[-1].end(), name))
        return replace(text, changes)

    def mask_quote(self, quote: str, turn: int) -> str | None:
        """A turn's own words as its masked text has them; None if the turn does not hold them."""
        start = self._said[turn].find(quote) if 0 <= turn < len(self._said) else -1
        if start < 0:
            return None
        return self._conversation.excerpt(turn, start, start + len(quote), provisional=True)

    def original(self, quote: str, turn: int | None) -> str:
        """The stored words behind a quote of the masked turns; the quote itself if none are."""
        places = range(len(self._said))
        named = [turn] if turn is not None and turn in places else []
        others = reversed(self._pieces) if MASK.search(quote.upper()) else ()
        found = (self._conversation.original(index, quote) for index in (*named, *others))
        return next(filter(None, found), quote)


def _pieces(said: str, masked: str) -> dict[tuple[str, ...], str]:
    parts = MASK.split(masked)
    lined_up = re.fullmatch("(.+?)".join(map(re.escape, parts[::2])), said, re.DOTALL)
    pieces: dict[tuple[str, ...], str] = {}
    for detail, kind in zip(lined_up.groups() if lined_up else (), parts[1::2], strict=False):
        words = _WORD.findall(MASK.sub("", detail).lower())
        numbers = [(word,) for word in words if _LONG_NUMBER.fullmatch(word)]
        pieces |= dict.fromkeys([*pairwise(words), *numbers], f"[{kind}]")
    return pieces
