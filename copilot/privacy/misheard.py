"""Words that a recogniser writes in place of a digit, or drops in among digits."""

import re

from copilot.privacy.cues import find_mentions
from copilot.privacy.line import CORRECTION, SMALL_WORDS, Line, either
from copilot.privacy.number_words import DIGITS, SOUNDALIKES, UNIT

_ALIKE = either(" ".join(SOUNDALIKES))
_BEHIND = re.compile(rf"(?<![\w'-])(?:{_ALIKE}[,.]?[ -]){{1,3}}$")
_AHEAD = re.compile(rf"(?:,? {_ALIKE}){{1,3}}(?=[,.?!]|$)")
_OPENS_CLAUSE = re.compile(r"(?:^|[,.?!:] |\b(?:is|it's|that's) )$")
_STRAY = re.compile(r"[,.?]?[ -]([a-z][a-z'-]*)[,.?]?[ -]")
_MEANT = re.compile(rf"point|extension|ext|x|{CORRECTION}|{UNIT}")
_WHOLE = (9, 10, 16)
_ONE_SHORT = (8, 15)


def digits_of(text: str) -> str:
    return "".join(SOUNDALIKES[word] for word in re.findall(r"\w+", text))


def before(line: Line, floor: int, start: int, count: int) -> re.Match[str] | None:
    """The misheard words that open a run of `count` single digits at `start`."""
    found = _BEHIND.search(line.lower, max(floor, start - 30), start)
    if not found or count + len(digits_of(found[0])) < (4 if found.start() else 3):
        return None
    opens = _OPENS_CLAUSE.search(line.before(found.start(), 10))
    preposition = found[0] in ("for ", "to ")
    return found if opens or not preposition or count in _ONE_SHORT else None


def after(line: Line, end: int, count: int) -> re.Match[str] | None:
    """The misheard words that close a run of `count` single digits at `end`."""
    return _AHEAD.match(line.lower, end) if count >= 3 else None


def is_whole(count: int) -> bool:
    return count in _WHOLE


def could_be_stray(word: str) -> bool:
    return word.isalpha() and word not in DIGITS and word != "or" and not _has_meaning(word)


def _has_meaning(word: str) -> bool:
    return bool(_MEANT.fullmatch(word) or find_mentions(Line(word)))


def is_stray(gap: str, left: str, right: str) -> bool:
    """Whether `gap` is one meaningless word inside a number, with these digits on either side."""
    found = _STRAY.fullmatch(gap)
    if not found or _has_meaning(found[1]):
        return False
    if len(left + right) < 5 or min(len(left), len(right)) >= 7:
        return False
    if found[1] in SMALL_WORDS and not (gap[0] == gap[-2] == ","):
        return left != "1" and not (is_whole(len(left)) and len(right) == 1)
    return True
