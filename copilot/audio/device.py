"""What each platform's way of recording offers."""

from dataclasses import dataclass
from typing import Protocol

from copilot.audio.block import Samples


@dataclass(frozen=True)
class Device:
    id: str
    """"BACKEND:NAME"; it stays the same when the device is plugged in again."""
    name: str
    plays: bool
    """True for what an output is playing, False for a microphone or another input."""
    default: bool = False


class Stream(Protocol):
    rate: int

    def read(self) -> Samples:
        """The next mono samples; none if none came for a moment. CopilotError once it is dead."""

    def close(self) -> None: ...


class Backend(Protocol):
    def devices(self) -> list[Device]:
        """Raises CopilotError when the sound system cannot be reached."""

    def open(self, device: Device) -> Stream:
        """Records from that device and never from another."""
