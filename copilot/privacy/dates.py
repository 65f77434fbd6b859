"""Birth dates and a card's expiry. Any other date is left alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from copilot.privacy.line import Line, either, word_set
from copilot.privacy.number_words import DIGITS, ONES, TEENS, TENS, UNIT_AHEAD
from copilot.privacy.runs import digits_in

_MONTHS = """
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
"""
_ORDINALS = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
"""
_DAY_OF = {word: day for day, word in enumerate(_ORDINALS.split(), 1)} | {"thirtieth": 30}
_MONTH_WORDS = word_set(_MONTHS)
_MONTH = rf"{either(_MONTHS)}\b"
_DAY = (
    rf"(?:(?:(?:twenty|thirty)[ -])?(?:{either(' '.join(_DAY_OF))}|{ONES})|{TEENS}|twenty|thirty"
    r"|[0-3]?\d(?:st|nd|rd|th)?)\b"
)
_PAIR = rf"(?:{TENS}(?:[ -]{ONES})?|{TEENS}|(?:oh|o|zero)[ -]{ONES}|\d\d)"
_YEAR = (
    rf"(?:(?:19|20)\d\d|(?:nineteen|twenty|19),?[ -](?:u[hm],? )?(?:hundred (?:and )?)?{_PAIR}"
    rf"|two thousand(?: (?:and )?(?:{_PAIR}|{ONES}))?|one nine {ONES} {ONES}|'?{_PAIR}"
    rf"|{ONES} {ONES}(?! {ONES}))\b(?![:-]\d)"
)
_GAP = r"[,.]{0,3}[ /-](?:u[hm],? )?"
_THEN_YEAR = rf"(?:{_GAP}(?:of |in )?(?P<year>{_YEAR}))"
_FORMS = [
    re.compile(rf"\b(?:the )?(?P<day>{_DAY})[ -](?:of )?(?P<month>{_MONTH}){_THEN_YEAR}?"),
    re.compile(rf"\b(?P<month>{_MONTH}){_GAP}(?:the )?(?P<day>{_DAY}){_THEN_YEAR}?"),
    re.compile(rf"\b(?P<month>{_MONTH}){_THEN_YEAR},? (?:on )?the (?P<day>{_DAY})"),
]
_BY_ORDINALS = re.compile(rf"\b(?:the )?(?P<day>{_DAY}) of the (?P<month>{_DAY}){_THEN_YEAR}")
_IN_FIGURES = [
    re.compile(rf"(?<![\w/.-]){form}(?![/.-]?\d)")
    for form in (
        r"(?P<month>[0-3]?\d)([/.-])(?P<day>[0-3]?\d)\2(?P<year>(?:19|20)?\d\d)",
        r"(?P<year>(?:19|20)\d\d)([/.-])(?P<month>[01]?\d)\2(?P<day>[0-3]?\d)",
    )
]
_THREE_FIGURES = re.compile(r"\d[/.-]\d\d?[/.-]\d")
_EVENT = re.compile(
    r"\b(?:since|until|founded|started|opened|bought|built|married|joined|hired|moved|closed|signed"
    r"|incorporated|established|dated|died|launched|retired|happened|anniversary)\b"
)
MONTH_AND_YEAR = re.compile(rf"\b{_MONTH}(?:{_GAP}(?:of )?{_YEAR})?")
DATE_PART = rf"(?:{_MONTH}|{_YEAR}|(?:the )?{_DAY})"
YEAR = re.compile(rf"(?<![\w']){_YEAR}")


class Date(NamedTuple):
    start: int
    end: int
    day: tuple[str, int]
    """The month's first letters or digits, and the day of the month."""
    year: str

    @property
    def long_past(self) -> bool:
        """Too long ago to be a meeting or a deadline."""
        return bool(re.fullmatch(r"19\d\d|(?:20)?[01]\d|[3-9]\d", self.year))


def find_dates(line: Line) -> list[Date]:
    forms = [] if line.words.isdisjoint(_MONTH_WORDS) else _FORMS
    if _THREE_FIGURES.search(line.lower):
        forms = forms + _IN_FIGURES
    if " of the " in line.lower:
        forms = [*forms, _BY_ORDINALS]
    found = [date for form in forms for date in _dates(line, form)]
    dates: list[Date] = []
    for date in sorted(found):
        if not dates or date.start >= dates[-1].end:
            dates.append(date)
        elif date.year and date.end > dates[-1].end and not dates[-1].year:
            dates[-1] = date
    return dates


def is_a_lifetime_ago(line: Line, date: Date) -> bool:
    """A full date, decades back, that is not said to be the date of something else."""
    old = re.fullmatch(r"19[2-9]\d|200\d|[4-9]\d", date.year)
    return bool(old) and not _EVENT.search(line.before(date.start))


def _dates(line: Line, form: re.Pattern[str]) -> Iterator[Date]:
    for found in form.finditer(line.lower):
        end, year = found.end(), digits_in(found["year"] or "")
        if year and UNIT_AHEAD.match(line.lower, end):
            end, year = max(found.end("day"), found.end("month")), ""
        words = re.findall(r"\d+|[a-z]{3,}", found["day"])
        day = sum(_DAY_OF.get(word) or int(DIGITS.get(word, word)) for word in words)
        yield Date(found.start(), end, (found["month"][:3].lstrip("0"), day), year)
