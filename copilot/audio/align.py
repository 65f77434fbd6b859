"""Placing one device's samples on the call's clock."""

from collections import deque

import numpy as np

from copilot.audio.block import BLOCK, RATE, Samples

_WINDOW_S = 2.0
_SLACK = RATE // 500
_JUMP = RATE // 10
_QUIET = 0.003


class Lane:
    """One channel's samples, waiting to be paired with the other's.

    Samples can arrive late but never early, so the least lateness over the last seconds is how
    far the device's clock has drifted from ours. Drift is taken out a sample at a time. Lost
    sound becomes silence, and a lane that is ahead catches up in silence, so no speech is cut.
    """

    def __init__(self) -> None:
        self._waiting = np.zeros(0, np.float32)
        self._taken = 0
        self._offsets: deque[tuple[float, int]] = deque()
        self._adjusted = 0
        self._watched_from = 0.0
        self.flowing = False

    @property
    def ready(self) -> bool:
        return len(self._waiting) >= BLOCK

    def add(self, samples: Samples, now: float) -> None:
        """`samples` ended no later than `now`, in seconds from the start of the call."""
        late = round(now * RATE) - (self._taken + len(self._waiting) + len(samples))
        if not self.flowing:
            self.flowing, self._watched_from = True, now
            self._offsets.clear()
            change = max(late, 0)
        else:
            change = self._correction(late, now, samples)
        self._adjusted += change
        if change > 0:
            filler = samples[0] if change == 1 else 0
            samples = np.concatenate([np.full(change, filler, np.float32), samples])
        self._waiting = np.concatenate([self._waiting, samples[max(-change, 0) :]])

    def take(self) -> Samples:
        """The next block, filled with silence if too little has come."""
        block, self._waiting = self._waiting[:BLOCK], self._waiting[BLOCK:]
        self._taken += BLOCK
        self._adjusted += BLOCK - len(block)
        return block if len(block) == BLOCK else np.pad(block, (0, BLOCK - len(block)))

    def _correction(self, late: int, now: float, samples: Samples) -> int:
        offset = late + self._adjusted
        while self._offsets and self._offsets[-1][1] > offset:
            self._offsets.pop()
        self._offsets.append((now, offset))
        if self._offsets[0][0] < now - _WINDOW_S:
            self._offsets.popleft()
        least = self._offsets[0][1] - self._adjusted
        if least < -_SLACK:
            quiet = least < -_JUMP // 5 and np.abs(samples).max() < _QUIET
            return max(least, -len(samples)) if quiet else -1
        if least <= _SLACK or now - self._watched_from < _WINDOW_S:
            return 0
        return least if least > _JUMP and self._steady(now) else 1

    def _steady(self, now: float) -> bool:
        """False in the burst that follows a stall, when each chunk is less late than the last."""
        return now - self._offsets[0][0] > _WINDOW_S / 10
