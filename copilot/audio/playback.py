"""Playing a short sound."""

import sys

from copilot.audio import portaudio, pulse
from copilot.audio.block import Samples
from copilot.audio.device import Device
from copilot.errors import CopilotError

PLAYBACK_RATE = 48_000


def play(samples: Samples, output: Device | None) -> None:
    """Blocks until the mono `samples` have been played. None is the system's default output."""
    try:
        if sys.platform == "linux":
            _through_pulse(samples, output)
        else:
            portaudio._library().play(samples, PLAYBACK_RATE, blocking=True)
    except CopilotError:
        raise
    except Exception as error:
        name = f"“{output.name}”" if output else "the default output"
        raise CopilotError(
            f"Nothing can be played on {name}. Plug it in again, or pick another."
        ) from error


def _through_pulse(samples: Samples, output: Device | None) -> None:
    sink = output.id.removeprefix("pulse:").removesuffix(".monitor") if output else "@DEFAULT_SINK@"
    with pulse._server()._Player(sink, PLAYBACK_RATE, 1, PLAYBACK_RATE // 2, "Check") as player:
        player.play(samples)
