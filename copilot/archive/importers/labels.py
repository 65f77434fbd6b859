"""Telling a speaker's name before a colon from words that only happen to have one."""

import re
from collections import Counter

_LABEL = re.compile(r"([^:?!“”\"]{1,80}?) ?[:：](?:\s+|$|(?=[^\W\d]))")  # noqa: RUF001
_PARTICLES = {"al", "bin", "da", "de", "del", "den", "der", "di", "dos", "du", "la", "van", "von"}
_HEADING = re.compile(
    r"date|time|title|subject|topic|duration|location|attendees|participants|speakers|present"
    r"|agenda|goal|summary|account|company|source|language|notes?"
    r"|.*\b(?:call|meeting|transcript|recording|recorded|exported|generated|report)\b.*",
    re.IGNORECASE,
)
_MOST_WORDS = 6


def looks_like_name(label: str) -> bool:
    words = re.sub(r"\(.*\)", "", label).split()
    lower = [word for word in words if word.islower() and word not in _PARTICLES]
    return 0 < len(words) <= _MOST_WORDS and not lower and not re.search(r"[?!]|\w{4}\. ", label)


def _may_speak_once(label: str) -> bool:
    is_prose = len(label.split()) > 1 and label.split()[-1].islower() and not looks_like_name(label)
    return not is_prose and not _HEADING.fullmatch(label)


def split_labels(texts: list[str]) -> list[tuple[str | None, str]]:
    """Each text as its speaker, if it names one, and its words."""
    found = [_LABEL.match(text) for text in texts]
    counts = Counter(match[1] for match in found if match)
    names = {
        label: count
        for label, count in counts.items()
        if len(label.split()) <= _MOST_WORDS and (count > 1 or _may_speak_once(label))
    }
    said = sum(map(bool, texts)) - (counts.total() - sum(names.values()))
    if sum(names.values()) < said:
        # Some lines have no label, so a colon alone proves nothing.
        names = {
            label: count
            for label, count in names.items()
            if looks_like_name(label) or count > 2 or (count == 2 and len(label.split()) < 3)
        }
    if sum(names.values()) < said / 3 and sum(count > 1 for count in names.values()) < 2:
        names = {}
    return [
        (match[1], text[match.end() :]) if match and match[1] in names else (None, text)
        for match, text in zip(found, texts, strict=True)
    ]
