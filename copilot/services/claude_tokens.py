"""Estimating tokens on the high side, and cutting text to fit. Claude's tokeniser is not public."""

import string
from bisect import bisect_right
from collections.abc import Sequence

_PLAIN = (string.ascii_letters + " ").encode()
_CUT = " (cut)"


def tokens(text: str) -> int:
    """Three letters to a token, one for each digit or sign, and more for other scripts."""
    data = text.encode(errors="replace")
    plain = len(data) - len(data.translate(None, _PLAIN))
    return plain // 3 + (len(text) - plain) + (len(data) - len(text)) // 2 + 1


def cut(text: str, most_tokens: int) -> str:
    if tokens(text) <= most_tokens:
        return text
    lengths = range(1, 3 * most_tokens)
    return text[: bisect_right(lengths, most_tokens, key=lambda n: tokens(text[:n] + _CUT))] + _CUT


def fit(sections: Sequence[str], most_tokens: int) -> str:
    """The sections, one under another. Only the longest are cut, and those to the same length."""
    sizes = sorted(tokens(section) for section in sections)
    left = most_tokens - len(sizes)
    for place, size in enumerate(sizes):
        share = left // (len(sizes) - place)
        if size > share:
            return "\n".join(cut(section, share) for section in sections)
        left -= size
    return "\n".join(sections)
