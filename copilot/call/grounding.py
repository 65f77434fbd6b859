"""Whether a suggestion says only what its sources say."""

import re

from text_to_num import alpha2digit

from copilot.call.transcript import words

MASK = re.compile(r"\[[A-Z_]+\]")
_FIGURE = re.compile(r"(\d+(?:\.\d+)?)(k\b)?", re.IGNORECASE)
_NAME = re.compile(r"(?<=[\w,;] )[A-Z][\w&-]+|\b[A-Z]{2,}\b")
_PROMISE = re.compile(
    r"\b(guarante|certif|complian|accredit|award|patent|encrypt|discount|refund|cheape|faste"
    r"|unlimited|free of|for free|no cost|money.back|market.lead|industry.lead|number one|doubl"
    r"|tripl|halv|lawsuit|breach|outage|bankrupt|(?:our|other|most|many) (?:customer|client))",
    re.IGNORECASE,
)


def _figures(text: str) -> set[float]:
    """ "One" and "two" are left as words: "one thing" is no claim."""
    digits = re.sub(r"(?<=\d),(?=\d{3})", "", alpha2digit(text, "en", threshold=2.5))
    return {float(number) * (1000 if k else 1) for number, k in _FIGURE.findall(digits)}


def is_grounded(text: str, sources: str) -> bool:
    """Every figure, name and promise in `text` is in `sources`, and it cites no masked detail."""
    if MASK.search(text):
        return False
    if text in sources:
        return True
    known = set(words(sources))
    names = {word for name in _NAME.findall(text) for word in words(name)}
    return (
        names <= known
        and all(promise.lower() in sources.lower() for promise in _PROMISE.findall(text))
        and (not (figures := _figures(text)) or figures <= _figures(sources))
    )
