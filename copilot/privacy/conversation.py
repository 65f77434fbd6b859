"""Masks a conversation line by line, and maps quotes of the masked text back."""

from collections.abc import Iterable, Set

from copilot.privacy.finder import Finder
from copilot.privacy.kinds import EVERYTHING, MASK, SECRET, Kind, Span, merged, replace
from copilot.privacy.line import WORD, Line
from copilot.privacy.reading import Reading

_CROWDED = 50
"""In a line with so many details, one inside another is left to overlap, to save time."""


class Conversation:
    """A later line may revise the `reading.REACH_LINES` lines before it, and no others."""

    def __init__(self) -> None:
        self._finder = Finder()
        self._lines: list[str] = []
        self._spans: list[dict[int, Span]] = []
        """Each line's details, by where they end."""
        self._doubted: dict[int, list[Span]] = {}
        """Digits that were unresolved as their line ended, which a quote may still show masked."""

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, text: str) -> None:
        self._lines.append(text)
        self._spans.append({})
        for index, span in self._finder.find(text):
            known = self._spans[index].get(span.end)
            if not (known and known.kind is span.kind and known.start < span.start):
                spans = self._spans[index]
                spans[span.end] = span
                if span.kind in SECRET and len(spans) < _CROWDED:
                    for end in [
                        e for e, s in spans.items() if span.start <= s.start < e < span.end
                    ]:
                        del spans[end]
        if self.unresolved_from < len(self):
            self._doubted[len(self) - 1] = self._hidden(len(self) - 1, provisional=True)

    def masked(
        self, index: int, kinds: Set[Kind] = EVERYTHING, *, provisional: bool = False
    ) -> str:
        """With `provisional`, digits that a later line could make a detail are masked too."""
        return _masked(self._lines[index], self._hidden(index, provisional), kinds)

    def excerpt(self, index: int, start: int, end: int, *, provisional: bool = False) -> str:
        """Part of a line as the masked line has it. A detail that it cuts is masked whole."""
        spans = self._hidden(index, provisional)
        for span in [*spans, *reversed(spans)]:
            if span.start < end and start < span.end:
                start, end = min(start, span.start), max(end, span.end)
        inside = [Span(a - start, b - start, kind) for a, b, kind in spans if start <= a < end]
        return _masked(self._lines[index][start:end], inside, EVERYTHING)

    def original(self, index: int, quote: str) -> str | None:
        """The line's own words for a quote of it, masked or not, in any case and punctuation."""
        text = self._lines[index]
        wanted = [word for word, _, _ in _tokens(quote, [])]
        quoted = {Kind(name) for name in MASK.findall(quote.upper())}
        spans, unresolved = self._hidden(index, False), self._doubted.get(index % len(self), [])
        for hidden in ([span for span in spans if span.kind in quoted], spans, unresolved):
            said = _tokens(text, hidden)
            words = [word for word, _, _ in said]
            sought, among = (f" {' '.join(each)} " for each in (wanted, words))
            if wanted and (place := among.find(sought)) >= 0:
                first = among.count(" ", 0, place)
                return text[said[first][1] : said[first + len(wanted) - 1][2]]
        return None

    @property
    def unresolved_from(self) -> int:
        """The first line with digits that could still become a secret, else the line count."""
        reading, streak = self._finder.reading, self._finder.streak
        first = reading.parts[0][0] if reading and reading.may_become_secret else len(self)
        return min(first, streak.parts[0][0]) if streak.unresolved else first

    def preview(self, text: str) -> str:
        """The start of a next line, with secrets masked and unresolved last digits left off."""
        finder = self._finder.copy()
        spans = [span for index, span in finder.find(text) if index == len(self)]
        reading = finder.reading
        unsettled = reading and (reading.kind is None or reading.may_become_secret)
        if reading and unsettled and (parts := _parts(reading, len(self))):
            text = text[: parts[0].start].rstrip()
        return _masked(text, sorted(span for span in spans if span.end <= len(text)), SECRET)

    def _hidden(self, index: int, provisional: bool) -> list[Span]:
        spans, reading = self._spans[index], self._finder.reading
        if provisional and reading and reading.may_become_secret:
            spans = spans | {span.end: span for span in _parts(reading, index % len(self))}
        return merged(spans.values())


def mask_lines(lines: Iterable[str], kinds: Set[Kind] = EVERYTHING) -> list[str]:
    conversation = Conversation()
    for line in lines:
        conversation.add(line)
    return [conversation.masked(index, kinds) for index in range(len(conversation))]


def mask(text: str, kinds: Set[Kind] = EVERYTHING) -> str:
    """One free-standing text. Its lines, if it has several, are read as a conversation."""
    return "\n".join(mask_lines(text.split("\n"), kinds))


def _parts(reading: Reading, index: int) -> list[Span]:
    return [Span(start, end, Kind.ACCOUNT) for line, start, end in reading.parts if line == index]


def _masked(text: str, spans: list[Span], kinds: Set[Kind]) -> str:
    return replace(text, ((start, end, kind.mask) for start, end, kind in spans if kind in kinds))


def _tokens(text: str, hidden: list[Span]) -> list[tuple[str, int, int]]:
    """Words with their offsets, in which every mask and hidden span is the same one word."""
    line = Line(text)
    line.take(hidden)
    words = [(found[0], *found.span()) for found in WORD.finditer(line.lower)]
    masks = [("[]", start, end) for start, end, _ in line.taken]
    return sorted(words + masks, key=lambda token: token[1])
