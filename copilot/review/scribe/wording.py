"""Turning speech into written lines, with no change of meaning."""

import re
from datetime import date

from copilot.review.scribe.phrases import plain

_FILLER = re.compile(r"(?:,? \b(?:u[hm]+|erm?)\b,?|, (?:you know|like|I mean|sort of),)(?= )", re.I)
_STUTTER = re.compile(r"\b(I|we|the|a|it's|it|and|to|we're|I'm)(?:,? \1\b(?!'))+", re.I)
_RUN_UP = re.compile(
    r"^(?:(?:and|so|but|well|oh|u[hm]+|okay|yeah|yes|honestly|basically|actually|because|plus|then"
    r"|I mean|anyway|also)\b[,.]? |(?:look|right|sure|no|sorry|like|you know), )+",
    re.I,
)
_DAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: the [\w-]+(?:th|st|nd|rd))?|tomorrow|today)"
    r"(?: (?:morning|afternoon|evening|night|lunchtime|noon))?"
)
_WHEN = re.compile(
    rf",? (?:(?:by|on|before|later|first thing|this|next|(?:the )?end of(?: the)?(?: day)?) )*"
    rf"(?:{_DAY}|tonight|this (?:morning|afternoon|evening)|end of (?:the )?(?:day|week)"
    r"|in the morning|(?:right )?after (?:this call|the call|this$|we hang up)|within the hour)"
    r"(?!['\w])(?: at the latest)?",
    re.I,
)
_ASIDE = re.compile(
    r",? (?:so (?:that|you|I|we|it|he|she|they|there)|because|since you|if (?:you like|that|it helps))"
    r"\b.*|, (?:and )?(?:I|you|we|it|that|he|she|they|there|which|but|then|just|no|okay|please)\b.*"
    r"|,? (?:as well|too|then|anyway|though|for sure)$|, (?-i:[A-Z][a-z]+)$",
    re.I,
)
_TO_READER = {
    **{"i am": "you are", "i was": "you were", "i wasn't": "you weren't", "i'm": "you're"},
    **dict.fromkeys(("i", "we", "me", "us"), "you"),
    **dict.fromkeys(("my", "our"), "your"),
    **dict.fromkeys(("mine", "ours"), "yours"),
    **{f"{who}'{rest}": f"you'{rest}" for who in ("i", "we") for rest in ("ve", "ll", "d", "re")},
    **{"myself": "yourself", "ourselves": "yourselves"},
}
_TO_WRITER = {"you": "me", "your": "my", "yours": "mine"}


def tidy(speech: str) -> str:
    text = _STUTTER.sub(r"\1", _FILLER.sub("", plain(speech)))
    return _RUN_UP.sub("", text.strip()).strip(" ,;:.")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def as_task(action: str, is_dated: bool) -> str:
    """Without asides, and without a "tomorrow" that would soon be wrong."""
    text = _ASIDE.sub("", tidy(action))
    return capital(_ASIDE.sub("", _WHEN.sub("", text)) if is_dated else text)


def turned_round(text: str) -> str:
    """Their words as you would say them back: "send you our list" is "send me your list"."""
    swaps = _TO_READER | _TO_WRITER

    def swap(match: re.Match[str]) -> str:
        return match[0] if match[0] == "US" else swaps.get(match[0].lower(), match[0])

    text = re.sub(
        r"\b(I (?:am|wasn't|was)\b|[\w'-]+)",
        swap,
        re.sub(r"\byou(?= (?:can|need|want|sent|asked|mentioned)\b)", "\0", text),
    )
    return text.replace("\0", "I")


def day(when: date) -> str:
    return f"{when:%A}, {when:%B} {when.day}"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def section(title: str, lines: list[str]) -> str:
    return "\n".join([title, *(f"- {line}" for line in lines)]) if lines else ""
