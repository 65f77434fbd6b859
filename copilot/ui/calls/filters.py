"""Which calls the list, the search and the trends are about."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import TypedDict

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from copilot.plan.fields import folded
from copilot.ui.widgets import Picker, row
from copilot.workflows.library import Row

_ANY = " "
"""No folded name is a space. The empty one stands for the calls with no account."""
_DATES = {
    _ANY: "Any date",
    "1": "Today",
    "7": "Last 7 days",
    "30": "Last 30 days",
    "90": "Last 90 days",
    "365": "Last 12 months",
}


class Chosen(TypedDict):
    account: str | None
    template: str | None
    since: date | None


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.account, self.date, self.template = self._pickers = (
            Picker("Account"),
            Picker("Date"),
            Picker("Template"),
        )
        self.date.offer(_DATES, _ANY)
        self.offer([])
        self.setLayout(row(*self._pickers))
        for picker in self._pickers:
            picker.picked.connect(self.changed)

    @property
    def chosen(self) -> Chosen:
        account, days, template = map(_choice, self._pickers)
        since = date.today() - timedelta(int(days) - 1) if days else None
        return Chosen(account=account, template=template, since=since)

    @property
    def account_name(self) -> str:
        return self.account.currentText() if _choice(self.account) else ""

    @property
    def narrows(self) -> bool:
        return any(_choice(picker) is not None for picker in self._pickers)

    def offer(self, calls: Sequence[Row]) -> None:
        _offer(self.account, "All accounts", (call.account for call in calls))
        _offer(self.template, "All templates", (call.template for call in calls))

    def clear(self) -> None:
        for picker in self._pickers:
            picker.setCurrentIndex(0)


def _choice(picker: Picker) -> str | None:
    return picker.currentData() if picker.currentIndex() > 0 else None


def _offer(picker: Picker, everything: str, names: Iterable[str]) -> None:
    """A choice whose last call has gone stays, so that the list never widens unasked."""
    spelt = {folded(name): name or "No account" for name in reversed(dict.fromkeys(names))}
    if (chosen := _choice(picker)) is not None:
        spelt.setdefault(chosen, picker.currentText())
    picker.offer(
        {_ANY: everything} | dict(sorted(spelt.items())), _ANY if chosen is None else chosen
    )
