"""What an account's calls add up to: coverage, MEDDPICC, and the calls themselves."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from copilot.call.template import LETTERS, Letter
from copilot.errors import CopilotError
from copilot.ui.call_line import call_line
from copilot.ui.calls.charts import Bars, Chart, Mark
from copilot.ui.latest import Latest
from copilot.ui.recall import counted, day, short_title
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.theme import scaled
from copilot.ui.widgets import Panel, boxed, column, row
from copilot.ui.worker import Worker
from copilot.workflows.library import AccountSummary, account_summary

_MOST_CALLS = 30


class Totals(QWidget):
    opened = Signal(object)
    """A saved call's path."""

    def __init__(self) -> None:
        super().__init__()
        self.worker, self.message = Worker("totals", self), Message()
        self._latest = Latest(self.worker, self._failed)
        self.chart = Chart("Added up", Bars(), "")
        self.letters: dict[Letter, Wrapped] = {}
        self.calls: list[QWidget] = []
        self._list, letters = column(gap=4), column(gap=6)
        for letter, name in LETTERS.items():
            self.letters[letter] = Wrapped(lines=2)
            letters.addLayout(_pair(name, self.letters[letter]))
        self._more = Message()
        parts = _section("Calls", column(self._list, self._more)), _section("MEDDPICC", letters)
        self._body = boxed(column(self.chart, *parts, gap=12))
        self.setLayout(column(self.message, self._body))

    def wait(self) -> None:
        self._latest.forget()
        self._body.hide()
        self.message.say("Adding up…", "quiet")

    def open(self, account: str) -> None:
        self._latest.ask(partial(account_summary, account), self._show)

    def _show(self, summary: AccountSummary) -> None:
        calls, known = summary.calls, len(summary.letters)
        self.message.say("" if calls else "No calls with this account yet.", "quiet")
        self._body.setVisible(bool(calls))
        totals = ("Coverage", summary.covered, summary.items), ("MEDDPICC", known, len(LETTERS))
        self.chart.fill(
            [
                Mark(name, some / every, f"{some} of {every}")
                for name, some, every in totals
                if every
            ],
            f"Over {counted(len(calls), 'call')}. Items asked on every call are left out.",
        )
        for letter, label in self.letters.items():
            if said := summary.letters.get(letter):
                words = f"“{said.quote}”" if said.quote else "You ticked it"
                label.say(f"{day(said.date)}: {words}")
            else:
                briefed = letter in summary.letters
                label.say("In your brief" if briefed else "Not known", "" if briefed else "quiet")
        for old in self.calls:
            old.hide()
            old.deleteLater()
        self.calls = [
            call_line(call, short_title(call), "", self.opened.emit) for call in calls[:_MOST_CALLS]
        ]
        for new in self.calls:
            self._list.addWidget(new)
        more = len(calls) - len(self.calls)
        self._more.say(f"And {more:,} earlier, on the Calls page." if more else "", "quiet")

    def _failed(self, error: CopilotError) -> None:
        self.message.say(str(error))


def _pair(name: str, words: Wrapped) -> QLayout:
    label = Label(name, "strong")
    label.setFixedWidth(scaled(126))
    layout = row(label, words)
    layout.setStretch(1, 1)
    return layout


def _section(title: str, body: QLayout) -> Panel:
    panel = Panel(title)
    panel.setLayout(column(Label(title, "title"), body, margins=(16, 14, 12, 14)))
    return panel
