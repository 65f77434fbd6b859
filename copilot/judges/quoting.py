"""From a score for each word to the clause that is quoted."""

import re
from collections.abc import Sequence

_MOST_WORDS = 20
_WORD_COST = 0.5
"""In logits. A quote is glanced at, so a word must earn its place."""
_LEAST_WORDS = 2
_LEAST_KEPT = 7
_REACH = 4
"""A quote grows by up to this many words to begin and end where the speaker paused.

Failing that, it ends at an earlier pause that leaves it more than _LEAST_KEPT words.
"""


def best_clause(text: str, logits: Sequence[float]) -> tuple[int, int]:
    """Where in `text` the run of words with the highest total begins and ends."""
    spans = [match.span() for match in re.finditer(r"\S+", text)][: len(logits)]
    least = min(_LEAST_WORDS, len(spans))
    _, first, last = max(
        (sum(logits[first:last]) - _WORD_COST * (last - first), first, last)
        for first in range(len(spans))
        for last in range(first + least, min(first + _MOST_WORDS, len(spans)) + 1)
    )
    pauses = {0, len(spans)} | {
        i + 1 for i, (_, end) in enumerate(spans) if text[end - 1] in ",.?!;:"
    }
    first = next((i for i in range(first, first - _REACH - 1, -1) if i in pauses), first)
    longer, shorter = range(last, last + _REACH + 1), range(last, first + _LEAST_KEPT, -1)
    last = next((i for i in (*longer, *shorter) if i in pauses), last)
    return spans[first][0], spans[last - 1][1]
