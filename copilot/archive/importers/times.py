"""Times within a call and the call's date, as meeting tools write them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone

from copilot.archive.importers.script import Line

TIME = r"\d{1,3}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,6})?"
_WORDS_A_SECOND = 2.5
_SLOWEST = 2
"""Speech is taken to be at most this many times slower than that; the rest is silence."""

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY, _YEAR = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?", r"(?P<year>(?:19|20)\d\d)"
_CLOCK = (
    r"(?:(?:T|,? (?:at |- )?)(?P<hour>\d{1,2})[:._](?P<minute>\d\d)(?:[:.](?P<second>\d\d))?"
    r"(?:\.\d+)? ?(?P<half>[ap]m\b)? ?"
    r"(?P<zone>(?:GMT|UTC|Z\b|(?=[+-]\d\d:\d\d))(?:(?P<east>[+-]\d\d?)(?::?(?P<part>\d\d))?)?)?)?"
)
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<zone>GMT){_YEAR}(?P<month>\d\d)(?P<day>\d\d)-(?P<hour>\d\d)(?P<minute>\d\d)",
        rf"(?<!\d){_YEAR}[-/_](?P<month>\d\d)[-/_](?P<day>\d\d){_CLOCK}",
        rf"\b{_MONTH} {_DAY},? {_YEAR}{_CLOCK}",
        rf"\b{_DAY} {_MONTH},? {_YEAR}{_CLOCK}",
    )
]


def seconds(time: str, unpadded: bool = False) -> float:
    """Where Teams leaves out leading zeros, `2.90` is 2 seconds and 90 milliseconds."""
    whole, _, part = time.replace(",", ".").partition(".")
    total = sum(int(field) * 60.0**place for place, field in enumerate(whole.split(":")[::-1]))
    return total + float(f"0.{part.zfill(3) if unpadded else part}0")


def date_in(texts: Iterable[str]) -> datetime | None:
    """The first unambiguous date. With no zone it is local; with no time, noon."""
    for text in texts:
        for pattern in _DATES:
            if found := pattern.search(" ".join(text[:300].split())):
                with suppress(ValueError, OverflowError, OSError):
                    return _date({key: value for key, value in found.groupdict().items() if value})
    return None


def _date(parts: dict[str, str]) -> datetime:
    month = parts["month"].lower()
    hour, zone = int(parts.get("hour", 12)), None
    if "half" in parts:
        hour = hour % 12 + 12 * (parts["half"].lower() == "pm")
    if "zone" in parts:
        east = parts.get("east", "+0")
        minutes = int(east[0] + parts.get("part", "0"))
        zone = timezone(timedelta(hours=int(east), minutes=minutes))
    day = int(parts["year"]), int(month) if month.isdigit() else _MONTHS.index(month) + 1
    clock = hour, int(parts.get("minute", 0)), int(parts.get("second", 0))
    date = datetime(*day, int(parts["day"]), *clock, tzinfo=zone)
    return date if zone else date.astimezone()


def timed(lines: list[Line]) -> Iterator[Line]:
    """In order of time. A start or an end that the file omits follows from the words."""
    runs: list[list[Line]] = []
    for line in lines:
        if line.start is not None or not runs:
            runs.append([])
        runs[-1].append(line)
    runs.sort(key=lambda run: run[0].start or 0)
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        at = run[0].start or 0.0
        lengths = [max(len(line.text.split()) / _WORDS_A_SECOND, 0.5) for line in run]
        room = (following[0].start or 0) - at if following else 0
        stretch = min(room / sum(lengths), _SLOWEST) if room else 1
        for line, length in zip(run, lengths, strict=True):
            end = at + length * stretch if line.end is None else line.end
            yield replace(line, start=at, end=end)
            at = end
