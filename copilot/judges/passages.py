"""The pieces of a transcript that the local model reads. Training cuts its calls the same way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from copilot.call.events import Turn
from copilot.call.progress import Evidence
from copilot.call.talk import questions_in
from copilot.call.template import Side
from copilot.call.transcript import Transcript

_MOST_WORDS = 80
_JOINED_WORDS = 50
"""A speaker's earlier sentences are read with the new ones, up to this many words in all."""
_CONTEXT_WORDS = 30
_SENTENCE = re.compile(r"(?:\S+\s+){0,39}?\S*[.?!][”\"]?(?=\s|$)|(?:\S+(?:\s+|$)){1,40}")


@dataclass(frozen=True)
class Piece:
    turn: Turn
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.turn.text[self.start : self.end]


@dataclass(frozen=True)
class Passage:
    """Consecutive sentences by one speaker, and the end of what the other had said."""

    speaker: Side
    pieces: tuple[Piece, ...]
    context: str

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    def placed(self) -> Iterator[tuple[int, Piece]]:
        """Each piece, after what to add to a place in its turn to get the place in `text`."""
        offset = 0
        for piece in self.pieces:
            yield offset - piece.start, piece
            offset += piece.end - piece.start + 1

    def evidence(self, start: int, end: int) -> Evidence:
        """text[start:end], as the words of the turn that holds most of it."""
        parts: dict[Turn, tuple[int, int]] = {}
        for shift, piece in self.placed():
            first, last = max(start - shift, piece.start), min(end - shift, piece.end)
            if first < last:
                parts[piece.turn] = parts.get(piece.turn, (first,))[0], last
        turn = max(parts, key=lambda turn: parts[turn][1] - parts[turn][0])
        return Evidence(turn.index, turn.text[slice(*parts[turn])].strip(" ,;:"))


def sentences(turn: Turn) -> list[Piece]:
    """A run of words with no full stop is cut too, so that none is long."""
    return [
        Piece(turn, match.start(), match.start() + len(match[0].rstrip()))
        for match in _SENTENCE.finditer(turn.text)
    ]


def _likely_side(turn: Turn) -> Side:
    """With one microphone, whoever ends on a question is taken for the user."""
    asks = turn.voice == "unattributed" and questions_in(sentences(turn)[-1].text)
    return "you" if asks else turn.speaker


def passages(transcript: Transcript, turn: Turn) -> list[Passage]:
    """`turn` in passages of a bounded length. Nothing after it is looked at."""
    place = transcript.paragraph_of[turn.index]
    earlier = [t for t in transcript.paragraphs[place].turns if t.index < turn.index][-3:]
    before = transcript.paragraphs[place - 1].turns[-3:] if place else ()
    context = " ".join(" ".join(t.text for t in before).split()[-_CONTEXT_WORDS:])
    pieces = [piece for each in earlier for piece in sentences(each)]
    first = len(pieces)
    pieces += sentences(turn)
    sizes = [len(piece.text.split()) for piece in pieces]
    found = []
    while first < len(pieces):
        last = first + 1
        while last < len(pieces) and sum(sizes[first : last + 1]) <= _MOST_WORDS:
            last += 1
        while first and sum(sizes[first - 1 : last]) <= _JOINED_WORDS:
            first -= 1
        found.append(Passage(_likely_side(turn), tuple(pieces[first:last]), context))
        first = last
    return found
