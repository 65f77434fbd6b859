"""Linux: microphones and what the outputs play, from PulseAudio or PipeWire through soundcard."""

import atexit
import threading
from typing import Any

import numpy as np

from copilot.audio.block import Samples
from copilot.audio.device import Device
from copilot.errors import CopilotError

_connecting = threading.Lock()


class _MainloopLock:
    def __init__(self, library: Any, mainloop: Any) -> None:
        self._library, self._mainloop = library, mainloop

    def __enter__(self) -> None:
        self._library.pa_threaded_mainloop_lock(self._mainloop)

    def __exit__(self, *_: object) -> None:
        self._library.pa_threaded_mainloop_unlock(self._mainloop)


def _server() -> Any:
    """soundcard's PulseAudio module, with a live connection whose streams cannot be moved."""
    with _connecting:
        try:
            from soundcard import pulseaudio

            old = pulseaudio._pulse
            if old._pa_context_get_state(old.context) != pulseaudio._pa.PA_CONTEXT_READY:
                pulseaudio._pulse = pulseaudio._PulseAudio()
                atexit.register(pulseaudio._pulse._shutdown)
        except OSError as error:
            raise CopilotError(
                "The PulseAudio client library is missing. Install libpulse0."
            ) from error
        except AssertionError as error:
            raise CopilotError(
                "No sound server is running. Start PipeWire or PulseAudio, then try again."
            ) from error
        pulse = pulseaudio._pulse
        if "_pa_stream_connect_record" not in vars(pulse):
            # Left alone, the server moves a stream whose device is gone to the default source:
            # the call's channel would silently become the microphone.
            connect, pinned = pulse._pa_stream_connect_record, pulseaudio._pa.PA_STREAM_DONT_MOVE
            pulse._pa_stream_connect_record = lambda *args: connect(*args[:-1], args[-1] | pinned)
            # soundcard defines a new class each time that it takes this lock, hundreds a second.
            lock = _MainloopLock(pulseaudio._pa, pulse.mainloop)
            pulse._lock_mainloop = lambda: lock
        return pulseaudio


class Pulse:
    def devices(self) -> list[Device]:
        pulse = _server()._pulse
        info = pulse.server_info
        monitors = {sink["id"] + ".monitor": sink["name"] for sink in pulse.sink_list}
        defaults = info.get("default source id"), f"{info.get('default sink id')}.monitor"
        return [
            Device(
                f"pulse:{source['id']}",
                monitors.get(source["id"], source["name"]),
                plays=source["id"] in monitors,
                default=source["id"] == defaults[source["id"] in monitors],
            )
            for source in pulse.source_list
        ]

    def open(self, device: Device) -> "PulseStream":
        return PulseStream(device)


class PulseStream:
    rate = 48_000
    """The server converts to this from whatever the device gives, even if that changes."""

    def __init__(self, device: Device) -> None:
        self._name = device.name
        self._module = _server()
        source = device.id.removeprefix("pulse:")
        self._recorder = self._module._Recorder(source, self.rate, 1, self.rate // 25, "Call")
        try:
            self._recorder.__enter__()
        except RuntimeError as error:
            raise CopilotError(f"“{self._name}” cannot be opened. Check its cable.") from error

    def read(self) -> Samples:
        # The recorder's own read waits for ever on a silent device, so wait here instead.
        pulse, recorder = self._module._pulse, self._recorder
        if pulse._pa_stream_get_state(recorder.stream) != self._module._pa.PA_STREAM_READY:
            raise CopilotError(f"“{self._name}” has gone. Plug it in again, or pick another.")
        recorder._record_event.clear()
        if not pulse._pa_stream_readable_size(recorder.stream):
            recorder._record_event.wait(0.2)
        chunk = (
            recorder._record_chunk() if pulse._pa_stream_readable_size(recorder.stream) else None
        )
        return np.zeros(0, np.float32) if chunk is None else chunk

    def close(self) -> None:
        self._recorder.__exit__(None, None, None)
