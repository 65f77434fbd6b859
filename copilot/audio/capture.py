"""The microphone and the call's audio as one live source."""

import threading
import time
from collections.abc import Iterator

import numpy as np
import soxr

from copilot.audio.align import Lane
from copilot.audio.block import BLOCK, RATE, THEM, YOU, Block
from copilot.audio.device import Device, Stream
from copilot.audio.devices import choose, open_stream
from copilot.audio.source import Report
from copilot.errors import CopilotError

_PARTS = "microphone", "call audio"
_LOOK_EVERY_S = 0.5
_PATIENCE_S = 0.6
"""How long one side waits for the other before silence stands in for it."""
_DEAD_AFTER_S = 1.5


class Capture:
    """Each side has a thread that reopens its device when it dies or the default changes."""

    def __init__(self, microphone: str = "", call_audio: str | None = "") -> None:
        """Takes device ids; an empty one follows the system's default. Opens nothing yet.

        With None for `call_audio`, only the microphone is recorded.
        """
        self._wanted = [microphone, call_audio or ""]
        self._channels = (YOU,) if call_audio is None else (YOU, THEM)
        self._lanes = Lane(), Lane()
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        self._began = 0.0
        for channel in self._channels:
            self._device(channel)

    def use(self, microphone: str, call_audio: str) -> None:
        """Change devices while running."""
        self._wanted = [microphone, call_audio]

    def blocks(self, report: Report) -> Iterator[Block]:
        self._began = time.monotonic()
        threads = [
            threading.Thread(target=self._keep_open, args=(channel, report), name=part, daemon=True)
            for channel, part in zip(self._channels, _PARTS, strict=False)
        ]
        for thread in threads:
            thread.start()
        try:
            done = 0
            while block := self._next_block(done / RATE):
                yield block
                done += BLOCK
        finally:
            self.stop()
            for thread in threads:
                thread.join(2)

    def stop(self) -> None:
        self._stopped.set()
        with self._changed:
            self._changed.notify_all()

    def _now(self) -> float:
        return time.monotonic() - self._began

    def _next_block(self, start: float) -> Block | None:
        with self._changed:
            while not all(self._lanes[channel].ready for channel in self._channels):
                if self._stopped.is_set():
                    if any(lane.ready for lane in self._lanes):
                        break
                    return None
                expected = any(lane.flowing and not lane.ready for lane in self._lanes)
                wait_s = start + (_PATIENCE_S if expected else 0.15) - self._now()
                if wait_s <= 0:
                    break
                self._changed.wait(wait_s)
            return Block(start, np.stack([lane.take() for lane in self._lanes], axis=1))

    def _device(self, channel: int) -> Device:
        device = choose(channel, self._wanted[channel])
        if channel == THEM and not device.plays and device.id == self._microphone_id():
            raise CopilotError(
                f"“{device.name}” is your microphone, so it cannot also be the call's audio."
                " Pick the output that the call plays on."
            )
        if channel == YOU and device.plays:
            raise CopilotError(f"“{device.name}” is an output. Pick a microphone for your side.")
        return device

    def _microphone_id(self) -> str:
        try:
            return choose(YOU, self._wanted[YOU]).id
        except CopilotError:
            return ""

    def _keep_open(self, channel: int, report: Report) -> None:
        while not self._stopped.is_set():
            try:
                device = self._device(channel)
                stream = open_stream(device)
                try:
                    self._record(channel, device, stream, report)
                finally:
                    with self._changed:
                        self._lanes[channel].flowing = False
                    stream.close()
            except Exception as error:
                cause = error if isinstance(error, CopilotError) else f"It failed with {error!r}."
                who = "You are" if channel == YOU else "They are"
                report(_PARTS[channel], f"{who} not being heard. {cause}")
                self._stopped.wait(_LOOK_EVERY_S)

    def _record(self, channel: int, device: Device, stream: Stream, report: Report) -> None:
        """Returns when stopped, or when this side should be on another device."""
        resampler = soxr.ResampleStream(stream.rate, RATE, 1, quality="LQ")
        lane = self._lanes[channel]
        looked = heard = self._now()
        while not self._stopped.is_set():
            samples, now = resampler.resample_chunk(stream.read()), self._now()
            if len(samples):
                heard = now
                if not lane.flowing:
                    report(_PARTS[channel], "")
                with self._changed:
                    lane.add(samples, now)
                    if all(each.ready or not each.flowing for each in self._lanes):
                        self._changed.notify()
            elif now - heard > _DEAD_AFTER_S and now - looked < _DEAD_AFTER_S:
                raise CopilotError(f"“{device.name}” sends nothing. Check it, or pick another.")
            if now - looked > _LOOK_EVERY_S:
                looked = now
                if self._device(channel).id != device.id:
                    return
