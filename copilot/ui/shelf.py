"""A list of named things beside the form for the chosen one, and the parts of such forms."""

import textwrap

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLayout, QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from copilot.plan.fields import MOST_CHARACTERS, folded
from copilot.ui.text import Wrapped
from copilot.ui.theme import scaled
from copilot.ui.widgets import Button, Field, Margins, Panel, boxed, column, row, scrolling

MOST_NAME_CHARACTERS = 200
_KEY = Qt.ItemDataRole.UserRole


class Shelf(QWidget):
    """What is typed above the list both filters it and names a new entry."""

    picked = Signal(str)
    """The user's own choice; never emitted for `offer`."""
    added = Signal(str)

    def __init__(self, name: str, noun: str = "") -> None:
        """With no `noun`, nothing can be added."""
        super().__init__()
        self._noun = noun
        self.filter = Field(f"Find or add {name.lower()}")
        self.filter.setMaxLength(MOST_NAME_CHARACTERS)
        self.list, self.add = QListWidget(), Button(f"New {noun}")
        self.list.setAccessibleName(name)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(self.filter, self.add, self.list))
        self.setFixedWidth(min(scaled(196), 230))
        if not noun:
            self.filter.hide()
            self.add.hide()
        self.filter.textChanged.connect(self._narrow)
        self.filter.returnPressed.connect(self._enter)
        self.add.clicked.connect(self._add)
        self.list.currentItemChanged.connect(self._moved)
        self._narrow()

    def offer(self, choices: dict[str, str], chosen: str) -> None:
        """`choices` maps each key to the text shown for it."""
        with QSignalBlocker(self.list):
            if list(choices) != [item.data(_KEY) for item in self._items()]:
                self.list.clear()
                for key in choices:
                    QListWidgetItem(self.list).setData(_KEY, key)
            for item, (key, text) in zip(self._items(), choices.items(), strict=True):
                item.setText(text)
                if key == chosen:
                    self.list.setCurrentItem(item)
        self._narrow()

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(place) for place in range(self.list.count())]

    def _narrow(self) -> None:
        wanted = folded(self.filter.text())
        for item in self._items():
            item.setHidden(wanted not in folded(item.text()))
        self.filter.setPlaceholderText("Find, or name a new one")
        self.add.setText(f"{'Add this' if wanted else 'New'} {self._noun}")

    def _moved(self, item: QListWidgetItem | None) -> None:
        if item:
            self.picked.emit(item.data(_KEY))

    def _enter(self) -> None:
        if shown := [item for item in self._items() if not item.isHidden()]:
            self.list.setCurrentItem(shown[0])
        else:
            self._add()

    def _add(self) -> None:
        if folded(name := self.filter.text()):
            self.filter.clear()
            self.added.emit(name)
        else:
            self.filter.setPlaceholderText("Type its name here")
            self.filter.setFocus()


class TextBox(QPlainTextEdit):
    """Grows with its text, so that only the page scrolls."""

    edited = Signal()
    """The user's own change; never emitted for `fill`."""

    def __init__(self, name: str, placeholder: str = "", least_lines: int = 3) -> None:
        super().__init__()
        self._least_lines, self._filling = least_lines, False
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(self._changed)
        self._fit()

    def fill(self, text: str) -> None:
        if text != self.toPlainText():
            self._filling = True
            self.setPlainText(text)
            self._filling = False

    def lines(self) -> tuple[str, ...]:
        """Without blanks. A pasted paragraph that is too long for one becomes several."""
        typed = map(str.strip, self.toPlainText().splitlines())
        return tuple(part for line in typed for part in textwrap.wrap(line, MOST_CHARACTERS))

    def _changed(self) -> None:
        if not self._filling:
            self.edited.emit()

    def _fit(self) -> None:
        self.ensurePolished()
        lines = min(max(int(self.document().size().height()), self._least_lines), 16)
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 22)


class Confirm(Panel):
    """Asks in place before something is thrown away."""

    confirmed = Signal()

    def __init__(self) -> None:
        super().__init__("Are you sure?")
        self.setProperty("tone", "warn")
        self.question, self.yes, self.no = Wrapped(), Button("Delete"), Button("Keep")
        self.yes.setProperty("tone", "bad")
        layout = row(self.question, self.yes, self.no, margins=(12, 8, 8, 8))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.no.clicked.connect(self.hide)
        self.yes.clicked.connect(self.hide)
        self.yes.clicked.connect(self.confirmed)
        self.hide()

    def ask(self, question: str, verb: str) -> None:
        self.question.setText(question)
        self.yes.setText(verb)
        self.yes.setAccessibleName(verb)
        self.show()
        self.no.setFocus()


def sheet(content: QWidget) -> QWidget:
    """A form that scrolls up and down, and never sideways."""
    return scrolling(boxed(column(content, None, margins=(0, 14, 6, 14))))


def centred(layout: QLayout, width_px: int = 1080, margins: Margins = (16, 12, 16, 12)) -> QLayout:
    """No wider than is easy to read."""
    body = boxed(layout)
    body.setMaximumWidth(scaled(width_px))
    outer = row(None, body, None, gap=0, margins=margins)
    outer.setStretch(1, 1000)
    return outer
