"""Spoken times of day, and lengths of meetings."""

import re
from dataclasses import dataclass
from datetime import time
from typing import Literal

from copilot.review import zones
from copilot.review.dates import NO_NOUN, Day

Half = Literal["am", "pm"]

_DAY = "§"
"""Stands in for the words of a day, so that its number is not read as an hour."""
_TIME = re.compile(
    r"(?<![\w$£€.:/])(?<!\d,)(?:(?P<noon>(?:12 )?noon|midday)"
    r"|(?:(?P<part>half|quarter|5|10|20|25) (?P<way>past|after) |(?P<half>half) "
    r"|(?P<short>quarter|(?<=at )(?:20|25)) (?:to|till|of) )?"
    r"(?P<hour>2[0-3]|[01]?\d)(?:(?:[:. ]|-(?=15|30|45)| oh? (?=\d\b))?"
    r"(?P<minute>[0-5][05]|(?<=:)[0-5]\d|(?<=oh )\d)| (?P<hundred>hundred(?: hours)?))?)"
    r"(?P<oclock> oclock)?(?: (?P<meridiem>[ap]m))?\b(?![%:]|[.,]\d)"
    rf"(?:(?:-| to | till | until )(?P<until>\d\d?(?::\d\d)?)(?: (?P<later>[ap]m))?\b)?"
    rf"(?:(?: in the \w+| sharp| {_DAY}+)?,? (?P<zone>{zones.SPOKEN}))?"
)
_ENDS = re.compile(rf"{NO_NOUN}| {_DAY}| the \b| (?:your|my|our|here)\b")
_LEADS = re.compile(
    rf"(?:^|[,{_DAY}]|\b(?:at|say|about|around|do|make that|it|or|for|from|between|to"
    r"|how's|is|does|would"
    r"|morning|afternoon|evening|yes|yeah|okay|ok|so|then|maybe|like|not|take|got|have|that's|but"
    r"|and|of|than)) ?$"
)
_BOUND = re.compile(r"\b(?:after|before|until|till|past|by) $")
_MORNING = re.compile(r"\b(?:(?<!good )mornings?|breakfast|before (?:work|we open|you open))\b")
_LATE = re.compile(r"\b(?:afternoon|evenings?|tonight|night|dinner|after (?:work|school|[4-7]))\b")
_LENGTH = re.compile(
    r"(?<!in )(?<!within )\b(?:(?P<minutes>\d{1,3}) min(?:ute)?s?|(?P<half>half(?: an)? hour)"
    r"|(?<!half )(?P<hours>an|[1-8]) hours?(?P<more> and a half)?)\b"
    r"(?! (?:ago|late|early|before|after|away|a day|a week|each|every|drive))"
)


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int
    half: Half | None = None
    zone: str = ""
    """As it was said."""
    sure: bool = True
    """False for a number that only its surroundings make a time."""
    start: int = 0
    end: int = 0

    def same_face(self, other: "Clock") -> bool:
        halves_agree = not self.half or not other.half or self.half == other.half
        return (self.hour % 12, self.minute) == (other.hour % 12, other.minute) and halves_agree

    def at(self, hint: Half | None = None, evenings: bool = False) -> time:
        """Without "am" or "pm", in business hours. Seven is early, unless one meets `evenings`."""
        hour = self.hour % 12
        usual: Half = "pm" if hour < 7 + evenings else "am"
        fits = hint and (hour >= 5 if hint == "am" else hour <= 8)
        half = self.half or (hint if fits else usual)
        return time(hour + 12 * (half == "pm"), self.minute)


def half_of_day(text: str) -> Half | None:
    morning, late = _MORNING.search(text), _LATE.search(text)
    return None if bool(morning) == bool(late) else "am" if morning else "pm"


def find_times(text: str, days: list[Day]) -> list[Clock]:
    """Those in `plain` text. "After five" is a bound, not a time."""
    for day in days:
        text = text[: day.start] + _DAY * (day.end - day.start) + text[day.end :]
    clocks = []
    for found in _TIME.finditer(text):
        before = text[: found.start()]
        if found[0] == "1" and re.search(rf"\bthe {_DAY}+ $", before):
            continue
        marks = "noon", "oclock", "meridiem", "zone", "way", "later", "half"
        sure = any(found[mark] for mark in marks)
        loose = _ENDS.match(text, found.end()) and (found["minute"] or _LEADS.search(before))
        if (sure or loose) and not _BOUND.search(before) and (clock := _clock(found, sure, before)):
            clocks.append(clock)
    return clocks


def _clock(found: re.Match[str], sure: bool, before: str) -> Clock | None:
    zone = found["zone"] or ""
    if found["noon"]:
        return Clock(12, 0, "pm", zone, True, *found.span())
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if not hour or (hour > 12 and not (found["minute"] or found["hundred"])):
        return None
    if found["hundred"] and hour <= 12:
        return None
    half: Half | None = None
    if said := found["meridiem"] or ("am" if found["later"] == "am" else None):
        half = "am" if said == "am" else "pm"
    elif hour > 12 or found["hour"].startswith("0"):
        half = "pm" if hour > 12 else "am"
    if part := found["part"] or found["half"] or found["short"]:
        minute = int({"half": "30", "quarter": "15"}.get(part, part))
    if found["short"]:
        hour, minute, half = hour - 1 or 12, 60 - minute, None if hour == 12 else half
    after = found.string[found.end() :]
    if re.match(r" and an? (?:half|quarter|\dth)", after):
        return None
    if part_of_day := re.match(r" (?:in the (morning|afternoon|evening)|at night)", after):
        half, sure = half or ("am" if part_of_day[1] == "morning" else "pm"), True
    sure = sure or before.endswith("at ") or ":" in found[0]
    return Clock(hour, minute, half, zone, sure, *found.span())


def length_minutes(text: str) -> int | None:
    """How long a meeting is to be, from `plain` text."""
    if not (found := _LENGTH.search(text)):
        return None
    if found["minutes"] or found["half"]:
        return int(found["minutes"] or 30) or None
    return 60 * int(found["hours"].replace("an", "1")) + 30 * bool(found["more"])
