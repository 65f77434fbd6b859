"""Controls that each show one setting, and change it."""

from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QWidget

from copilot.errors import CopilotError
from copilot.services.addresses import read_address
from copilot.services.settings import Settings
from copilot.ui.preferences import Preferences
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.theme import scaled
from copilot.ui.widgets import Field, Picker, Switch, column


def hint(text: str) -> Wrapped:
    return Wrapped(text, "small")


def explained(switch: Switch, about: str | QWidget) -> QLayout:
    text = hint(about) if isinstance(about, str) else about
    return column(switch, column(text, margins=(24, 0, 0, 0)), gap=2)


class Toggle(Switch):
    def __init__(self, preferences: Preferences, setting: str, text: str) -> None:
        super().__init__(text)
        self._preferences, self._setting = preferences, setting
        self.clicked.connect(lambda on: preferences.change(**{setting: on}))
        preferences.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.setChecked(getattr(self._preferences.settings, self._setting))


class Choice(Picker):
    """Also offers the value in force, where the file holds one that is not among `choices`."""

    def __init__(
        self, preferences: Preferences, setting: str, name: str, choices: dict[Any, str]
    ) -> None:
        super().__init__(name)
        self._preferences, self._setting = preferences, setting
        self._choices = {str(value): text for value, text in choices.items()}
        self.picked.connect(self._choose)
        preferences.changed.connect(self.show_setting)
        self.show_setting()

    def show_setting(self) -> None:
        chosen = str(getattr(self._preferences.settings, self._setting))
        self.offer(
            self._choices | {chosen: self._choices.get(chosen) or self._name(chosen)}, chosen
        )

    def _choose(self, text: str) -> None:
        self._preferences.change(**{self._setting: _valid(self._setting, text)})

    def _name(self, value: str) -> str:
        return value


class Typed(QWidget):
    """A caption and an editor. Text that cannot be used stays, with the cause; none resets it."""

    def __init__(
        self, preferences: Preferences, setting: str, caption: str, editor: QWidget, about: str
    ) -> None:
        super().__init__()
        self._preferences, self._setting = preferences, setting
        self._shown = self.text()
        self.problem = Message()
        parts = [Label(caption.upper(), "caption"), editor, self.problem]
        self.setLayout(column(*parts, *([hint(about)] if about else []), None, gap=6))
        preferences.changed.connect(self._follow)
        self._follow()

    def text(self) -> str:
        raise NotImplementedError

    def set_text(self, text: str) -> None:
        raise NotImplementedError

    def commit(self) -> None:
        self.problem.say("")
        if (text := self.text()) == self._shown:
            return
        try:
            value = _valid(self._setting, text)
        except CopilotError as error:
            self.problem.say(str(error))
            return
        self._shown = text
        self._preferences.change(**{self._setting: value})
        self._follow()

    def _follow(self) -> None:
        wanted = _written(getattr(self._preferences.settings, self._setting))
        if self.text() == self._shown != wanted:
            self._shown = wanted
            self.set_text(wanted)


class TypedLine(Typed):
    def __init__(
        self, preferences: Preferences, setting: str, caption: str, about: str = ""
    ) -> None:
        self.field = Field(caption)
        super().__init__(preferences, setting, caption, self.field, about)
        self.field.editingFinished.connect(self.commit)

    def text(self) -> str:
        return self.field.text()

    def set_text(self, text: str) -> None:
        self.field.setText(text)


class TypedChoice(Typed):
    """Suggests values, and takes any other."""

    def __init__(self, preferences: Preferences, setting: str, caption: str, about: str) -> None:
        self.picker = Picker(caption)
        self.picker.setEditable(True)
        self.picker.setCompleter(None)  # type: ignore[arg-type]
        self.picker.setInsertPolicy(Picker.InsertPolicy.NoInsert)
        super().__init__(preferences, setting, caption, self.picker, about)
        self.picker.picked.connect(self.commit)
        if typed := self.picker.lineEdit():
            typed.editingFinished.connect(self.commit)

    def suggest(self, values: list[str]) -> None:
        text = self.text()
        self.picker.offer({value: value for value in values}, text)
        self.set_text(text)

    def text(self) -> str:
        return self.picker.currentText()

    def set_text(self, text: str) -> None:
        self.picker.setEditText(text)


class _Box(QPlainTextEdit):
    left = Signal()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()


class TypedList(Typed):
    def __init__(self, preferences: Preferences, setting: str, caption: str, about: str) -> None:
        self.box = _Box()
        self.box.setAccessibleName(caption)
        self.box.setTabChangesFocus(True)
        self.box.setFixedHeight(scaled(66))
        super().__init__(preferences, setting, caption, self.box, about)
        self.box.left.connect(self.commit)

    def text(self) -> str:
        return self.box.toPlainText()

    def set_text(self, text: str) -> None:
        self.box.setPlainText(text)


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(value)
    return f"{value:.2f}" if isinstance(value, float) and value == round(value, 2) else str(value)


def _valid(setting: str, text: str) -> Any:
    field, text = Settings.model_fields[setting], text.strip()
    if not text:
        return field.default
    if setting.endswith("_url"):
        read_address(text, setting)
    is_number = isinstance(field.default, int | float)
    try:
        given = {setting: text.removeprefix("$") if is_number else text}
        return getattr(Settings.model_validate(given), setting)
    except ValidationError as error:
        cause = error.errors()[0]["msg"].removeprefix("Value error, ")
        if is_number:
            cause = f"give a number like {_written(field.default)}"
        raise CopilotError(f"Not saved: {cause}.") from error
