"""Fields for figures that are also changed from elsewhere."""

from collections.abc import Iterable

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from copilot.ui.text import Wrapped
from copilot.ui.widgets import Field, column


class Entry(Field):
    """What is typed stays until it is saved, whatever is shown meanwhile."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        self._saved = ""

    @property
    def is_changed(self) -> bool:
        return self.text() != self._saved

    def follow(self, text: str) -> None:
        if not self.is_changed and text != self.text():
            self.setText(text)
        self._saved = text

    def mark_saved(self, text: str) -> None:
        self._saved = text


def labelled(control: QWidget, *below: QWidget) -> QLayout:
    return column(Wrapped(control.accessibleName(), "small", lines=1), control, *below, None, gap=3)


def grid(cells: Iterable[QLayout], across: int) -> QGridLayout:
    layout = QGridLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(12)
    layout.setVerticalSpacing(8)
    for place, cell in enumerate(cells):
        layout.addLayout(cell, *divmod(place, across))
    for place in range(across):
        layout.setColumnStretch(place, 1)
    return layout
