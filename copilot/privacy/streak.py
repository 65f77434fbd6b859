"""Single digits in a row, counted word by word where mishearing has broken their runs apart."""

from typing import NamedTuple

from copilot.privacy.line import BLANK, WORD, Line
from copilot.privacy.misheard import could_be_stray
from copilot.privacy.number_words import DIGITS, SOUNDALIKES
from copilot.privacy.reading import REACH_LINES, is_listening
from copilot.privacy.runs import ALWAYS_A_DETAIL

_SINGLES = frozenset(word for word, digits in DIGITS.items() if len(digits) == 1) | set(
    "0123456789"
)
_QUIET_LINES = 3
Part = tuple[int, int, int]


class Streak(NamedTuple):
    parts: tuple[Part, ...] = ()
    """The line, start and end of its words in each line."""
    clear: int = 0
    alike: int = 0
    strays: int = 0
    after_stray: bool = False
    last_alike: str = ""

    @property
    def garbled(self) -> bool:
        return bool(self.alike + self.strays) and self.clear >= max(self.alike, 2 * self.strays)

    @property
    def length(self) -> int:
        return self.clear + self.alike

    @property
    def unresolved(self) -> bool:
        if not (self.alike or self.strays or self.after_stray) or self.length >= ALWAYS_A_DETAIL:
            return False
        a_range = self.length == 3 and self.clear == 2 and self.last_alike == "to"
        opens_line = self.parts[0][1] == 0
        if opens_line:
            return self.clear > 0 and self.length >= 2 and not a_range
        return self.clear > 1 and self.length >= 3 and not a_range

    def read(self, index: int, line: Line) -> tuple["Streak", list[Part]]:
        """The streak as the line ends, and the parts of any that is long enough to mask."""
        if line.words.isdisjoint(_SINGLES) and not self.parts:
            return self, []
        if line.words.isdisjoint(_SINGLES - {"oh"}) and is_listening(line.lower):
            return (
                self if self.parts and index - self.parts[-1][0] < _QUIET_LINES else Streak()
            ), []
        streak, found, done = self, [], 0
        for token in WORD.finditer(line.lower):
            word, gap = token[0], line.lower[done : token.start()]
            digit = word in _SINGLES or word in SOUNDALIKES
            stray = not digit and streak.parts and not streak.after_stray and could_be_stray(word)
            if streak.parts and (BLANK in gap or "$" in gap or not (digit or stray)):
                found += streak._to_mask()
                streak = Streak()
            if digit:
                streak = streak._with(index, *token.span(), word)
            elif streak.parts:
                streak = streak._replace(after_stray=True)
            done = token.end()
        return (streak if streak.clear else Streak()), found + streak._to_mask()

    def _to_mask(self) -> list[Part]:
        return list(self.parts) if self.garbled and self.length >= ALWAYS_A_DETAIL else []

    def _with(self, index: int, start: int, end: int, word: str) -> "Streak":
        clear = word in _SINGLES
        parts = [part for part in self.parts if index - part[0] <= REACH_LINES]
        if parts and parts[-1][0] == index:
            start = parts.pop()[1]
        return Streak(
            (*parts, (index, start, end)),
            self.clear + clear,
            self.alike + (not clear),
            self.strays + self.after_stray,
            last_alike=self.last_alike if clear else word,
        )
