"""Learning the path from the loudspeakers to the microphone, and subtracting what takes it."""

import numpy as np

from copilot.audio.block import BLOCK, Samples

_PARTS = 16
"""Blocks of the far side that can still be heard: 640 ms of delay and reverberation."""
_KEEP = 0.9995
"""How much of the path is expected to stay the same from one block to the next."""


class Room:
    """A frequency-domain Kalman filter.

    Subtracting leaves the near voice whole when both sides talk, where WebRTC's suppressor cuts
    it. WebRTC still follows, for what is not linear, but with less echo to hear it cuts less.
    """

    def __init__(self) -> None:
        shape = _PARTS, BLOCK + 1
        self._far = np.zeros(shape, np.complex64)
        self._path = np.zeros(shape, np.complex64)
        self._doubt = np.full(shape, 0.05, np.float32)
        self._near_power = np.zeros(BLOCK + 1, np.float32)
        self._last_far = self._silence = np.zeros(BLOCK, np.float32)

    def subtract(self, near: Samples, far: Samples) -> Samples:
        self._far[1:] = self._far[:-1]
        self._far[0] = np.fft.rfft(np.concatenate([self._last_far, far]))
        self._last_far = far
        far_power = self._far.real**2 + self._far.imag**2
        if far_power.max() < 1e-4:
            return near
        echo = np.fft.irfft((self._path * self._far).sum(axis=0))[BLOCK:]
        rest = near - echo.astype(np.float32)
        error = np.fft.rfft(np.concatenate([self._silence, rest]))
        self._near_power += 0.5 * (error.real**2 + error.imag**2 - self._near_power)
        step = self._doubt / ((self._doubt * far_power).sum(axis=0) + 2 * self._near_power + 1e-9)
        change = np.fft.irfft(step * self._far.conj() * error)[:, :BLOCK]
        self._path += np.fft.rfft(change, 2 * BLOCK)
        path_power = self._path.real**2 + self._path.imag**2
        drift = (1 - _KEEP) * (path_power + path_power.mean(axis=0) / 10 + 1e-4)
        self._doubt = _KEEP * (1 - 0.5 * step * far_power) * self._doubt + drift
        # Just after the path changes, the estimate adds more than it takes away.
        return rest if rest @ rest < 2 * (near @ near) else near
