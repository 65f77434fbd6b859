"""Commands that open the window."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from copilot import bundled
from copilot.cli.options import overrides
from copilot.errors import CopilotError


def home(options: Namespace) -> None:
    open_window(options, None)


def demo(options: Namespace) -> None:
    open_window(options, bundled.DEMO_CALL)


def open_window(options: Namespace, replay: Path | None) -> None:
    screens = "DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise CopilotError("There is no screen to open the window on. Use `listen` or `replay`.")
    try:
        from copilot.ui.app import run
    except ImportError as error:
        raise CopilotError(
            f"The window needs a system library ({error}). The README lists the packages."
        ) from error
    run(overrides(options), replay, options.brief)
