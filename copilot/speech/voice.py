"""Silero: how likely each 32 ms of both channels is to be speech."""

import numpy as np

from copilot import bundled
from copilot.audio.block import RATE, Samples
from copilot.services.models import open_onnx

FRAME = 512
_CONTEXT = 64


class VoiceDetector:
    def __init__(self) -> None:
        self._session = open_onnx(bundled.ASSETS / "silero" / "silero_vad.onnx")
        self._state = np.zeros((2, 2, 128), np.float32)
        self._window = np.zeros((2, _CONTEXT + FRAME), np.float32)
        self._rate = np.array(RATE)

    def chances(self, frame: Samples) -> list[float]:
        """For a frame of shape (FRAME, 2), one chance a channel."""
        self._window = np.concatenate([self._window[:, -_CONTEXT:], frame.T], axis=1)
        chances, self._state = self._session.run(
            None, {"input": self._window, "state": self._state, "sr": self._rate}
        )
        return list(chances[:, 0].tolist())
