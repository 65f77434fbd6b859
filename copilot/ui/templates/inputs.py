"""The form's controls. Each shows a value, and reports only the user's own changes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRegularExpression, QSignalBlocker, QSize, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QRegularExpressionValidator, QTextCursor
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QSizePolicy, QWidget

from copilot.ui.text import Label, Message
from copilot.ui.widgets import Button, Field, Picker, Switch, column


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, placeholder: str, lines: int) -> None:
        super().__init__()
        self._lines = lines
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(120, self._lines * (self.fontMetrics().lineSpacing() + 1) + 20)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Input(QWidget):
    """A caption, a control, and the control's fault."""

    edited = Signal(object)

    def __init__(self, caption: str, control: QWidget) -> None:
        super().__init__()
        self.control, self.fault = control, Message()
        above = [Label(caption.upper(), "caption")] if caption else []
        self.setLayout(column(*above, control, self.fault, None, gap=5))
        control.installEventFilter(self)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def show_fault(self, fault: str) -> None:
        if fault != self.fault.text():
            self.fault.say(fault, "warn")
            self.control.setAccessibleDescription(fault)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo and redo belong to the whole template, not to one field."""
        keys = QKeySequence.StandardKey
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return event.matches(keys.Undo) or event.matches(keys.Redo)
        return False


class Line(Input):
    def __init__(
        self, caption: str, hint: str = "", read: Callable[[str], Any] = str.strip
    ) -> None:
        self.field, self._read = Field(caption, hint), read
        super().__init__(caption, self.field)
        self.field.textEdited.connect(lambda text: self.edited.emit(read(text)))

    def show_value(self, value: Any) -> None:
        if value != self._read(self.field.text()):
            self.field.setText(str(value))
            self.field.setCursorPosition(len(self.field.text()) if self.field.hasFocus() else 0)


class Number(Line):
    def __init__(self, caption: str) -> None:
        super().__init__(caption, read=lambda text: int(text or 0))
        self.field.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,4}"), self))


class Paragraph(Input):
    def __init__(self, caption: str, hint: str, lines: int) -> None:
        self.box = TextBox(caption, hint, lines)
        self.box.setUndoRedoEnabled(False)
        super().__init__(caption, self.box)
        self.box.textChanged.connect(lambda: self.edited.emit(self._value()))

    def show_value(self, value: Any) -> None:
        if value != self._value():
            with QSignalBlocker(self.box):
                self.box.setPlainText(value if isinstance(value, str) else "\n".join(value))
                if self.box.hasFocus():
                    self.box.moveCursor(QTextCursor.MoveOperation.End)

    def _value(self) -> Any:
        return self.box.toPlainText().strip()


class Lines(Paragraph):
    def _value(self) -> Any:
        return tuple(filter(None, map(str.strip, self.box.toPlainText().split("\n"))))


class Choice(Input):
    def __init__(self, caption: str, choices: dict[Any, str]) -> None:
        self.picker, self._values = Picker(caption), {str(value): value for value in choices}
        super().__init__(caption, self.picker)
        self.picker.offer({str(value): text for value, text in choices.items()}, "")
        self.picker.picked.connect(lambda key: self.edited.emit(self._values[key]))

    def show_value(self, value: Any) -> None:
        self.picker.setCurrentIndex(self.picker.findData(str(value)))


class Flag(Input):
    def __init__(self, text: str) -> None:
        self.switch = Switch(text)
        super().__init__("", self.switch)
        self.switch.clicked.connect(lambda: self.edited.emit(self.switch.isChecked()))

    def show_value(self, value: Any) -> None:
        self.switch.setChecked(value)


class Several(Input):
    """Any number of `choices`, ticked in a menu."""

    def __init__(self, caption: str) -> None:
        self.button = Button(caption)
        super().__init__(caption, self.button)
        self.choices: dict[str, str] = {}
        self._chosen: tuple[str, ...] = ()
        self.menu = QMenu(self)
        self.menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.menu.aboutToShow.connect(self._fill)
        self.button.setMenu(self.menu)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button.setStyleSheet("QPushButton { text-align: left; font-weight: 400; }")

    def show_value(self, value: Any) -> None:
        self._chosen = value
        titles = ", ".join(self.choices.get(key, key) for key in value)
        self.button.setText(_literal(titles) or "No item in particular")

    def _fill(self) -> None:
        self.menu.clear()
        for key, title in self.choices.items():
            action = self.menu.addAction(_literal(title), partial(self._toggle, key))
            action.setCheckable(True)
            action.setChecked(key in self._chosen)

    def _toggle(self, key: str) -> None:
        others = tuple(other for other in self._chosen if other != key)
        self.edited.emit(others if key in self._chosen else (*others, key))


def _literal(text: str) -> str:
    return " ".join(text[:80].split()).replace("&", "&&")
