"""Opening the window, and running it until it closes."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSocketNotifier, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from copilot.errors import CopilotError
from copilot.ui.preferences import Preferences
from copilot.ui.theme import Theme
from copilot.ui.window import Window


def run(overrides: dict[str, Any], replay: Path | None, brief: Path | None = None) -> None:
    """`overrides` are settings for this run only. With `replay`, that file starts at once."""
    app = QApplication(["discovery-copilot"])
    app.setQuitOnLastWindowClosed(False)
    window = open_window(app, overrides, replay, brief)
    window.closed.connect(lambda: app.exit())
    with _on_interrupt(lambda: QTimer.singleShot(0, window, window.close)):
        app.exec()
        window.shut_down()
    if window.not_saved:
        raise CopilotError(
            "The window closed before the call could be saved."
            " Make room in the data folder before the next one."
        )


def open_window(
    app: QApplication,
    overrides: dict[str, Any] | None = None,
    replay: Path | None = None,
    brief: Path | None = None,
) -> Window:
    app.setStyle("Fusion")
    if QFontDatabase.hasFamily("Inter"):
        font = app.font()
        font.setFamily("Inter")
        app.setFont(font)
    preferences = Preferences(overrides or {})
    theme = Theme(app, preferences.settings.theme, preferences.settings.text_size)
    preferences.changed.connect(
        lambda: theme.choose(preferences.settings.theme, preferences.settings.text_size)
    )
    window = Window(preferences, replay, brief)
    preferences.setParent(window)
    theme.setParent(window)
    window.show()
    return window


@contextmanager
def _on_interrupt(handle: Callable[[], None]) -> Iterator[None]:
    """Python handles signals only between its own steps, so a socket wakes it from Qt's loop."""
    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reader.recv(64))
        old_fd = signal.set_wakeup_fd(writer.fileno())
        numbers = signal.SIGINT, signal.SIGTERM
        old_handlers = [signal.signal(number, lambda *_: handle()) for number in numbers]
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(old_fd)
            for number, handler in zip(numbers, old_handlers, strict=True):
                signal.signal(number, handler)
