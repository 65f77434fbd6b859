"""Filling an account's brief from the CRM."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from copilot.crm.connection import Match, Profile
from copilot.errors import CopilotError
from copilot.ui.crm.search import RecordSearch
from copilot.ui.preferences import Preferences
from copilot.ui.text import Message
from copilot.ui.widgets import Button, column, row
from copilot.workflows import sending


class FillFromCrm(QWidget):
    found = Signal(object)
    """A Profile for the account that is open."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._account = preferences, ""
        self.button, self.message = Button("Fill from the CRM"), Message()
        self.search = RecordSearch(preferences)
        self.setLayout(column(row(self.button, None), self.message, self.search, gap=6))
        self.button.clicked.connect(lambda: self._read(None))
        self.search.chosen.connect(self._read)
        self.search.cancelled.connect(self.button.setFocus)
        self.open("")

    def open(self, account: str) -> None:
        self._account = account
        self.search.dismiss()
        self.message.say("")

    def _read(self, match: Match | None) -> None:
        account, settings = self._account, self._preferences.settings
        self.button.setFocus()
        self.search.dismiss()
        self.message.say("Asking the CRM…", "quiet")

        def read() -> Profile | CopilotError:
            try:
                return sending.profile_of(account, settings, match)
            except CopilotError as error:
                return error

        self.search.asking.ask(read, self._answered)

    def _answered(self, answer: Profile | CopilotError) -> None:
        if isinstance(answer, Profile):
            self.found.emit(answer)
        elif isinstance(answer, sending.Ambiguous):
            self.message.say("")
            self.search.show()
            self.search.query.setText(self._account)
            self.search.offer(answer.matches)
        else:
            self.message.say(str(answer))
