"""Dropping words that one channel picked up from the other.

Loudness cannot decide, and the two copies are rarely split at the same words. An echo is the same
words at the same time; someone repeating them back comes later, and an interruption differs.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from copilot.call.template import SIDES, Side
from copilot.call.transcript import words as plain_words
from copilot.speech.recogniser import Fragment, Word

_EARLIEST_S, _LATEST_S = -0.9, 1.1
"""An echo's delay, widened by the error of estimated word times."""
_ROOM_S = 0.35
_FAR_END_S = 0.25, 1.0
"""Our own voice, coming back from their loudspeakers, takes a trip across the network."""


def _same(a: Word, b: Word) -> bool:
    return fuzz.ratio("".join(plain_words(a.text)), "".join(plain_words(b.text))) >= 75


def echoes(heard: Sequence[Word], source: Sequence[Word], tail_s: float) -> set[int]:
    """The places in `heard` of words that copy `source` while it sounds, or within `tail_s`."""
    during = [
        i
        for i, word in enumerate(heard)
        if any(other.start - 0.3 <= word.start <= other.end + tail_s for other in source)
    ]
    pairs = {
        (i, j)
        for i in during
        for j, other in enumerate(source)
        if _EARLIEST_S <= heard[i].start - other.start <= _LATEST_S and _same(heard[i], other)
    }
    matched = {i for i, _ in pairs}
    if len(matched) >= 0.6 * len(heard):
        return set(during)
    runs: set[int] = set()
    for i, j in pairs:
        for step, other_step in ((1, 1), (2, 2), (1, 2), (2, 1)):
            if (i + step, j + other_step) in pairs:
                runs.update(range(i, i + step + 1))
    return {i for i in runs if sum(i + step in runs for step in range(-2, 3)) >= 3}


class EchoGuard:
    """Passes their fragments on at once, and holds yours until theirs of that time are known."""

    def __init__(self) -> None:
        self._said: dict[Side, deque[Word]] = {side: deque(maxlen=120) for side in SIDES}
        self._their_guess: tuple[Word, ...] = ()
        self._held: deque[tuple[Fragment, bool]] = deque()

    @property
    def held_words(self) -> list[Word]:
        return [word for fragment, _ in self._held for word in fragment.words]

    def take(self, fragment: Fragment, speakers: bool) -> Fragment | None:
        """The fragment without its echoes, or None if it is held for `release`."""
        if fragment.side == "them":
            if self._is_our_own_voice(fragment.words):
                fragment = replace(fragment, words=())
            self._their_guess = () if fragment.final else fragment.words
            if fragment.final:
                self._said["them"].extend(fragment.words)
            return fragment
        if not fragment.final:
            return self._cleaned(fragment) if speakers else fragment
        self._held.append((fragment, speakers))
        self._said["you"].extend(fragment.words)
        return None

    def release(self, them_settled: float) -> list[Fragment]:
        released = []
        while self._held:
            fragment, speakers = self._held[0]
            if speakers and fragment.words and fragment.words[-1].start > them_settled:
                break
            self._held.popleft()
            released.append(self._cleaned(fragment) if speakers else fragment)
        return released

    def _cleaned(self, fragment: Fragment) -> Fragment:
        drop = echoes(fragment.words, [*self._said["them"], *self._their_guess], _ROOM_S)
        return replace(
            fragment, words=tuple(w for i, w in enumerate(fragment.words) if i not in drop)
        )

    def _is_our_own_voice(self, theirs: Sequence[Word]) -> bool:
        if len(theirs) < 3:
            return False
        least, most = _FAR_END_S
        ours = [w for w in self._said["you"] if theirs[0].start - 1.5 < w.start < theirs[-1].end]
        first = next((word for word in ours if _same(word, theirs[0])), None)
        if not first or not least <= theirs[0].start - first.start <= most:
            return False
        return len(echoes(theirs, ours, most)) >= 0.8 * len(theirs)
