"""Getting a call's approved artifacts out: to the CRM, the clipboard or a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from copilot.crm import documents
from copilot.crm.connection import NAMES, Outcome
from copilot.errors import CopilotError
from copilot.files import write_atomically
from copilot.review.approval import waiting
from copilot.review.artifact import Review
from copilot.ui.crm.record import RecordPicker
from copilot.ui.inbox.desk import Desk, Entry
from copilot.ui.inbox.errands import Errands
from copilot.ui.preferences import Preferences
from copilot.ui.review.header import MenuButton
from copilot.ui.text import Message, Tone
from copilot.ui.widgets import ActionButton, column, row, shortcut
from copilot.workflows import reviewing, sending

_ESSENTIALS = "summary", "action_item", "appointment"
_FILES: dict[str, tuple[str, Callable[[Review], bytes]]] = {
    "eml": ("Save the e-mail (.eml)…", documents.as_eml),
    "ics": ("Save the meeting (.ics)…", documents.as_ics),
    "csv": ("Save as a spreadsheet (CSV)…", documents.as_csv),
}


def is_unsent(review: Review) -> bool:
    return any(a.is_approved and a.draft.type in _ESSENTIALS for a in review.artifacts)


def _is_all_sent(review: Review) -> bool:
    """The e-mail is the user's own to send."""
    states = {each.state for each in review.artifacts if each.draft.type != "email"}
    return "delivered" in states and not states & {"approved", "auto_approved"}


class Delivery(QWidget):
    about_to_deliver = Signal()
    errands: Errands

    def __init__(self, preferences: Preferences, desk: Desk) -> None:
        super().__init__()
        self._preferences, self._desk = preferences, desk
        self._entry: Entry | None = None
        self._sending: set[str] = set()
        self._queued: set[str] = set()
        self._held = ""
        """The call that is sent as soon as its record is chosen."""
        self._told: dict[str, tuple[str, Tone]] = {}
        self.send = shortcut(self, "Approve and send", "Ctrl+Return")
        self.send.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self.menu, self.outcome = QMenu(self), Message(4)
        self.picker = RecordPicker(preferences)
        self.menu.addAction("Copy what is approved as text", self._copy)
        for kind, (text, _) in _FILES.items():
            self.menu.addAction(text, partial(self._choose_file, kind))
        buttons = row(ActionButton(self.send, "primary"), MenuButton("Export", self.menu), None)
        self.setLayout(column(buttons, self.outcome, self.picker))
        self.send.triggered.connect(self._approve_and_send)
        self.picker.linked.connect(self._resume)

    @property
    def _call(self) -> str:
        return self._entry.row.id if self._entry else ""

    def show_entry(self, entry: Entry | None) -> None:
        before, self._entry = self._call, entry
        if self._call != before:
            self.picker.open(self._call)
        crm = NAMES.get(self._preferences.settings.crm)
        self.send.setText("Approve and send" if crm else "Approve and copy")
        where = f"send all that is approved to {crm}" if crm else "copy all that is approved"
        self.send.setToolTip(f"Approve the summary, tasks and meeting, and {where}")
        self.send.setEnabled(bool(entry) and self._call not in self._sending)
        self.picker.setVisible(sending.has_records(self._preferences.settings))
        if entry and self._call in self._queued and _is_all_sent(entry.review):
            self._queued.discard(self._call)
            self._told[self._call] = "Sent from the outbox.", "good"
        self.outcome.say(*self._told.get(self._call, ("", "")))

    def shut_down(self) -> None:
        self.picker.shut_down()

    def _say(self, call: str, words: str, tone: Tone) -> None:
        self._told[call] = words, tone
        self.show_entry(self._entry)

    def _approve_and_send(self) -> None:
        if not (entry := self._entry):
            return
        call = self._call
        ids = [each.id for each in waiting(entry.review) if each.draft.type in _ESSENTIALS]
        approve = partial(reviewing.decide, call, ids, True)
        self.about_to_deliver.emit()
        if self._preferences.settings.crm == "none":
            self._desk.run(call, lambda: documents.as_text(approve()), partial(self._copied, call))
        else:
            self._desk.run(call, approve, lambda _: self._send(call))

    def _send(self, call: str) -> None:
        def finished(outcome: Outcome) -> None:
            self._sending.discard(call)
            self._say(call, outcome.message, "good" if outcome.ok else "warn")
            if outcome.needs_record and call == self._call:
                self._held = call
                self.picker.search.show()
                self.picker.search.offer(list(outcome.matches))
            else:
                self.picker.open(self._call)
            if outcome.waiting:
                self._queued.add(call)
            self._desk.reload()
            self.errands.flush()

        settings = self._preferences.settings
        self._sending.add(call)
        self._queued.discard(call)
        self._held = ""
        self._say(call, f"Sending to {NAMES.get(settings.crm)}…", "quiet")
        self.errands.network.run(
            partial(sending.send, call, settings),
            finished,
            lambda error: finished(Outcome(problem=str(error))),
        )

    def _resume(self) -> None:
        if self._held == self._call:
            self._send(self._call)

    def _copy(self) -> None:
        call = self._call
        self._desk.run(
            call, lambda: documents.as_text(sending.reviewed(call)), partial(self._copied, call)
        )

    def _copied(self, call: str, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self._say(call, "What is approved is on the clipboard, ready to paste.", "good")

    def _choose_file(self, kind: str) -> None:
        """The document is made first, so that no name is asked for one that cannot be."""
        call = self._call

        def ask(content: bytes) -> None:
            suggested = str(Path.home() / f"{call}.{kind}")
            if name := QFileDialog.getSaveFileName(self, "Save", suggested, f"*.{kind}")[0]:
                self._desk.worker.run(
                    partial(_write, Path(name), content),
                    lambda _: self._say(call, f"Saved as {Path(name).name}.", "good"),
                    self._desk.fail,
                )

        self.about_to_deliver.emit()
        self._desk.run(call, lambda: _FILES[kind][1](sending.reviewed(call)), ask)


def _write(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise CopilotError(f"Cannot save {path}: {error.strerror}. Choose another place.") from None
