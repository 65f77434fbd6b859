"""Claiming a few key combinations for the length of a call. No other key is ever seen."""

import os
from collections.abc import Callable, Sequence
from typing import Protocol

from PySide6.QtGui import QGuiApplication, QKeySequence

from copilot.ui.hotkeys.macos import MacKeys
from copilot.ui.hotkeys.windows import WindowsKeys
from copilot.ui.hotkeys.x11 import X11Keys

MODIFIERS = "Ctrl+Alt+Shift"
"""All three, because a claimed combination is lost to every other app, the call app included."""
_UNTRIED = "They have not been tried on {}, so try them in the sample call."


class SystemKeys(Protocol):
    def claim(self, letter: str) -> bool:
        """With MODIFIERS. False if another app holds it."""

    def close(self) -> None: ...


_SYSTEMS: dict[str, tuple[Callable[[Callable[[str], None]], SystemKeys], str]] = {
    "xcb": (X11Keys, ""),
    "windows": (WindowsKeys, _UNTRIED.format("Windows")),
    "cocoa": (MacKeys, _UNTRIED.format("macOS")),
}


def combination(letter: str) -> QKeySequence:
    return QKeySequence(f"{MODIFIERS}+{letter}")


def spelled(letter: str) -> str:
    return combination(letter).toString(QKeySequence.SequenceFormat.NativeText)


class Claim:
    def __init__(self, letters: Sequence[str], pressed: Callable[[str], None]) -> None:
        self.held: list[str] = []
        self.trouble = self.caveat = ""
        self._system: SystemKeys | None = None
        platform = QGuiApplication.platformName()
        # Under XWayland a grab succeeds, but hears nothing while a Wayland app has the focus.
        if platform.startswith("wayland") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
            self.trouble = "On Wayland they work only while this window has the focus."
            return
        try:
            make, self.caveat = _SYSTEMS[platform]
            self._system = make(pressed)
        except (KeyError, OSError):
            self.trouble = "On this system they work only while this window has the focus."
            return
        self.held = [letter for letter in letters if self._system.claim(letter)]
        if taken := [spelled(letter) for letter in letters if letter not in self.held]:
            self.trouble = f"The system refused {', '.join(taken)}, which another app may hold."

    def release(self) -> None:
        if self._system:
            self._system.close()
        self._system, self.held = None, []
