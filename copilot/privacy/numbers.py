"""Decides which runs of digits are details: by cue, by shape, as a sequel or as a repeat."""

import re
from collections import ChainMap
from dataclasses import replace

from copilot.privacy.asking import Asking
from copilot.privacy.cues import BIRTH, EXPIRY, LAST_FOUR, Cue
from copilot.privacy.kinds import SECRET, Kind, Span
from copilot.privacy.line import Line
from copilot.privacy.reading import Reading, ends_line, is_listening
from copilot.privacy.runs import ALWAYS_A_DETAIL, Run, find_runs
from copilot.privacy.shapes import FULL_LENGTH, certain_kind, likely_kind

_QUIET_LINES = 3
_CODE_LETTERS = re.compile(r"(?:\b(?:(?!I |OK|ID|IBAN|EIN)[A-Z]{1,4}|\w as in \w+),?[ -]){1,4}$")
_EXTENSION = re.compile(r",? (?:extension|ext\.?|x) ?")
_PREPOSITION = re.compile(r"\b(?:at|by|about|around|for|of|to|from|until|over|under|like) $")
_CORRECTION = re.compile(r"\b(?:sorry|i mean|no|not|actually|wait|make that)\b")
_ASKS_AMOUNT = re.compile(
    r"\b(?:how (?:many|much|big|long|old|large)|what (?:time|year)|prices?|costs?|scores?|budget"
    r"|rates?|rent|payments?|income|salary|balance|seats|users|head ?count|total|amount|worth)\b"
)
_YEAR = re.compile(r"(?:19|20)\d\d")


class Numbers:
    def __init__(self) -> None:
        self.reading: Reading | None = None
        self._known: ChainMap[str, Kind] = ChainMap()
        self._amount_asked = False

    def copy(self) -> "Numbers":
        other = Numbers()
        other.reading, other._known = self.reading, self._known.new_child()
        other._amount_asked = self._amount_asked
        return other

    def find(self, index: int, line: Line, asking: Asking) -> dict[tuple[int, int], Span]:
        """Details by line and start. Those of earlier lines are parts that this line explains."""
        found: dict[tuple[int, int], Span] = {}
        floor = spent = 0
        for run in find_runs(line):
            reading = self._read(index, line, run, asking.at(run.start, run.end, spent))
            if reading and (kind := reading.kind):
                if kind is Kind.ACCOUNT and reading.parts[-1][1] == run.start:
                    letters = _CODE_LETTERS.search(line.text, max(floor, run.start - 40), run.start)
                    part = (index, letters.start() if letters else run.start, run.end)
                    reading = replace(reading, parts=(*reading.parts[:-1], part))
                for number, start, end in reading.parts:
                    found[number, start] = Span(start, end, kind)
                spent = run.end
                self._remember(reading.run.digits, kind)
                if kind is Kind.CARD:
                    asking.card_seen()
            self.reading, floor = reading or self.reading, run.end
        line.take(sorted(span for (number, _), span in found.items() if number == index))
        self._lapse(index, line)
        if floor or not is_listening(line.lower):
            self._amount_asked = bool(_ASKS_AMOUNT.search(line.lower))
        return found

    def _read(
        self, index: int, line: Line, run: Run, cues: list[tuple[Cue, bool]]
    ) -> Reading | None:
        cue, direct = _answered(run, line, cues)
        reading = self.reading
        fresh = reading and cue and direct and _starts_another(cue, reading)
        if reading and not fresh and _continues(reading, index, line, run):
            whole, parts = reading.extended(index, run)
            kind = reading.kind if reading.cued else likely_kind(whole) or reading.kind
            heard = (*(reading.heard or reading.run.groups), *run.groups)[-8:]
            unechoed = certain_kind(replace(whole, groups=heard)) if kind is None else None
            if Kind.CARD in (certain_kind(whole), unechoed):
                kind = Kind.CARD
            kind = kind or self._repeated(whole)
            repeated = reading.repeated + (run.singles if whole is reading.run else 0)
            if kind is None and whole.singles + repeated >= ALWAYS_A_DETAIL:
                kind = Kind.ACCOUNT
            return replace(
                reading, run=whole, parts=parts, kind=kind, heard=heard, repeated=repeated
            )
        parts = ((index, run.start, run.end),)
        kind = certain_kind(run)
        if cue:
            overruled = kind and not (cue.kind in SECRET and (direct or kind in SECRET))
            short = cue.short or (cue is BIRTH)
            return Reading(run, parts, kind if overruled else cue.kind, True, short)
        if kind := self._repeated(run) or likely_kind(run):
            return Reading(run, parts, kind, cued=run.formal)
        if run.quantity or run.figure or not (run.dictated or ends_line(line, run)):
            return None
        return Reading(run, parts, None, bare=not self._amount_asked and _is_bare_group(line, run))

    def _repeated(self, run: Run) -> Kind | None:
        coincidence = run.quantity or (run.ordinary and len(run.digits) < 7)
        return None if coincidence else self._known.get(run.digits)

    def _remember(self, digits: str, kind: Kind) -> None:
        digits = digits[-20:]
        for start in range(len(digits) - 3):
            for end in range(start + 4, len(digits) + 1):
                if kind in SECRET or digits[start:end] not in self._known:
                    self._known[digits[start:end]] = kind

    def _lapse(self, index: int, line: Line) -> None:
        """Ends the reading once the talk has moved on."""
        reading = self.reading
        if reading is None:
            return
        expected = bool(reading.kind) and reading.cued and reading.incomplete
        strays = int(reading.run.dictated)
        if reading.last_line == index:
            goes_on = bool(reading.kind) or is_listening(line.lower[reading.parts[-1][2] :], strays)
        elif strays and len(line.words) == 1:
            goes_on = True
        else:
            goes_on = is_listening(line.lower) or (expected and len(line.words) <= 20)
        if not goes_on or index - reading.last_line >= _QUIET_LINES + expected:
            self.reading = None


