"""How loud each side is, for the meters."""

import math
import threading

import numpy as np

from copilot.audio.block import Block
from copilot.audio.capture import Capture

_FLOOR_DB = -54
_FALL = 0.06


class Levels:
    def __init__(self) -> None:
        self.now = 0.0, 0.0
        """You and Them, from 0 (silent) to 1. They rise at once and fall smoothly."""

    def hear(self, block: Block) -> None:
        you, them = (
            min(max(1 - 20 * math.log10(peak + 1e-9) / _FLOOR_DB, before - _FALL, 0.0), 1.0)
            for peak, before in zip(np.abs(block.samples).max(axis=0), self.now, strict=True)
        )
        self.now = you, them


class Preview:
    """Moves the meters before a call. Nothing that it hears is kept."""

    def __init__(self, microphone: str, call_audio: str | None) -> None:
        """Raises CopilotError if either device is missing."""
        self.levels = Levels()
        self.faults: dict[str, str] = {}
        """By part; the text is empty once that part works."""
        self._capture = Capture(microphone, call_audio)
        self._thread = threading.Thread(target=self._run, name="preview", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._capture.stop()
        self._thread.join()

    def _run(self) -> None:
        for block in self._capture.blocks(self._report):
            self.levels.hear(block)

    def _report(self, part: str, text: str) -> None:
        self.faults = self.faults | {part: text}
