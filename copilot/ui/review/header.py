"""The top of the review: which call it is, its menus, and any work under way."""

from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog, QMenu, QProgressBar, QWidget

from copilot.call.state import CallState
from copilot.ui.panels.status import coverage
from copilot.ui.review.saved_call import SavedCall
from copilot.ui.text import Label, Message, Tone, Wrapped
from copilot.ui.widgets import ActionButton, Button, boxed, column, row, shortcut

_FORMATS = {
    "md": "Markdown",
    "docx": "Word",
    "txt": "Plain text",
    "csv": "Spreadsheet (CSV)",
    "vtt": "Subtitles (VTT)",
    "jsonl": "Events (JSONL)",
}


class MenuButton(Button):
    def __init__(self, text: str, menu: QMenu, role: str = "") -> None:
        super().__init__(f"{text} ▾", role)
        self.setAccessibleName(text)
        self.clicked.connect(lambda: menu.popup(self.mapToGlobal(QPoint(0, self.height() + 2))))


class Header(QWidget):
    def __init__(self, call: SavedCall) -> None:
        super().__init__()
        self._call = call
        self.second = Path()
        """The call that was last split off."""
        self.back, self.new_call = (
            shortcut(self, "Back", "Alt+Left"),
            shortcut(self, "New call", "Ctrl+N"),
        )
        self.follow_up = shortcut(self, "Follow up", "Ctrl+I")
        self.follow_up.setToolTip("Its summary, tasks and meeting, in the inbox")
        self.title, self.facts = Wrapped(role="title", lines=1), Wrapped(role="small", lines=1)
        self.exports, self.edits = QMenu(self), QMenu(self)
        self.exports.addAction("Copy to the clipboard", call.copy)
        self.exports.addSeparator()
        for kind, name in _FORMATS.items():
            self.exports.addAction(f"{name}…", partial(self._export, kind))
        self.export, self.edit = MenuButton("Export", self.exports), MenuButton("Edit", self.edits)
        top = row(
            ActionButton(self.back),
            6,
            column(self.title, self.facts, gap=0),
            self.edit,
            self.export,
            ActionButton(self.follow_up),
            ActionButton(self.new_call, "primary"),
            gap=6,
        )
        top.setStretch(2, 1)
        self.message, self.open_second = Message(lines=4), Button("Open it", "link")
        self.doing, self.cancel = Label(role="small"), Button("Cancel", "link")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self._work = boxed(row(self.doing, self.progress, self.cancel, margins=(8, 0, 0, 0)))
        outcome = row(self.message, self.open_second, None, margins=(8, 0, 0, 0))
        self.setLayout(column(top, self._work, outcome, gap=6))
        self.cancel.clicked.connect(call.cancel)
        call.said.connect(self._say)
        call.working.connect(self._show_work)
        call.progressed.connect(self._show_progress)
        call.split_off.connect(self._offer_second)
        self.show_state(None)
        self._show_work()

    def show_state(self, state: CallState | None) -> None:
        self.export.setEnabled(state is not None)
        self.follow_up.setEnabled(state is not None)
        self.edit.setEnabled(state is not None and not self._call.job)
        self.title.setText(state.title if state else "")
        self.facts.setText(_facts(state) if state else "")
        if not state:
            self._say("", "")

    def _say(self, words: str, tone: Tone) -> None:
        self.message.say(words, tone)
        self.open_second.hide()

    def _offer_second(self, path: Path) -> None:
        self.second = path
        self.open_second.show()

    def _show_work(self) -> None:
        call = self._call
        self.doing.setText(call.job)
        self.progress.setRange(0, 0)
        self.cancel.setVisible(call.can_cancel)
        self._work.setVisible(bool(call.job))
        self.edit.setEnabled(call.state is not None and not call.job)
        if call.job:
            self._say("", "")

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _export(self, kind: str) -> None:
        suggested = str(Path.home() / f"{self._call.path.stem}.{kind}")
        if name := QFileDialog.getSaveFileName(self, "Export the call", suggested, f"*.{kind}")[0]:
            self._call.export(kind, Path(name))


def _facts(state: CallState) -> str:
    began = datetime.fromisoformat(state.started.started)
    named = (state.account, state.template.name) if state.own_title else ()
    when = f"{began.day} {began:%b %Y, %H:%M}"
    return " · ".join(filter(None, [f"{coverage(state)} covered", when, *named]))
