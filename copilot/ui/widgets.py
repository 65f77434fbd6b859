"""The controls and layouts that every page is built from."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QKeySequence, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QStyledItemDelegate,
    QVBoxLayout,
    QWidget,
)

from copilot.ui.text import Label, restyle, set_tip
from copilot.ui.theme import colours

Part = QWidget | QLayout | int | None
"""In a row or column, a number is a gap and None is a spring."""
Margins = tuple[int, int, int, int]


def row(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def _filled(box: QBoxLayout, parts: Iterable[Part], gap: int, margins: Margins) -> QBoxLayout:
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def boxed(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def captioned(caption: str, *parts: Part) -> QBoxLayout:
    return column(Label(caption.upper(), "caption"), *parts, None, gap=6)


def halves(left: QLayout, right: QLayout) -> QBoxLayout:
    both = row(left, right, gap=16)
    both.setStretch(0, 1)
    both.setStretch(1, 1)
    return both


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def shortcut(owner: QWidget, text: str, keys: str) -> QAction:
    """An action that its keys trigger while `owner` is on screen."""
    action = QAction(text, owner)
    action.setShortcut(QKeySequence(keys))
    action.setAutoRepeat(False)
    owner.addAction(action)
    return action


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


class Panel(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)


class Field(QLineEdit):
    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)


class Button(QPushButton):
    def __init__(self, text: str, role: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(text)
        self.setProperty("role", role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)


class ActionButton(Button):
    """Mirrors an action: its text, whether it can be used, and whether it is switched on."""

    def __init__(self, action: QAction, role: str = "", face: str = "") -> None:
        """`face` is shown in place of the action's text."""
        super().__init__(action.text(), role)
        self._action, self._face = action, face
        self.clicked.connect(action.trigger)
        action.changed.connect(self._mirror)
        self._mirror()

    def _mirror(self) -> None:
        action = self._action
        self.setText(self._face or action.text())
        self.setAccessibleName(action.text())
        self.setEnabled(action.isEnabled())
        set_tip(self, f"{action.toolTip()} ({keys_of(action)})")
        if action.isCheckable():
            restyle(self, tone="warn" if action.isChecked() else "")


class Switch(QCheckBox):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            with QPainter(self) as painter:
                draw_tick(painter, QPointF(8, self.height() // 2))


def draw_tick(painter: QPainter, centre: QPointF, colour: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour or colours().panel), 2, c=Qt.PenCapStyle.RoundCap))
    painter.drawPolyline([centre + QPointF(*to) for to in ((-3.5, 0.3), (-1, 2.8), (3.6, -2.5))])


def draw_chevron(field: QWidget) -> None:
    x, y = field.width() - 16, field.height() / 2
    with QPainter(field) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colours().quiet), 1.5))
        painter.drawPolyline([QPointF(x - 4, y - 2), QPointF(x, y + 2), QPointF(x + 4, y - 2)])


class Picker(QComboBox):
    picked = Signal(str)
    """The user's own choice; never emitted for `offer`."""
    opened = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self._offered: list[tuple[str, str]] = []
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(self._activated)

    def offer(self, choices: dict[str, str], chosen: str) -> None:
        """`choices` maps each value to the text shown for it."""
        if list(choices.items()) != self._offered:
            self._offered = list(choices.items())
            self.clear()
            for value, text in self._offered:
                self.addItem(text, value)
        self.setCurrentIndex(self.findData(chosen))

    def showPopup(self) -> None:
        self.opened.emit()
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the page must not change a choice that passes under the pointer."""
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        draw_chevron(self)

    def _activated(self, index: int) -> None:
        self.picked.emit(self.itemData(index))
