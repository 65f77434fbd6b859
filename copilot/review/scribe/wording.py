"""Turning speech into written lines, with no change of meaning."""

import re
from datetime import date

from copilot.call.template import Side
from copilot.review.scribe.phrases import plain

_FILLER = re.compile(
    r"(?:,? \b(?:u[hm]+|erm?)\b,?|, (?:you know|like|I mean|sort of|yeah),)(?= )", re.I
)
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
    r",?(?<!for) (?:(?:probably|by|on|before|later|first thing|this|next"
    r"|(?:the )?end of(?: the)?(?: day)?) )*"
    rf"(?:{_DAY}|tonight|this (?:morning|afternoon|evening)|end of (?:the )?(?:day|week)"
    r"|in the morning|(?:right )?after (?:this call|the call|this$|we hang up)|within the hour"
    r"|(?:with)?in (?:the next )?\w+ (?:business |working )?(?:minutes|hours?|days))"
    r"(?!['\w])(?: at the latest)?",
    re.I,
)
_ASIDE = re.compile(
    r",? (?:so (?:that|you|I|we|it|he|she|they|there)|because|since you|if (?:you like|that"
    r"|it helps))"
    r"\b.*|,? and (?:on \w+ |then )?(?:we|I|you)\b.*"
    r"|, (?:and )?(?:I|you|we|it|that|he|she|they|there|which|but|then|just|no|okay|please)\b.*"
    r"|,? (?:as well|too|(?<!by )(?<!before )then|anyway|though|for sure)$|, (?-i:[A-Z][a-z]+)$",
    re.I,
)
_FIRST_PERSON = ("I", "we", "me", "us", "my", "our", "mine", "ours", "myself", "ourselves")
_TO_READER = (
    "you",
    "you",
    "you",
    "you",
    "your",
    "your",
    "yours",
    "yours",
    "yourself",
    "yourselves",
)
_TO_OTHERS = ("they", "they", "them", "them", "their", "their", "theirs", "theirs")
_PRONOUN = re.compile(
    rf"\b(?!(?-i:US))({'|'.join(_FIRST_PERSON)}|you|your|yours)(?![\w-])('m| am\b| was\b| wasn't)?",
    re.I,
)
_PLURAL_VERBS = {"'m": "'re", " am": " are", " was": " were", " wasn't": " weren't"}
_AS_SUBJECT = re.compile(
    r"'| (?:can|could|will|need|want|sent|asked|mentioned|said|have|like|are)\b"
)
_LOOSE_END = re.compile(r"(?:[\s,;:.]|\b(?:and|but|so|because|the|a|yeah)\b)+$")


def tidy(speech: str) -> str:
    text = _STUTTER.sub(r"\1", _FILLER.sub("", plain(speech)))
    return _LOOSE_END.sub("", _RUN_UP.sub("", text.strip()))


def capital(text: str) -> str:
    return re.sub(r"^.|(?<=\w{3}[.!?] )[a-z]", lambda letter: letter[0].upper(), text)


def as_task(action: str, is_dated: bool) -> str:
    """Without asides, and without a "tomorrow" that would soon be wrong."""
    text = _ASIDE.sub("", tidy(action))
    return capital(_ASIDE.sub("", _WHEN.sub("", text)) if is_dated else text)


def turned_round(text: str) -> str:
    """Their words as you would say them back: "send you our list" is "send me your list"."""
    return _with_pronouns(text, _TO_READER, ("I", "me", "my", "mine"))


def for_the_record(task: str, owner: Side) -> str:
    """As a colleague would read it: "Send you your quote" is "Send their quote"."""
    task = re.sub(
        r"^(?!Give)(\w+) you(?: both| guys| all)? (?=(?:an?|the|some|our|my|your|those|two"
        r"|three)\b)",
        r"\1 ",
        task,
    )
    if owner == "you":
        return _with_pronouns(task, (), ("they", "them", "their", "theirs"))
    return _with_pronouns(task, _TO_OTHERS, ("we", "us", "our", "ours"))


def _with_pronouns(text: str, first: tuple[str, ...], second: tuple[str, str, str, str]) -> str:
    """`first` stands for _FIRST_PERSON; `second` for "you" as subject and object, and so on."""
    swaps = dict(zip(map(str.lower, _FIRST_PERSON), first, strict=False))

    def swap(match: re.Match[str]) -> str:
        word, verb = match[1].lower(), match[2] or ""
        if word in swaps:
            return swaps[word] + _PLURAL_VERBS.get(verb.lower(), "")
        if word == "you":
            return second[0 if _AS_SUBJECT.match(text, match.end()) else 1] + verb
        return {"your": second[2], "yours": second[3]}.get(word, match[1]) + verb

    return re.sub(r"\bI('re| are)\b", "I'm", _PRONOUN.sub(swap, text))


def day(when: date) -> str:
    return f"{when:%A}, {when:%B} {when.day}"


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def section(title: str, lines: list[str]) -> str:
    return "\n".join([title, *(f"- {line}" for line in lines)]) if lines else ""
