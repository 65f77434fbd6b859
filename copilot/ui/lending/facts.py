"""A loan call's facts, to check and correct."""

import re
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from copilot.errors import CopilotError
from copilot.plan.rates import HIGHEST_PERCENT
from copilot.review.artifact import Review
from copilot.review.loan.deal import LONGEST_YEARS
from copilot.ui.lending.entries import Entry, grid, labelled
from copilot.ui.settings.controls import hint
from copilot.ui.text import Message
from copilot.ui.widgets import Picker, Switch, boxed, column

_MOST_DOLLARS = 100_000_000
_FIGURES = {
    "price": ("Price or value", 1000, _MOST_DOLLARS),
    "down_payment": ("Down payment", 0, _MOST_DOLLARS),
    "loan_amount": ("Loan amount", 1000, _MOST_DOLLARS),
    "monthly_income": ("Income a month", 0, _MOST_DOLLARS),
    "monthly_debts": ("Debts a month", 0, _MOST_DOLLARS),
    "credit_score": ("Credit score", 300, 850),
    "rate_percent": ("Rate, %", 0, HIGHEST_PERCENT),
    "term_years": ("Term, years", 1, LONGEST_YEARS),
}
_FURTHER = {
    "annual_tax": ("Tax a year", 0, _MOST_DOLLARS),
    "annual_insurance": ("Insurance a year", 0, _MOST_DOLLARS),
    "monthly_hoa": ("HOA a month", 0, _MOST_DOLLARS),
    "cash_out": ("Cash out", 0, _MOST_DOLLARS),
}
_YES_OR_NO = {"yes": "Yes", "no": "No"}
_HOMES = {"primary": "Main home", "second_home": "Second home", "investment": "Investment"}
_CHOICES = {
    "purpose": ("Purpose", {"purchase": "Purchase", "refinance": "Refinance"}),
    "occupancy": ("Occupancy", _HOMES),
    "veteran": ("Military service", _YES_OR_NO),
    "first_time_buyer": ("First-time buyer", _YES_OR_NO),
}
_AS_HEARD = "As heard"
_NUMBER = re.compile(r"\$? ?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+) ?([km%]?)", re.IGNORECASE)


class FactsForm(QWidget):
    corrected = Signal(dict)
    """Only the fact that changed, by name. None says that it is unknown."""

    def __init__(self) -> None:
        super().__init__()
        self._call = ""
        self._problems: dict[str, str] = {}
        self.entries = {name: Entry(title) for name, (title, *_) in (_FIGURES | _FURTHER).items()}
        self.pickers = {name: Picker(title) for name, (title, _) in _CHOICES.items()}
        self.problem, self.about, self.more = Message(), hint(""), Switch("More facts")
        for name, entry in self.entries.items():
            entry.editingFinished.connect(partial(self._commit, name))
        for name, picker in self.pickers.items():
            picker.picked.connect(partial(self._pick, name))
        others = [*(self.entries[name] for name in _FURTHER), *self.pickers.values()]
        main = grid((labelled(self.entries[name]) for name in _FIGURES), 4)
        further = boxed(grid(map(labelled, others), 4))
        self.setAccessibleName("Loan facts")
        self.setLayout(column(main, self.more, further, self.problem, self.about))
        further.hide()
        self.more.toggled.connect(further.setVisible)

    def show_review(self, review: Review) -> None:
        fixes = review.corrected_facts
        if review.call != self._call:
            self._call, self._problems = review.call, {}
            self.problem.say("")
            for entry in self.entries.values():
                entry.mark_saved(entry.text())
        for name, entry in self.entries.items():
            entry.follow(_written(review.facts.get(name, fixes.get(name))))
            unsaid = "Not said" if name in _FIGURES else _AS_HEARD
            entry.setPlaceholderText("Unknown" if name in fixes else unsaid)
        for name, picker in self.pickers.items():
            empty = "Unknown" if name in fixes else _AS_HEARD
            picker.offer({"": empty} | _CHOICES[name][1], str(fixes.get(name) or ""))
        controls = {**self.entries, **self.pickers}
        yours = "; ".join(controls[name].accessibleName() for name in fixes if name in controls)
        about = "Correct a fact, and the estimates are worked out again."
        self.about.setText(f"{about} Corrected by you: {yours}." if yours else about)

    def _commit(self, name: str) -> None:
        entry = self.entries[name]
        self._problems.pop(name, None)
        if entry.is_changed:
            try:
                value = _read(name, entry.text().strip())
            except CopilotError as error:
                self._problems[name] = str(error)
            else:
                entry.mark_saved(entry.text())
                self.corrected.emit({name: value})
        self.problem.say(" ".join(self._problems.values()))

    def _pick(self, name: str, value: str) -> None:
        if value or self.pickers[name].currentText() != _AS_HEARD:
            self.corrected.emit({name: value or None})


def _written(value: float | str | None) -> str:
    if isinstance(value, int | float):
        return f"{value:,.4f}".rstrip("0").rstrip(".")
    return value or ""


def _read(name: str, text: str) -> float | None:
    if not text:
        return None
    title, least, most = (_FIGURES | _FURTHER)[name]
    found = _NUMBER.fullmatch(text)
    if found and (found[2] != "%" or name == "rate_percent"):
        scale = {"k": 1e3, "m": 1e6}.get(found[2].lower(), 1)
        if least <= (value := round(float(found[1].replace(",", "")) * scale, 4)) <= most:
            return value
    kind = "dollars" if most == _MOST_DOLLARS else "a number"
    raise CopilotError(f"“{title}” is not saved: give {kind} from {least:,} to {most:,}.")
