"""A recording as a source. With a side on each channel, left is You and right is Them."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Literal

import numpy as np

from copilot.audio.block import BLOCK, RATE, Block, Samples
from copilot.audio.decoding import decode, read_header
from copilot.audio.source import Report

_WINDOW = RATE // 4
_SOUND = 1e-3
_ALIKE, _UNLIKE = 0.97, 0.8
"""Cosines of the two channels' loudness over time. An echo as loud as the speech gives 0.7."""
_ENOUGH_WINDOWS, _MOST_WINDOWS = 4 * 30, 4 * 600


def channel_use(path: Path) -> Literal["two sides", "one silent", "mixed"]:
    """Two sides take turns; channels that rise and fall together hold the same voices."""
    if read_header(path).channels != 2:
        return "mixed"
    products, windows, alike = np.zeros((2, 2)), 0, None
    with closing(decode(path)) as chunks:
        for chunk in chunks:
            whole = chunk[: len(chunk) // _WINDOW * _WINDOW].reshape(-1, _WINDOW, 2)
            loudness = np.sqrt(np.square(whole, dtype=float).mean(axis=1))
            loudness = loudness[loudness.max(axis=1) > _SOUND]
            products += loudness.T @ loudness
            windows += len(loudness)
            quieter, louder = sorted(products.diagonal())
            if quieter > louder * 1e-5:
                alike = products[0, 1] / np.sqrt(quieter * louder)
                if windows >= (_ENOUGH_WINDOWS if alike < _UNLIKE else _MOST_WINDOWS):
                    break
    if alike is None:
        return "one silent" if windows else "two sides"
    return "mixed" if alike >= _ALIKE else "two sides"


class Recording:
    def __init__(self, path: Path, *, realtime: bool, mixed: bool = False) -> None:
        """A `mixed` recording is all played on Them, the side on which Deepgram labels speakers."""
        self._path, self._realtime, self._mixed = path, realtime, mixed
        self._stopped = threading.Event()

    def blocks(self, report: Report) -> Iterator[Block]:
        began, done = time.monotonic(), 0
        waiting = np.zeros((0, 2), np.float32)
        for chunk in self._chunks():
            waiting = np.concatenate([waiting, chunk])
            while len(waiting) >= BLOCK:
                block, waiting = Block(done / RATE, waiting[:BLOCK]), waiting[BLOCK:]
                done += BLOCK
                early_s = began + block.end - time.monotonic() if self._realtime else 0
                if self._stopped.wait(max(early_s, 0)):
                    return
                yield block

    def stop(self) -> None:
        self._stopped.set()

    def _chunks(self) -> Iterator[Samples]:
        for chunk in decode(self._path):
            if self._mixed:
                chunk = np.column_stack([np.zeros_like(chunk[:, 0]), chunk.mean(axis=1)])
            yield chunk
        yield np.zeros((BLOCK - 1, 2), np.float32)