def _is_bare_group(line: Line, run: Run) -> bool:
    """Whether `run` has the length of a first group, and no words to say what it counts."""
    if run.singles == len(run.digits) < 3:
        return is_listening(line.lower[: run.start]) and ends_line(line, run)
    if len(run.digits) not in (3, 4) or _YEAR.fullmatch(run.digits):
        return False
    lead = line.before(run.start)
    clause = re.split(r"[,.?!] ", lead)[-1]
    return is_listening(clause) and not _ASKS_AMOUNT.search(lead) and ends_line(line, run)


def _answered(run: Run, line: Line, cues: list[tuple[Cue, bool]]) -> tuple[Cue | None, bool]:
    """The cue that `run` answers, and whether directly. Of several, one of its length is best."""
    fitting = [pair for pair in cues if _fits(run, line, *pair)]
    count = len(run.digits)
    if len(fitting) > 1 and fitting[0][1] == fitting[1][1]:
        fitting.sort(key=lambda pair: FULL_LENGTH.get(pair[0].kind) != count)
    return fitting[0] if fitting else (None, False)


def _fits(run: Run, line: Line, cue: Cue, direct: bool) -> bool:
    count = len(run.digits)
    if not cue.least <= count <= cue.most:
        return False
    if run.quantity:
        return direct and cue.kind in SECRET and count >= 9 and not run.digits.endswith("00")
    if cue.kind is Kind.BIRTH_DATE:
        return direct and (count > 4 or len(run.groups) > 1 or not run.ordinary)
    if run.dictated:
        return direct or not cue.short or cue.kind is not Kind.CARD or count == 3
    if not direct:
        named = (cue.least == 3 and not cue.short) or cue is LAST_FOUR
        closes_clause = line.after(run.end, 1) in ",.?"
        named = named and not _PREPOSITION.search(line.before(run.start, 12))
        return not run.ordinary and count >= (4 if named and closes_clause else 7)
    if cue.least == 3 and count == FULL_LENGTH.get(cue.kind):
        return True
    if cue is LAST_FOUR:
        return not run.ordinary or not re.search(r"\bend", line.before(run.start, 12))
    if cue is EXPIRY or cue.short or not run.ordinary:
        return count >= 5 or cue.short or run.lettered or cue.least == 3 or ends_line(line, run)
    if run.figure:
        return not run.digits.endswith("00") and count >= (5 if cue.least <= 4 else 7)
    return count >= 7 or (cue.least == 3 and ends_line(line, run))


def _starts_another(cue: Cue, reading: Reading) -> bool:
    if cue is LAST_FOUR and reading.incomplete:
        return False
    return cue.short or cue.kind is not reading.kind


def _continues(reading: Reading, index: int, line: Line, run: Run) -> bool:
    """Whether `run` is the next part of `reading`, a correction of it, or a read-back."""
    same_line = reading.last_line == index
    start = reading.parts[-1][2] if same_line else 0
    if run.quantity or run.formal or run.start - start > 80:
        return False
    lead = line.lower[start : run.start]
    adjacent, count = is_listening(lead), len(run.digits)
    alone = adjacent and ends_line(line, run)
    if reading.run.dictated and run.singles == count and not reading.short:
        closes = line.after(run.end, 1) in ".?!"
        unfinished = reading.incomplete or reading.kind is Kind.ACCOUNT
        unfinished |= reading.kind is Kind.CARD and len(reading.run.digits) < 16
        if (run.dictated and is_listening(lead, 1)) or (adjacent and closes and unfinished):
            return True
    if reading.kind is None:
        if same_line and run.dictated and reading.run.dictated and len(lead) < 30:
            return len(reading.run.digits) + count >= 7
        return adjacent and not run.figure and (alone or run.dictated or count >= 4)
    if reading.kind is Kind.PHONE and same_line and _EXTENSION.fullmatch(lead):
        return True
    if reading.echoes(run) and (alone or (count > 2 and (adjacent or not run.ordinary))):
        return True
    if reading.incomplete:
        lettered = reading.kind is Kind.ACCOUNT and same_line and len(lead.strip(" ,-")) <= 2
        fits = run.dictated or (count > 2 and not run.ordinary)
        paused = adjacent and count > 1 and line.after(run.end, 1) in ",."
        return alone or paused or lettered or (adjacent and count > 2) or (fits and reading.cued)
    open_ended = not reading.cued or reading.kind in (Kind.ACCOUNT, Kind.CARD)
    if adjacent and _CORRECTION.search(lead) and count > 1 and not run.ordinary:
        return True
    if reading.short or reading.run.formal or not open_ended:
        return adjacent and run.dictated and count < 7
    return adjacent and (run.dictated or (alone and count > 1 and not run.ordinary))
