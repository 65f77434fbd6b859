"""What earlier calls with an account learned, left open and promised."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from copilot.archive.history import History
from copilot.call.events import Recalled
from copilot.ui.recall import day
from copilot.ui.text import Label, Wrapped
from copilot.ui.widgets import Panel, Part, Switch, boxed, column, row

_OWNERS = {"you": "You promised", "them": "They promised", None: "Promised"}


class Past(QWidget):
    ticked = Signal(str, bool)
    """A promise's name, and whether it has been kept."""

    def __init__(self) -> None:
        super().__init__()
        self.promises: dict[str, Switch] = {}
        self._body, self._layout = QWidget(), column()
        self.setLayout(self._layout)

    def fill(self, history: History, kept: frozenset[str]) -> None:
        self.promises = {}
        parts: list[Part] = [Wrapped(problem, "small", "bad") for problem in history.problems]
        if history.calls:
            owed_first = sorted(history.promises.items(), key=lambda each: each[0] in kept)
            promises = [self._promise(name, said, name in kept) for name, said in owed_first]
            known = [_answer(t.item.title, t.answer) for t in history.topics if t.answer]
            gaps = [column(Wrapped(t.item.title)) for t in history.topics if not t.answer]
            parts += [
                _section("Promises", promises, "Nobody promised anything."),
                _section("Known", known, "Nothing yet."),
                _section("Still open", gaps, "Nothing was left open.", gap=6),
            ]
        else:
            words = "After a call with this account, its answers, gaps and promises are here."
            parts.append(Wrapped(words, tone="quiet"))
        self._body.hide()
        self._body.deleteLater()
        self._body = boxed(column(*parts, gap=12))
        self._layout.addWidget(self._body)

    def _promise(self, name: str, said: Recalled, is_kept: bool) -> QLayout:
        tick = self.promises[name] = Switch(_OWNERS[said.owner])
        tick.setAccessibleName(f"Kept: {said.quote}")
        tick.setChecked(is_kept)
        tick.toggled.connect(lambda checked: self.ticked.emit(name, checked))
        quote = column(Wrapped(f"“{said.quote}”"), margins=(24, 0, 0, 0))
        return column(row(tick, None, Label(day(said.date), "small")), quote, gap=2)


def _answer(title: str, said: Recalled) -> QLayout:
    head = row(Wrapped(title, "strong"), Label(day(said.date), "small"))
    head.setStretch(0, 1)
    words = Wrapped(f"“{said.quote}”") if said.quote else Wrapped("You ticked it.", tone="quiet")
    return column(head, words, gap=2)


def _section(title: str, rows: Sequence[QLayout], if_none: str, gap: int = 12) -> Panel:
    panel = Panel(title)
    body = column(*rows, gap=gap) if rows else Wrapped(if_none, tone="quiet")
    panel.setLayout(column(Label(title.upper(), "caption"), body, margins=(14, 12, 14, 14)))
    return panel
