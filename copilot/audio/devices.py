"""Listing this computer's devices, and choosing one for each side."""

import sys

from copilot.audio.block import THEM, YOU
from copilot.audio.device import Backend, Device, Stream
from copilot.audio.portaudio import PortAudio
from copilot.audio.pulse import Pulse
from copilot.errors import CopilotError

_BACKENDS: dict[str, Backend] = {"pulse": Pulse(), "portaudio": PortAudio()}
_NATIVE = "pulse" if sys.platform == "linux" else "portaudio"
_ROUTERS = {"portaudio:default", "portaudio:pulse", "portaudio:pipewire", "portaudio:sysdefault"}
"""ALSA's names for "whatever the sound server picks", which is the microphone unless told."""


def list_devices() -> list[Device]:
    """Every device, the system's own kind first. Raises CopilotError if there is none."""
    found: list[Device] = []
    troubles = []
    for name in dict.fromkeys([_NATIVE, "portaudio"]):
        try:
            found += [d for d in _BACKENDS[name].devices() if d.id not in _ROUTERS]
        except CopilotError as error:
            troubles.append(error)
    if not found:
        raise (troubles or [CopilotError("No sound device was found. Plug in a microphone.")])[0]
    return found


def choose(channel: int, wanted_id: str) -> Device:
    """The device with that id, or with none the side's default. Never a stand-in."""
    backend = _BACKENDS.get(wanted_id.partition(":")[0], _BACKENDS[_NATIVE])
    for device in backend.devices():
        is_default = device.default and device.plays == (channel == THEM)
        if device.id == wanted_id if wanted_id else is_default:
            if channel == THEM and device.id in _ROUTERS:
                break
            return device
    if wanted_id:
        side = "microphone" if channel == YOU else "call audio device"
        name = wanted_id.partition(":")[2] or wanted_id
        raise CopilotError(f"The {side} “{name}” is not there. Plug it in, or pick another.")
    if channel == YOU:
        raise CopilotError("No microphone was found. Plug one in, or pick one.")
    if _NATIVE == "pulse":
        raise CopilotError("No sound output was found. Plug in speakers or headphones.")
    raise CopilotError(
        "No call audio device is chosen. Pick an input that carries the call,"
        " such as BlackHole or VB-CABLE."
    )


def open_stream(device: Device) -> Stream:
    return _BACKENDS[device.id.partition(":")[0]].open(device)
