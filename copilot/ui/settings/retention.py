"""How long calls are kept. A period that would delete some says how many, and asks first."""

from datetime import datetime, timedelta
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from copilot.ui.latest import Latest
from copilot.ui.preferences import Preferences
from copilot.ui.recall import counted
from copilot.ui.retention import Retention
from copilot.ui.settings.controls import Choice, hint
from copilot.ui.shelf import Confirm
from copilot.ui.text import Message
from copilot.ui.widgets import captioned, column, halves
from copilot.workflows.library import list_calls

_PERIODS = {0: "For ever", 730: "2 years", 365: "1 year", 180: "180 days", 90: "90 days"}
_PERIODS |= {30: "30 days", 7: "7 days"}


class _Period(Choice):
    def _choose(self, text: str) -> None:
        """Nothing changes until the calls at stake are counted."""

    def _name(self, value: str) -> str:
        return counted(int(value), "day")


class RetentionSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self.retention = preferences, Retention(self)
        self._counting = Latest(self.retention.worker, lambda error: self._withdraw(str(error)))
        self._days = 0
        self.period = _Period(preferences, "retention_days", "Keep calls", _PERIODS)
        self.confirm, self.message = Confirm(), Message()
        about = hint("Calls older than this, imported ones too, are deleted when the app starts.")
        choice = halves(captioned("Keep calls", self.period), column())
        self.setLayout(column(choice, self.confirm, self.message, about, gap=6))
        self.period.picked.connect(lambda days: self._consider(int(days)))
        self.confirm.confirmed.connect(self._delete)
        self.confirm.no.clicked.connect(lambda: self._withdraw(""))
        self.retention.applied.connect(
            lambda n: self.message.say(f"{counted(n, 'call')} deleted.", "good")
        )
        preferences.changed.connect(lambda: self._withdraw(""))
        self.retention.failed.connect(self.message.say)

    def hideEvent(self, event: QHideEvent) -> None:
        self._withdraw("")

    def _consider(self, days: int) -> None:
        self._days, before = days, self._preferences.settings.retention_days
        self._withdraw("")
        self.period.setCurrentIndex(self.period.findData(str(days)))
        if days and (not before or days < before):
            self.message.say("Counting the calls that this would delete…", "quiet")
            self._counting.ask(partial(_older_than, days), self._counted)
        else:
            self._keep()

    def _counted(self, count: int) -> None:
        self.message.say("")
        if count:
            calls, period = counted(count, "call"), _PERIODS.get(self._days)
            question = f"This deletes {calls} older than {period}, now and for good."
            self.confirm.ask(question, f"Delete {calls}")
        else:
            self._keep()
            self.message.say("No call is that old yet.", "quiet")

    def _keep(self) -> None:
        self._preferences.change(retention_days=self._days)

    def _delete(self) -> None:
        self._keep()
        self.message.say("Deleting…", "quiet")
        self.retention.apply(self._preferences.settings)

    def _withdraw(self, problem: str) -> None:
        self._counting.forget()
        self.confirm.hide()
        self.message.say(problem)
        self.period.show_setting()


def _older_than(days: int) -> int:
    oldest = datetime.now().astimezone() - timedelta(days)
    return sum(call.started < oldest for call in list_calls())
