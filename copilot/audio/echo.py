"""Taking the loudspeakers' sound out of the microphone."""

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from copilot.audio.block import BLOCK, RATE, THEM, YOU, Block, Samples
from copilot.audio.room import Room

_HOLD_BLOCKS = 2
"""The microphone waits 80 ms, because cancelling fails when the reference comes after its echo."""
_TAIL_S = 0.8
"""How long after the far side's last sound its echo may still be heard."""
_AUDIBLE = 0.004
_WINDOW_BLOCKS = 25
_LONGEST_DELAY = RATE * 7 // 10
_PROMINENCE = 9.0
"""Standard deviations. Unrelated speech peaks near 5, and a simulated room above 30."""
_RESIDUE = 0.03
"""A block with less than this share of its power left held only echo."""


class Canceller:
    """Cancels echo while there is any, and leaves the microphone alone on headphones."""

    def __init__(self) -> None:
        self._room = Room()
        self._canceller = EchoCanceller(RATE)
        self._held = deque([np.zeros(BLOCK, np.float32)] * _HOLD_BLOCKS)
        self._recent: deque[tuple[Samples, Samples]] = deque(maxlen=_WINDOW_BLOCKS)
        self._far_blocks = 0
        self._far_until = -1.0
        self._trust = 2
        """Windows of far speech that may pass without echo before headphones are assumed."""

    @property
    def speakers(self) -> bool:
        """Whether the microphone may be hearing the call."""
        return self._trust > 0

    def clean(self, block: Block) -> Block:
        self._held.append(np.ascontiguousarray(block.samples[:, YOU]))
        near, far = self._held.popleft(), np.ascontiguousarray(block.samples[:, THEM])
        far_speaks = np.abs(far).max() > _AUDIBLE
        if far_speaks:
            self._far_until = block.end + _TAIL_S
        if near.any():
            self._far_blocks += bool(far_speaks)
            if self._far_blocks >= _WINDOW_BLOCKS:
                self._far_blocks = 0
                self._look_for_echo()
            self._recent.append((near, far))
            if self.speakers:
                cleaned = self._cancel(near, far)
                if block.start < self._far_until:
                    only_echo = cleaned @ cleaned < _RESIDUE * (near @ near)
                    near = np.zeros_like(near) if only_echo else cleaned
        return Block(block.start, np.stack([near, far], axis=1))

    def _cancel(self, near: Samples, far: Samples) -> Samples:
        return self._canceller.process(self._room.subtract(near, far), far)

    def _look_for_echo(self) -> None:
        near, far = (np.concatenate(side) for side in zip(*self._recent, strict=True))
        size = 2 * len(near)
        cross = np.fft.rfft(near, size) * np.fft.rfft(far, size).conj()
        by_delay = np.fft.irfft(cross / (np.abs(cross) + 1e-12))[:_LONGEST_DELAY]
        # The window's edges alone make a peak at no delay; the held microphone has no echo there.
        by_delay = by_delay[BLOCK // 8 :]
        if np.abs(by_delay).max() < _PROMINENCE * by_delay.std():
            self._trust = max(self._trust - 1, 0)
            return
        if not self.speakers:
            self._room = Room()
            self._canceller.reset()
            for pair in self._recent:
                self._cancel(*pair)
        self._trust = 10
