"""The bar that leads between the pages, and the pages that it builds on their first visit."""

from collections.abc import Callable
from typing import Protocol, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from copilot.ui.launcher import Launcher
from copilot.ui.preferences import Preferences
from copilot.ui.sound import Sound
from copilot.ui.text import restyle
from copilot.ui.widgets import ActionButton, row, shortcut

HOME, CALLS, INBOX, REVIEW = "Call", "Calls", "Inbox", "Review"
_PAGES = {
    CALLS: "copilot.ui.calls.page",
    INBOX: "copilot.ui.inbox.page",
    "Templates": "copilot.ui.templates.page",
    "Accounts": "copilot.ui.accounts.page",
    "Playbook": "copilot.ui.playbook.page",
    "Settings": "copilot.ui.settings.page",
}
_OFF_THE_BAR = {REVIEW: "copilot.ui.review.page"}


class Page(Protocol):
    def shut_down(self) -> None:
        """Save what is pending, and close any workers."""


def build_page(name: str, preferences: Preferences, launcher: Launcher, sound: Sound) -> QWidget:
    from importlib import import_module

    page = getattr(import_module((_PAGES | _OFF_THE_BAR)[name]), f"{name}Page")
    return cast(Callable[..., QWidget], page)(preferences, launcher, sound)


class Navigation(QFrame):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Pages")
        self.buttons: dict[str, ActionButton] = {}
        for place, name in enumerate([HOME, *_PAGES], 1):
            action = shortcut(self, "New call" if name == HOME else name, f"Ctrl+{place}")
            action.triggered.connect(lambda _=False, name=name: self.chosen.emit(name))
            self.buttons[name] = ActionButton(action, "tab")
        *others, settings = self.buttons.values()
        self.setLayout(row(*others, None, settings, gap=2, margins=(12, 2, 12, 0)))
        self.show_current(HOME)

    def show_current(self, current: str) -> None:
        for name, button in self.buttons.items():
            restyle(button, current="yes" if name == current else "")
            button.setAccessibleDescription("Current page" if name == current else "")
