"""Spoken days, resolved from the day of the call."""

import re
from calendar import monthrange
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from copilot.review.spoken import plain

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept(?:ember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})s?"
_WEEKDAY_PART = rf"{_WEEKDAY}(?: morning| afternoon| evening)?,? "
_ON_WEEKDAY = rf"(?:{_WEEKDAY_PART})?"
_COUNT = r"(?P<count>a|an|\d{1,3})"
NO_NOUN = (
    r"(?=$|[,.?!;]|'s\b| (?:at|is|it|in|on|or|and|but|so|then|if|to|for|from|with|by|as|i|we|you"
    r"|that|which|when|would|will|works?|suits?|sounds|looks|should|could|instead|please|okay|ok"
    r"|yes|yeah|sharp|around|about|after|before|say|either|though|does|doesn't|won't|isn't|next"
    r"|this|good|fine|great|perfect|let's|all|alright)\b)"
)
"""What follows a number that counts nothing: "the third at ten", but not "the third floor"."""
_WEEK = timedelta(weeks=1)
_Date = date


@dataclass(frozen=True)
class Day:
    start: int
    end: int
    """Where it is in the plain text."""
    date: _Date | None
    """None when the words name no one day."""
    bare: bool = False
    """Only a weekday, whose week the conversation may have set."""
    week: _Date | None = None
    """The Monday of a week that was named."""


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _coming(found: re.Match[str], today: date) -> date:
    return today + timedelta(days=(WEEKDAYS.index(found["weekday"]) - today.weekday() - 1) % 7 + 1)


def _in_week(found: re.Match[str], today: date, weeks: int) -> date:
    return monday_of(today) + timedelta(weeks=weeks, days=WEEKDAYS.index(found["weekday"]))


def _count(found: re.Match[str]) -> int:
    return int(found["count"]) if found["count"].isdigit() else 1


def _month_after(today: date, months: int) -> date:
    year, month = divmod(today.year * 12 + today.month - 1 + months, 12)
    return date(year, month + 1, 1)


def _numbered(found: re.Match[str], today: date) -> date | None:
    """None for a date that does not exist, or that is not the weekday said with it."""
    parts, number = found.groupdict(), int(found["number"])
    months = [_month_after(today, n) for n in range(13 if parts.get("month") else 3)]
    if name := parts.get("month"):
        months = [each for each in months if _MONTHS[each.month - 1] == name[:3]]
    elif parts.get("next"):
        months = months[1:]
    days = (m.replace(day=number) for m in months if 0 < number <= monthrange(m.year, m.month)[1])
    ahead = [day for day in days if day >= today]
    if found["weekday"]:
        ahead = [day for day in ahead[:2] if WEEKDAYS[day.weekday()] == found["weekday"]]
    return ahead[0] if ahead else None


def _weeks_from(found: re.Match[str], today: date) -> date:
    base = _coming(found, today) if found["weekday"] else today
    return base + timedelta(weeks=_count(found), days=found[0].endswith("tomorrow"))


