"""A two-channel recording as a source: left is You, right is Them."""

import threading
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from copilot.audio.block import BLOCK, RATE, Block, Samples
from copilot.audio.source import Report
from copilot.errors import CopilotError


class Recording:
    def __init__(self, path: Path, *, realtime: bool) -> None:
        self._path, self._realtime = path, realtime
        self._stopped = threading.Event()
        try:
            with path.open("rb") as file:
                channels = soundfile.info(file).channels
        except OSError as error:
            raise CopilotError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
        except soundfile.LibsndfileError as error:
            raise CopilotError(
                f"{path} is not a recording that can be read ({error.error_string})"
                " Give a .wav, .flac, .ogg or .mp3 file, or a .jsonl transcript."
            ) from error
        if channels != 2:
            raise CopilotError(
                f"{path} has {channels} channel(s), so the two sides cannot be told apart."
                " Give a recording with you on the left and them on the right."
            )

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
        try:
            with soundfile.SoundFile(self._path) as file:
                resampler = soxr.ResampleStream(file.samplerate, RATE, 2)
                while len(chunk := file.read(file.samplerate, dtype="float32")):
                    yield resampler.resample_chunk(np.nan_to_num(chunk))
        except soundfile.LibsndfileError as error:
            raise CopilotError(
                f"{self._path} is damaged part of the way through ({error.error_string})"
                " Export it again."
            ) from error
        yield resampler.resample_chunk(np.zeros((0, 2), np.float32), last=True)
        yield np.zeros((BLOCK - 1, 2), np.float32)
