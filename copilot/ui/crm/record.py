"""The record that a call's notes go to."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from copilot.crm.connection import NAMES, Match
from copilot.ui.crm.search import RecordSearch
from copilot.ui.latest import Latest
from copilot.ui.preferences import Preferences
from copilot.ui.text import Message
from copilot.ui.widgets import Button, column, row
from copilot.workflows import sending


class RecordPicker(QWidget):
    """Takes no room unless the CRM has records. It asks the CRM only when the user does."""

    linked = Signal(object)
    """The Match that the user chose, once that is saved."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._call, self._crm = preferences, "", preferences.settings.crm
        self.current, self.change = Message(lines=2), Button("Choose a record", "link")
        self.search = RecordSearch(preferences)
        self._reading = Latest(preferences.files, lambda error: self.current.say(str(error)))
        head = row(self.current, self.change)
        head.setStretch(0, 1)
        self.setLayout(column(head, self.search, gap=6))
        self.change.clicked.connect(self.ask)
        self.search.chosen.connect(self._link)
        self.search.cancelled.connect(self.change.setFocus)
        preferences.changed.connect(self._follow_settings)
        self.open("")

    def open(self, call_id: str) -> None:
        settings = self._preferences.settings
        if call_id != self._call or settings.crm != self._crm or not call_id:
            self.search.dismiss()
            self.search.query.clear()
            self.current.say("")
        self._call, self._crm = call_id, settings.crm
        self._reading.forget()
        self.change.setVisible(applies := bool(call_id) and sending.has_records(settings))
        if applies:
            self._reading.ask(lambda: sending.linked(call_id, settings), self._show)

    def ask(self) -> None:
        """Offer the likely records."""
        call_id, settings = self._call, self._preferences.settings
        self.search.show()
        self.search.look(lambda: sending.matches(call_id, "", settings))

    def shut_down(self) -> None:
        self.search.shut_down()

    def _follow_settings(self) -> None:
        if self._preferences.settings.crm != self._crm:
            self.open(self._call)

    def _show(self, match: Match | None) -> None:
        told = match.label if match else "no record chosen yet"
        self.current.say(f"{NAMES[self._crm]}: {told}", "quiet")
        self.change.setText("Change" if match else "Choose a record")

    def _link(self, match: Match) -> None:
        call_id, settings = self._call, self._preferences.settings
        self.search.dismiss()
        self.change.setFocus()

        def saved(_: None) -> None:
            if call_id == self._call:
                self.open(call_id)
                self.linked.emit(match)

        self._preferences.files.run(
            lambda: sending.link(call_id, match, settings),
            saved,
            lambda error: self.current.say(str(error)),
        )
