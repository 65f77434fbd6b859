"""Finding a judge's quote in the transcript."""

from collections.abc import Iterable, Iterator
from itertools import islice

from copilot.call.events import Turn
from copilot.call.progress import Evidence
from copilot.call.transcript import WORD, Transcript, words

MOST_WORDS = 40


def find_quote(transcript: Transcript, quote: str, turns: Iterable[Turn]) -> Evidence | None:
    """The quote's words as they stand in the first of `turns` that holds them.

    Case and punctuation may differ; words may not. Of a quote that runs across a speaker's
    consecutive turns, the turn that holds most of it keeps its part.
    """
    wanted = words(quote)
    if not wanted:
        return None
    for turn in turns:
        paragraph = transcript.paragraphs[transcript.paragraph_of[turn.index]].turns
        near = [other for other in paragraph if abs(other.index - turn.index) <= 2]
        said = [
            (other, match)
            for other in (near if turn in near else [turn])
            for match in WORD.finditer(other.text)
        ]
        spoken = [match[0].lower().replace("’", "'") for _, match in said]
        for first in _places(wanted, spoken):
            run = said[first : first + len(wanted)]
            owners = [other for other, _ in run]
            if max(reversed(owners), key=owners.count) == turn:
                own = [match for other, match in run if other == turn]
                return Evidence(turn.index, _sized(turn.text, own[0].start(), own[-1].end()))
    return None


def _places(wanted: list[str], spoken: list[str]) -> Iterator[int]:
    for first, word in enumerate(spoken):
        if word == wanted[0] and spoken[first : first + len(wanted)] == wanted:
            yield first


def _sized(text: str, start: int, end: int) -> str:
    """text[start:end] with the signs of its amounts, at 2 to 40 words where the text has them."""
    start -= text[start - 1 : start] in ("$", "£", "€")
    end += text[end : end + 1] == "%"
    if len(text[start:end].split()) < 2:
        # The neighbour before carries more meaning ("about forty") than the one after.
        start, end = text.rfind(" ", 0, start) + 1, (text + " ").find(" ", end)
        if before := text[:start].split():
            start = text.rfind(before[-1], 0, start)
        elif after := text[end:].split():
            end = text.find(after[0], end) + len(after[0])
    kept = start
    for word in islice(text[start:end].split(), MOST_WORDS):
        kept = text.find(word, kept) + len(word)
    return text[start:kept]
