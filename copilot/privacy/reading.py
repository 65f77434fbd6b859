"""A number that is being read out, perhaps over several lines."""

import re
from dataclasses import dataclass

from copilot.privacy.kinds import SECRET, Kind
from copilot.privacy.line import WORD, Line, word_set
from copilot.privacy.runs import Run
from copilot.privacy.shapes import FULL_LENGTH

REACH_LINES = 16
"""How far back a later line may revise: nine digits, one a line, each acknowledged."""
_MOST_DIGITS = 34
_LISTENING = word_set("""
    mm hm hmm mhm mmhm mmm uh huh um er ah okay ok yep yup yeah yes right sure alright all got it
    gotcha go ahead on and then next keep going ready sorry so that's it's is the rest last part
    correct great good thanks thank you i i'm have with hang hold wait let me see sec no oh ends
    ending in again was that continue please followed by finally dash first three four digits are
""")


def is_listening(text: str, strays: int = 0) -> bool:
    """Whether `text` is what is said around the parts of a number, but for `strays` words."""
    words = WORD.findall(text)
    return len(words) <= 8 and sum(word not in _LISTENING for word in words) <= strays


def ends_line(line: Line, run: Run) -> bool:
    return len(line.lower) - run.end < 40 and is_listening(line.lower[run.end :])


@dataclass(frozen=True, slots=True)
class Reading:
    run: Run
    """All the digits so far, at the offsets of the latest part."""
    parts: tuple[tuple[int, int, int], ...]
    """The line, start and end of each part and read-back."""
    kind: Kind | None
    cued: bool = False
    """A cue or its written form has settled its kind."""
    short: bool = False
    """A security code or a last four, which is whole as it stands."""
    bare: bool = False
    """It began as a group on its own that answered nothing, as a card's or a social's may."""
    heard: tuple[str, ...] = ()
    """Every group, with those taken for read-backs."""
    repeated: int = 0
    """How many single digits were taken for read-backs."""

    @property
    def last_line(self) -> int:
        return self.parts[-1][0]

    @property
    def incomplete(self) -> bool:
        if self.kind is None:
            return True
        return not self.short and len(self.run.digits) < FULL_LENGTH.get(self.kind, 0)

    @property
    def may_become_secret(self) -> bool:
        run = self.run
        if self.kind in SECRET or (self.cued and self.kind):
            return False
        if self.kind is Kind.PHONE and not self.incomplete:
            like_a_phone = run.international or run.pauses in ({3, 6}, {1, 4, 7})
            like_a_card = run.pauses <= {4, 8} and bool(run.pauses)
            return like_a_card or (run.dictated and not like_a_phone)
        if self.bare and self.kind is None:
            return True
        like_a_price = re.fullmatch(r"[1-9]0[1-9]", run.digits)
        grouped = len(run.digits) >= 5 and not run.ordinary and max(map(len, run.groups)) >= 3
        return (run.dictated and not like_a_price) or (grouped and run.singles != 2)

    def echoes(self, run: Run) -> bool:
        return len(run.digits) > 1 and run.digits in self.run.digits

    def extended(self, index: int, run: Run) -> tuple[Run, tuple[tuple[int, int, int], ...]]:
        """The digits and parts with `run` added. A read-back adds a part, and no digits."""
        so_far, digits = self.run.digits, run.digits
        if digits.startswith(so_far) and len(digits) > len(so_far) > 2:
            whole = run
        elif len(so_far) > _MOST_DIGITS or (index > self.last_line and self._read_back(index, run)):
            whole = self.run
        else:
            whole = self.run.joined(run)
        recent = [part for part in self.parts[-2 * REACH_LINES :] if index - part[0] <= REACH_LINES]
        return whole, (*recent, (index, run.start, run.end))

    def _read_back(self, index: int, run: Run) -> bool:
        # A card may repeat a group, but only the listener's lines, the odd ones, are read-backs.
        return (index - self.parts[0][0]) % 2 == 1 and self.run.digits.endswith(run.digits)
