"""Fragments become turns, in the order in which they began."""

from collections.abc import Iterable, Iterator, Sequence

from copilot.call.events import Partial, Turn
from copilot.call.template import SIDES, Side
from copilot.speech.echo_guard import EchoGuard
from copilot.speech.recogniser import Fragment, Word

_LONG_S = 8.0
"""A monologue is closed at its next sentence end after this long, so that judging keeps up."""
_LONGEST_S = 15.0
_ASIDE_WORDS = 3
_ASIDE_WAIT_S = 3.0


class TurnAssembler:
    def __init__(self, first_index: int = 0) -> None:
        self._index = first_index
        self._guard = EchoGuard()
        self._open: dict[Side, list[Word]] = {side: [] for side in SIDES}
        self._guesses: dict[Side, tuple[Word, ...]] = dict.fromkeys(SIDES, ())
        self._closed: list[tuple[Side, list[Word]]] = []
        self._shown: dict[Side, str] = dict.fromkeys(SIDES, "")

    def take(
        self, fragments: Iterable[Fragment], settled: dict[Side, float], speakers: bool
    ) -> Iterator[Turn | Partial]:
        """`settled` is the time before which each side will get no more words."""
        for fragment in fragments:
            if fragment.final:
                self._guesses[fragment.side] = ()
            if passed := self._guard.take(fragment, speakers):
                self._add(passed)
        for fragment in self._guard.release(settled["them"]):
            self._add(fragment)
        while turn := self._next_turn(settled):
            yield turn
        yield from self._partials(speakers)

    def finish(self, fragments: Iterable[Fragment], speakers: bool) -> Iterator[Turn | Partial]:
        """Close everything, as at a pause or the end."""
        ends = [Fragment(side, (), final=True, ends_turn=True) for side in SIDES]
        yield from self.take([*fragments, *ends], dict.fromkeys(SIDES, float("inf")), speakers)

    def _add(self, fragment: Fragment) -> None:
        side = fragment.side
        if not fragment.final:
            self._guesses[side] = fragment.words
            return
        for word in fragment.words:
            if self._open[side] and word.voice != self._open[side][-1].voice:
                self._close(side)
            self._open[side].append(word)
        if words := self._open[side]:
            length_s = words[-1].end - words[0].start
            limit_s = _LONG_S if words[-1].text.endswith((".", "?", "!")) else _LONGEST_S
            if fragment.ends_turn or length_s >= limit_s:
                self._close(side)

    def _close(self, side: Side) -> None:
        self._closed.append((side, self._open[side]))
        self._closed.sort(key=lambda closed: closed[1][0].start)
        self._open[side] = []

    def _unclosed(self, side: Side) -> list[Word]:
        return self._open[side] + (self._guard.held_words if side == "you" else [])

    def _next_turn(self, settled: dict[Side, float]) -> Turn | None:
        """A turn waits for one that began before it; but their real answers never wait."""
        for side, words in self._closed:
            other: Side = "you" if side == "them" else "them"
            unclosed = self._unclosed(other)
            in_order = words[0].start <= (unclosed[0].start if unclosed else settled[other])
            urgent = side == "them" and (
                len(words) > _ASIDE_WORDS or settled[side] - words[-1].end > _ASIDE_WAIT_S
            )
            if in_order or urgent:
                place = next(i for i, closed in enumerate(self._closed) if closed[0] == side)
                return self._turn(*self._closed.pop(place))
        return None

    def _turn(self, side: Side, words: list[Word]) -> Turn:
        voice = words[0].voice
        name = f"Them {voice + 1}" if side == "them" and voice else None
        start, end = round(max(words[0].start, 0), 2), round(words[-1].end, 2)
        self._index += 1
        return Turn(self._index - 1, side, start, max(start, end), _text(words), name)

    def _partials(self, speakers: bool) -> Iterator[Partial]:
        for side in SIDES:
            waiting = [word for owner, words in self._closed if owner == side for word in words]
            # Held words may yet turn out to be echo.
            unclosed = self._open[side] if speakers else self._unclosed(side)
            words = [*waiting, *unclosed, *self._guesses[side]]
            if (text := _text(words)) != self._shown[side]:
                self._shown[side] = text
                yield Partial(side, words[0].start if words else 0.0, text)


def _text(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
