"""Any input device on any system, through sounddevice."""

import queue
from typing import Any

import numpy as np

from copilot.audio.block import Samples
from copilot.audio.device import Device
from copilot.errors import CopilotError


def _library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise CopilotError("The PortAudio library is missing. Install libportaudio2.") from error
    return sounddevice


def _inputs() -> list[Any]:
    """Those of the default host API alone: Windows lists every device under each of four."""
    library = _library()
    return [
        info
        for info in library.query_devices()
        if info["max_input_channels"] and info["hostapi"] == library.default.hostapi
    ]


class PortAudio:
    def devices(self) -> list[Device]:
        default = _library().default.device[0]
        return [
            Device(f"portaudio:{info['name']}", info["name"], False, info["index"] == default)
            for info in _inputs()
        ]

    def open(self, device: Device) -> "PortAudioStream":
        return PortAudioStream(device)


class PortAudioStream:
    def __init__(self, device: Device) -> None:
        library = _library()
        self._name = device.name
        self._chunks: queue.SimpleQueue[Samples] = queue.SimpleQueue()
        try:
            info = next(info for info in _inputs() if info["name"] == device.name)
            self.rate = round(info["default_samplerate"])
            self._stream = library.InputStream(
                device=info["index"],
                samplerate=self.rate,
                channels=min(info["max_input_channels"], 2),
                dtype="float32",
                blocksize=self.rate // 50,
                callback=lambda frames, *_: self._chunks.put(frames.mean(axis=1)),
            )
            self._stream.start()
        except (StopIteration, library.PortAudioError) as error:
            raise CopilotError(
                f"“{self._name}” cannot be opened. Check its cable, and that this app may use it."
            ) from error

    def read(self) -> Samples:
        try:
            return self._chunks.get(timeout=0.2)
        except queue.Empty:
            if self._stream.active:
                return np.zeros(0, np.float32)
            raise CopilotError(
                f"“{self._name}” has gone. Plug it in again, or pick another."
            ) from None

    def close(self) -> None:
        self._stream.close()
