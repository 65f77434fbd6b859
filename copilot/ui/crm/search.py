"""Searching the CRM, and choosing one of the records found."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from copilot.crm.connection import Match
from copilot.errors import CopilotError
from copilot.ui.latest import Latest
from copilot.ui.preferences import Preferences
from copilot.ui.text import Message
from copilot.ui.theme import scaled
from copilot.ui.widgets import Button, Field, column, row
from copilot.ui.worker import Worker
from copilot.workflows import sending


class RecordSearch(QWidget):
    chosen = Signal(object)
    cancelled = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._network = preferences, Worker("crm", self)
        self.asking = Latest(self._network, self._failed)
        self._matches: list[Match] = []
        self.query = Field("Search the CRM", "A name, a company or an e-mail")
        self.search, self.cancel = Button("Search"), Button("Cancel")
        self.use, self.message = Button("Use this record", "primary"), Message()
        self.results = QListWidget()
        self.results.setAccessibleName("Records found")
        self.results.setFixedHeight(scaled(120))
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        buttons = row(self.use, self.cancel, None)
        self.setLayout(column(row(self.query, self.search), self.message, self.results, buttons))
        self.query.returnPressed.connect(self._search)
        self.search.clicked.connect(self._search)
        self.results.currentRowChanged.connect(lambda place: self.use.setEnabled(place >= 0))
        self.results.itemActivated.connect(self._choose)
        self.use.clicked.connect(self._choose)
        self.cancel.clicked.connect(self.dismiss)
        self.cancel.clicked.connect(self.cancelled)
        self._list([])

    def look(self, job: Callable[[], list[Match]]) -> None:
        self._list([])
        self.message.say("Searching…", "quiet")
        self.asking.ask(job, self.offer)

    def offer(self, matches: list[Match]) -> None:
        """None is selected, so that a stray Enter cannot pick the wrong customer."""
        self._list(matches)
        if matches:
            self.message.say("Which record is it?", "quiet")
            self.results.setFocus()
            self.results.setCurrentRow(-1)
        else:
            self.message.say("No record matches. Try another name, or an e-mail.", "warn")
            self.query.setFocus()

    def dismiss(self) -> None:
        self.asking.forget()
        self.hide()

    def shut_down(self) -> None:
        self._network.close()

    def _list(self, matches: list[Match]) -> None:
        self._matches = matches
        self.results.clear()
        self.results.addItems([match.label for match in matches])
        self.results.setVisible(bool(matches))
        self.use.setEnabled(False)

    def _search(self) -> None:
        text, settings = self.query.text(), self._preferences.settings
        if text.strip():
            self.look(lambda: sending.find(text, settings))

    def _choose(self) -> None:
        if (place := self.results.currentRow()) >= 0:
            self.chosen.emit(self._matches[place])

    def _failed(self, error: CopilotError) -> None:
        self.message.say(str(error))