def _in_days(found: re.Match[str], today: date) -> date:
    if found["unit"] == "hour":
        return today + timedelta(days=_count(found) // 24)
    if not found["working"]:
        return today + timedelta(days=_count(found) * (7 if found["unit"] == "week" else 1))
    for _ in range(_count(found)):
        today += timedelta(days={4: 3, 5: 2}.get(today.weekday(), 1))
    return today


def _end_of_week(found: re.Match[str], today: date) -> date:
    friday = monday_of(today) + timedelta(days=4)
    return friday + _WEEK if "next" in found[0] or friday < today else friday


def _end_of_month(found: re.Match[str], today: date) -> date:
    name = (found["month"] or "")[:3]
    months = (_MONTHS.index(name) + 1 - today.month) % 12 if name else int("next" in found[0])
    return _month_after(today, months + 1) - timedelta(days=1)


_Resolve = Callable[[re.Match[str], date], date | None]
_NUMBER = r"(?P<number>\d\d?)"
_FORMS: list[tuple[str, _Resolve]] = [
    (rf"(?:last|this past|every|since) {_WEEKDAY}", lambda *_: None),
    (rf"{_ON_WEEKDAY}(?:the )?{_NUMBER}(?:th(?: of)?|(?! may)) (?P<month>{_MONTH})", _numbered),
    (rf"{_ON_WEEKDAY}(?P<month>{_MONTH}) (?:the )?{_NUMBER}(?:th)?(?!:)", _numbered),
    (rf"{_ON_WEEKDAY}the {_NUMBER}th of (?:(?P<next>next)|this|the) month", _numbered),
    (rf"{_WEEKDAY_PART}(?:the )?{_NUMBER}th", _numbered),
    (rf"{_ON_WEEKDAY}(?:the |(?=\d\dth|\dth at)){_NUMBER}th{NO_NOUN}", _numbered),
    (rf"{_COUNT} weeks? (?:from|on) (?:this )?(?:{_WEEKDAY}|today|tomorrow)", _weeks_from),
    (r"a week today", lambda _, today: today + _WEEK),
    (rf"{_WEEKDAY},? (?:of )?(?:the week )?after next", lambda f, today: _in_week(f, today, 2)),
    (rf"week after next,? (?:on )?(?:the )?{_WEEKDAY}", lambda f, today: _in_week(f, today, 2)),
    (rf"{_WEEKDAY_PART}(?:of )?next week", lambda f, today: _in_week(f, today, 1)),
    (rf"next (?:week,? (?:on )?)?{_WEEKDAY}", lambda f, today: _in_week(f, today, 1)),
    (rf"{_WEEKDAY} (?:week|after(?: that)?(?=$|[,.?]| at))", lambda f, t: _coming(f, t) + _WEEK),
    (rf"following {_WEEKDAY}", lambda f, today: _coming(f, today) + _WEEK),
    (rf"this (?:coming )?{_WEEKDAY}", _coming),
    (rf"{_WEEKDAY},? (?:of )?this week", lambda f, today: _in_week(f, today, 0)),
    (_WEEKDAY, _coming),
    (r"day after tomorrow", lambda _, today: today + timedelta(days=2)),
    (r"tomorrow", lambda _, today: today + timedelta(days=1)),
    (r"today|tonight|this (?:morning|afternoon|evening)", lambda _, today: today),
    (r"(?:this|same) time next week", lambda _, today: today + _WEEK),
]
_DEADLINES: list[tuple[str, _Resolve]] = [
    (r"end of (?:the |this |next )?week|eow|(?:week's|week is) (?:end|out)", _end_of_week),
    (r"before the weekend", _end_of_week),
    (rf"end of (?:(?:the |this |next )?month|(?P<month>{_MONTH}))|month(?:'s)? end", _end_of_month),
    (
        rf"(?:with)?in (?:the next )?{_COUNT} (?P<working>business |working )?"
        r"(?P<unit>day|week|hour)s?",
        _in_days,
    ),
    (
        r"end of (?:the )?(?:day|business|play)|close of (?:business|play)|eod|cob"
        r"|(?:after|off) (?:this|the|our) call|after this(?=$|[,.])|right (?:after this|away|now)"
        r"|(?:as soon as|when|once|after|the minute) we(?:'re| are)? (?:hang up"
        r"|get off|done|finish)"
        r"|straight away|within the hour|before i (?:leave|go home|log off)"
        r"|in (?:the next )?(?:a few|a couple of|\d+|half an) (?:minutes|hour)"
        r"|in (?:a few|a couple(?: of)?) hours|in the next (?:few minutes|hour)",
        lambda _, today: today,
    ),
    (r"in the morning|first thing|overnight", lambda _, today: today + timedelta(days=1)),
]
"""These date a task, but are too loose for a meeting."""
_VAGUE = re.compile(
    r"\b(?:(?:the )?week after(?: next)?|(?:next|this|the following) (?:week|month|quarter|year)"
    r"|in (?:a|\d+|a few|a couple(?: of)?) (?:day|week|month)s?|in the new year|some ?time"
    rf"|later in the (?:week|month)|after the holidays|(?:in|early|mid|late) {_MONTH})\b"
)
_WEEKS_AHEAD = {"this week": 0, "next week": 1, "week after next": 2}


def _matches(forms: list[tuple[str, _Resolve]], text: str, today: date) -> list[Day]:
    """Of forms that overlap, the first listed wins."""
    days: list[Day] = []
    for pattern, resolve in forms:
        for found in re.finditer(rf"\b(?:{pattern})\b", text):
            if _is_free(found, days):
                days.append(Day(*found.span(), resolve(found, today), pattern == _WEEKDAY))
    return days


def _is_free(found: re.Match[str], days: list[Day]) -> bool:
    return all(found.end() <= day.start or day.end <= found.start() for day in days)


def find_days(text: str, today: date) -> list[Day]:
    """Those in `plain` text, in order, with vague ones such as "next week"."""
    days = _matches(_FORMS, text, today)
    for found in _VAGUE.finditer(text):
        if _is_free(found, days):
            weeks = _WEEKS_AHEAD.get(found[0].removeprefix("the "))
            week = None if weeks is None else monday_of(today) + weeks * _WEEK
            days.append(Day(*found.span(), None, week=week))
    return sorted(days, key=lambda day: day.start)


def due_date(text: str, began: datetime) -> date | None:
    """When the task in `text` is due. None when no one day was said, as in "next week"."""
    text, today = plain(text), began.date()
    days = [day for day in find_days(text, today) if day.date]
    if not days:
        days = _matches(_DEADLINES, text, today)
        return days[0].date if days else None
    # In "the deck for Tuesday's demo by Friday", the deadline is Friday.
    return min(days, key=lambda day: _rank(day, text)).date


def _rank(day: Day, text: str) -> int:
    before = text[: day.start]
    if re.search(r"\b(?:by|no later than|make (?:it|that)) (?:\w+ ){0,4}$", before):
        return 0
    is_aside = re.search(r"\b(?:for|about|from|before|ahead of) $", before)
    return 2 if is_aside or text.startswith("'s", day.end) else 1
