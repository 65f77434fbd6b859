"""The table of calls, with opening and deleting."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from copilot.errors import CopilotError
from copilot.ui.calls.table import CallTable
from copilot.ui.recall import call_name, counted, day
from copilot.ui.shelf import Confirm
from copilot.ui.text import Label, Message, restyle
from copilot.ui.widgets import Button, column, row
from copilot.ui.worker import Worker
from copilot.workflows import library


class Listing(QWidget):
    changed = Signal()

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self.table, self.count = CallTable(), Label(role="small")
        self.confirm, self.problem = Confirm(), Message()
        self.open, self.delete = Button("Open"), Button("Delete…")
        foot = row(self.count, None, self.delete, self.open, gap=6)
        self.setLayout(column(self.table, self.confirm, self.problem, foot))
        self.table.chosen.connect(self._follow_choice)
        self.table.delete_asked.connect(self._ask)
        self.delete.clicked.connect(self._ask)
        self.open.clicked.connect(self.table.open_current)
        self.confirm.confirmed.connect(self._delete)
        for answer in self.confirm.yes, self.confirm.no:
            answer.clicked.connect(lambda: self.table.setFocus())
        self._follow_choice()

    def fill(self, calls: list[library.Row], total: int) -> None:
        self.table.fill(calls)
        self.count.setText(f"{len(calls):,} of " * (len(calls) < total) + counted(total, "call"))

    def _follow_choice(self) -> None:
        """The question goes, so that its answer can never apply to another call."""
        self.confirm.hide()
        for button in self.open, self.delete:
            button.setEnabled(self.table.current is not None)
        restyle(self.delete, tone="bad" if self.table.current else "")

    def _ask(self) -> None:
        if call := self.table.current:
            self.problem.say("")
            self.confirm.ask(
                f"Delete the call of {day(call.started.isoformat())} ({call_name(call)})? Its"
                " transcript, notes and what later calls recall of it go for good.",
                "Delete",
            )

    def _delete(self) -> None:
        if call := self.table.current:
            self.table.clearSelection()
            self.problem.say("Deleting…", "quiet")
            self._worker.run(partial(library.delete_call, call.id), self._deleted, self._deleted)

    def _deleted(self, error: CopilotError | None) -> None:
        self.problem.say(str(error or ""))
        self.changed.emit()
