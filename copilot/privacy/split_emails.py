"""An e-mail address whose parts come in several lines."""

import re
from typing import NamedTuple

from copilot.privacy.emails import JOINER, find_spoken, name_alone
from copilot.privacy.kinds import Kind, Span
from copilot.privacy.line import Line
from copilot.privacy.reading import REACH_LINES, is_listening

_MOST_PIECES = 5
_LONGEST_PIECE = 160
_OPENS = re.compile(rf"(?:at|{JOINER}|dotcom)\b")
_HANGS = re.compile(rf"\b(?:at|{JOINER})$")
_LEAD = re.compile(r"\W*(?:(?:u[hm]|and|then|yeah|yes|okay)\b\W*){0,3}")


class _Piece(NamedTuple):
    line: int
    start: int
    words: str
    name: Span | None
    """Where it is, if the line could be part of a name in answer to a request for an address."""


class SplitEmails(NamedTuple):
    pieces: tuple[_Piece, ...] = ()
    """The latest lines, less the listener's "mm-hm"."""

    def after(self, index: int, line: Line, asked: bool) -> "SplitEmails":
        """`line` has every other kind of detail blanked, and its e-mail addresses whole."""
        if is_listening(line.lower):
            return self
        end = len(line.lower.rstrip(" .,-?"))
        start = max(_lead(line), end - _LONGEST_PIECE)
        piece = _Piece(index, start, line.lower[start:end], name_alone(line) if asked else None)
        return SplitEmails((*self.pieces, piece)[-_MOST_PIECES:])

    def find(self, index: int, line: Line, asked: bool) -> list[tuple[int, Span]]:
        """Every part of an address that began earlier and goes on in `line`, by line number."""
        earlier = [piece for piece in self.pieces if index - piece.line <= REACH_LINES]
        lead = _lead(line)
        chain = [_Piece(index, lead, line.lower[lead : lead + _LONGEST_PIECE], None)]
        while earlier and (_OPENS.match(chain[0].words) or _HANGS.search(earlier[-1].words)):
            chain.insert(0, earlier.pop())
        if len(chain) == 1:
            return []
        joined = " ".join(piece.words for piece in chain)
        seam = len(joined) - len(chain[-1].words)
        whole = [span for span in find_spoken(Line(joined), asked) if span.start < seam < span.end]
        if not whole:
            return []
        parts, offset = [], 0
        for piece in chain:
            start, end = max(whole[0].start - offset, 0), whole[0].end - offset
            if start < (end := min(end, len(piece.words))):
                parts.append((piece.line, Span(piece.start + start, piece.start + end, Kind.EMAIL)))
            offset += len(piece.words) + 1
        while chain[0].name and earlier and (name := earlier[-1].name):
            parts.append((earlier.pop().line, name))
        return parts


def _lead(line: Line) -> int:
    lead = _LEAD.match(line.lower)
    return lead.end() if lead else 0
