"""Sound as the rest of the app sees it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 16_000
BLOCK = 640
"""Samples in a block: 40 ms, a whole number of the echo canceller's 10 ms frames."""
YOU, THEM = 0, 1


@dataclass(frozen=True)
class Block:
    start: float
    """Seconds from the start of the call. A pause leaves a gap between two blocks."""
    samples: Samples
    """Shape (BLOCK, 2) at RATE, from -1 to 1; the columns are YOU and THEM."""

    @property
    def end(self) -> float:
        return self.start + len(self.samples) / RATE
