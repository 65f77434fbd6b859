"""The last few calls, each a way to its review."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from copilot.services import folders
from copilot.ui.call_line import call_line
from copilot.ui.text import Label, Message
from copilot.ui.widgets import Panel, column
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.archive.recent import Recent

_SHOWN = 5


class RecentCalls(Panel):
    opened = Signal(object)
    """A saved call's path."""

    def __init__(self, files: Worker) -> None:
        super().__init__("Recent calls")
        self._files = files
        self._calls: list[Recent] = []
        self.rows: list[QWidget] = []
        self._list, self.problem = column(gap=4), Message()
        caption = Label("RECENT CALLS", "caption")
        self.setLayout(column(caption, self._list, self.problem, margins=(18, 13, 12, 13)))
        self.hide()

    def reload(self) -> None:
        self._files.run(_recent, self._show, lambda error: self._fail(str(error)))

    def _fail(self, problem: str) -> None:
        self.problem.say(problem)
        self.show()

    def _show(self, calls: list[Recent]) -> None:
        self.problem.say("")
        self.setVisible(bool(calls))
        if calls != self._calls:
            for old in self.rows:
                old.hide()
                old.deleteLater()
            self._calls, self.rows = calls, [self._row(call) for call in calls]
            for new in self.rows:
                self._list.addWidget(new)

    def _row(self, call: Recent) -> QWidget:
        return call_line(call, call.account or "No account", call.template, self.opened.emit)


def _recent() -> list[Recent]:
    from copilot.archive.recent import recent_calls

    return recent_calls(folders.calls(), _SHOWN)
