"""Finds every kind of detail in each line, in the light of the lines before it."""

from collections import ChainMap

from copilot.privacy import cues
from copilot.privacy.addresses import Addresses, find_rest, find_street_alone
from copilot.privacy.asking import Asking
from copilot.privacy.corrections import CORRECTABLE, find_corrections
from copilot.privacy.cues import leads_straight_to
from copilot.privacy.dates import MONTH_AND_YEAR, YEAR, Date, find_dates, is_a_lifetime_ago
from copilot.privacy.emails import find_emails, find_first_half, is_dotted_name
from copilot.privacy.kinds import SECRET, Kind, Span, merged
from copilot.privacy.line import Line
from copilot.privacy.numbers import Numbers
from copilot.privacy.reading import Reading, is_listening
from copilot.privacy.runs import digits_in
from copilot.privacy.shapes import FULL_LENGTH
from copilot.privacy.split_emails import SplitEmails
from copilot.privacy.streak import Part, Streak

_SEQUEL_LINES = 2
"""The rest of an address or a date follows at once, or after one "mm-hm"."""


class Finder:
    def __init__(self) -> None:
        self._index = -1
        self._asking = Asking()
        self._numbers = Numbers()
        self._addresses = Addresses()
        self._birthdays: ChainMap[tuple[str, int], str] = ChainMap()
        self._last_seen: dict[Kind, int] = {}
        self._year_due = -1
        self._split_emails = SplitEmails()
        self._just_given: Kind | None = None
        self.streak = Streak()

    def copy(self) -> "Finder":
        """A finder to try a line on, which leaves this one as it is."""
        other = Finder()
        other._index, other._year_due = self._index, self._year_due
        other._asking, other._numbers = self._asking.copy(), self._numbers.copy()
        other._addresses, other._birthdays = self._addresses.copy(), self._birthdays.new_child()
        other._last_seen = dict(self._last_seen)
        other._split_emails, other._just_given = self._split_emails, self._just_given
        other.streak = self.streak
        return other

    @property
    def reading(self) -> Reading | None:
        return self._numbers.reading

    def find(self, text: str) -> list[tuple[int, Span]]:
        """The next line's details, and any that it reveals in earlier lines, by line number."""
        self._index += 1
        line, asking = Line(text), self._asking
        asking.begin(line)
        email_cued = asking.anywhere(cues.EMAIL)
        parts = self._split_emails.find(self._index, line, email_cued)
        spans = find_emails(line, asking.earlier(cues.EMAIL), self._recent(Kind.EMAIL))
        line.take(rest := [span for index, span in parts if index == self._index])
        spans = merged(spans + rest)
        half = find_first_half(line) if not spans and self._awaits_email(line) else []
        spans += half + self._dates(line) + self._expiry(line)
        split = [] if spans else self._split_address(line)
        spans += self._addresses.find(line, asking.anywhere(cues.STREET))
        street = find_street_alone(line) if asking.earlier(cues.STREET) else []
        spans += street
        if self._recent(Kind.ADDRESS, _SEQUEL_LINES + 1):
            spans += find_rest(line, asking.earlier(cues.TOWN))
        spans += find_corrections(line, self._just_given)
        self.streak, garbled = self.streak.read(self._index, line)
        numbers = self._numbers.find(self._index, line, asking)
        asking.finish()
        if street:
            asking.keep_open(cues.HOUSE_NUMBER)
        if half:
            asking.keep_open(cues.EMAIL)
        self._remember(text, line, email_cued)
        return [
            *(part for part in parts if part[0] < self._index),
            *split,
            *((self._index, span) for span in spans),
            *((index, span) for (index, _), span in numbers.items()),
            *self._garbled(garbled, text, line),
        ]

    def _garbled(self, parts: list[Part], text: str, line: Line) -> list[tuple[int, Span]]:
        """A garbled streak is a secret, unless it has been read as a whole phone number."""
        kinds = [span.kind for span in line.taken]
        phones = [text[start:end] for start, end, kind in line.taken if kind is Kind.PHONE]
        if any(len(digits_in(phone)) >= FULL_LENGTH[Kind.PHONE] - 1 for phone in phones):
            self.streak = Streak()
            return [] if len({index for index, _, _ in parts}) < 2 else self._secret(parts, kinds)
        reading = self.reading
        if Kind.PHONE in kinds and reading and (reading.cued or not reading.incomplete):
            self.streak = Streak() if reading.cued else self.streak
            if self.streak.length <= len(reading.run.digits) + 1:
                return []
        return self._secret(parts, kinds)

    @staticmethod
    def _secret(parts: list[Part], kinds: list[Kind]) -> list[tuple[int, Span]]:
        kind = next((kind for kind in reversed(kinds) if kind in SECRET), Kind.ACCOUNT)
        return [(index, Span(start, end, kind)) for index, start, end in parts]

    def _remember(self, text: str, line: Line, email_cued: bool) -> None:
        self._last_seen.update((span.kind, self._index) for span in line.taken)
        if line.taken or not is_listening(line.lower):
            last = max(line.taken, default=None)
            closes = last and last.kind in CORRECTABLE and is_listening(line.lower[last.end :])
            self._just_given = last.kind if last and closes else None
        others = [span for span in line.taken if span.kind is not Kind.EMAIL]
        if line.taken:
            line = Line(text)
            line.take(sorted(others))
        self._split_emails = self._split_emails.after(self._index, line, email_cued)

    def _recent(self, kind: Kind, lines: int = _SEQUEL_LINES) -> bool:
        return kind in self._last_seen and self._index - self._last_seen[kind] <= lines

    def _awaits_email(self, line: Line) -> bool:
        if not line.words.isdisjoint(("dot", "underscore")):
            return self._asking.anywhere(cues.EMAIL) or is_dotted_name(line)
        return self._asking.earlier(cues.EMAIL) and len(line.words) <= 12

    def _dates(self, line: Line) -> list[Span]:
        spans: list[Span] = []
        for date in find_dates(line):
            if self._is_birth_date(line, date, follows_one=bool(spans)):
                spans.append(Span(date.start, date.end, Kind.BIRTH_DATE))
                self._birthdays[date.day] = date.year or self._birthdays.get(date.day, "")
                self._year_due = -1 if date.year else self._index + _SEQUEL_LINES
        year = YEAR.search(line.lower) if not spans and self._index <= self._year_due else None
        if (
            year
            and leads_straight_to(line, 0, year.start())
            and is_listening(line.after(year.end()))
        ):
            spans.append(Span(*year.span(), Kind.BIRTH_DATE))
        line.take(spans)
        return spans

    def _is_birth_date(self, line: Line, date: Date, follows_one: bool) -> bool:
        known = self._birthdays.get(date.day)
        just_given = follows_one or self._recent(Kind.BIRTH_DATE)
        if known is not None and (known[-2:] == date.year[-2:] != "" or just_given):
            return True
        asked = [
            direct
            for cue, direct in self._asking.at(date.start, date.end)
            if cue.kind is Kind.BIRTH_DATE
        ]
        if any(asked) or (date.long_past and (asked or just_given)):
            return True
        return is_a_lifetime_ago(line, date)

    def _expiry(self, line: Line) -> list[Span]:
        if not self._asking.anywhere(cues.EXPIRY):
            return []
        spans = [
            Span(*found.span(), Kind.CARD)
            for found in MONTH_AND_YEAR.finditer(line.lower)
            if found[0] != "may" and (cues.EXPIRY, True) in self._asking.at(*found.span())
        ]
        line.take(spans)
        return spans

    def _split_address(self, line: Line) -> list[tuple[int, Span]]:
        """When the line opens with a street, that street and the number that was left hanging."""
        reading = self.reading
        if not reading or reading.kind or not self._asking.earlier(cues.STREET):
            return []
        street = find_street_alone(line)
        if not street:
            return []
        self._numbers.reading = None
        parts = [(index, Span(start, end, Kind.ADDRESS)) for index, start, end in reading.parts]
        return [*parts, (self._index, street[0])]
