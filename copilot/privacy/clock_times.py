"""Times of day, which sound like the groups of a number and are never masked."""

import re

from copilot.privacy.line import Line

_DAY = r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow|today|tonight)"
_CLOCK = re.compile(r"(?:1[0-2]|[1-9])[0-5][05]")
_BEFORE = re.compile(rf"\b(?:at|by|around|until|till|before|after|{_DAY},?) $")
_AFTER = re.compile(rf",? (?:on )?{_DAY}\b| (?:in the (?:morning|afternoon|evening)|\w+ time)\b")


def says_a_time(line: Line, start: int, end: int, digits: str) -> bool:
    return bool(
        _CLOCK.fullmatch(digits)
        and (_BEFORE.search(line.before(start, 12)) or _AFTER.match(line.lower, end))
    )
