"""The Templates page: choosing, making, saving and using a template."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from copilot.errors import CopilotError
from copilot.plan.template_edits import blank_template
from copilot.plan.template_faults import Faults, faults_of
from copilot.plan.template_shelf import ChangedElsewhere, Shelved
from copilot.ui.launcher import Launcher
from copilot.ui.preferences import Preferences
from copilot.ui.sound import Sound
from copilot.ui.templates.confirm import Confirm
from copilot.ui.templates.desk import Desk
from copilot.ui.templates.editor import Editor
from copilot.ui.text import Message, Wrapped, set_tip
from copilot.ui.widgets import ActionButton, Button, Picker, column, row, shortcut

_FILES = "Templates (*.toml)"


class TemplatesPage(QWidget):
    chosen = Signal(str)
    """The id of a saved template to use for the next call."""
    once = Signal(object)
    """A Template for the coming call only."""

    def __init__(self, preferences: Preferences, launcher: Launcher, sound: Sound) -> None:
        super().__init__()
        self.desk = desk = Desk(preferences, self)
        self._faults: Faults = {}
        self.picker, self.editor = Picker("Template to edit"), Editor(desk, preferences, launcher)
        self.confirm, self.problem, self.message = Confirm(), Message(), Message()
        self.status = Wrapped(role="small", lines=2)
        self.new = self._action("New", "Ctrl+T", self._new)
        self.duplicate = self._action("Duplicate", "Ctrl+D", self._duplicate)
        self.rename = self._action("Rename", "F2", self._rename)
        self.take_in = self._action("Import…", "", self._import)
        self.export = self._action("Export…", "", self._export)
        self.discard = self._action("Discard unsaved edits", "", desk.discard)
        self.delete = self._action("Delete", "", self._delete)
        self.undo = self._action("Undo", "", desk.undo)
        self.redo = self._action("Redo", "", desk.redo)
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo.setShortcuts(QKeySequence.StandardKey.Redo)
        self.save = self._action("Save", "Ctrl+S", self._save)
        self.once_button = Button("Use for the coming call only")
        self.use_button = Button("Save and use", "primary")
        set_tip(self.once_button, "The saved template stays as it is.")
        self._lay_out()
        self.picker.picked.connect(self.open)
        self.once_button.clicked.connect(self._use_once)
        self.use_button.clicked.connect(self._use)
        desk.changed.connect(self._show)
        desk.failed.connect(self._failed)
        desk.told.connect(lambda text: self.message.say(text, "good"))
        self._show()

    def open(self, template_id: str) -> None:
        self.desk.open(template_id.lower())

    def shut_down(self) -> None:
        self.desk.keep_drafts()
        self.editor.drafting.worker.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.desk.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self.desk.keep_drafts()

    def _action(self, text: str, keys: str, act: Callable[[], object]) -> QAction:
        action = shortcut(self, text, keys)
        action.triggered.connect(lambda: act())
        return action

    def _lay_out(self) -> None:
        more, menu = Button("More"), QMenu(self)
        menu.addActions([self.duplicate, self.rename, self.take_in, self.export])
        menu.addSeparator()
        menu.addActions([self.discard, self.delete])
        more.setMenu(menu)
        self.picker.setMaximumWidth(420)
        undoing = ActionButton(self.undo), ActionButton(self.redo)
        top = row(self.picker, ActionButton(self.new), more, None, *undoing)
        top.setStretch(0, 20)
        bottom = row(self.status, ActionButton(self.save), self.once_button, self.use_button)
        bottom.setStretch(0, 1)
        layout = column(top, self.confirm, self.problem, gap=12, margins=(16, 14, 16, 14))
        layout.addWidget(self.editor, 1000)
        layout.addStretch(1)
        layout.addWidget(self.message)
        layout.addLayout(bottom)
        self.setLayout(layout)

    def _show(self) -> None:
        current, history = self.desk.current, self.desk.history
        names = {key: _name(shelved) for key, shelved in self.desk.shelved.items()}
        self.picker.offer(names, current.id)
        self.confirm.hide()
        self.message.hide()
        self.problem.say(current.problem)
        self._faults = faults_of(history.now.template) if history else {}
        if history:
            self.editor.show_edit(history.now, self._faults)
        self.editor.setVisible(bool(history))
        for each in (self.duplicate, self.rename, self.export, self.once_button, self.use_button):
            each.setEnabled(bool(history))
        self.undo.setEnabled(bool(history and history.done))
        self.redo.setEnabled(bool(history and history.undone))
        self.save.setEnabled(current.unsaved)
        self.discard.setEnabled(current.unsaved and bool(current.saved))
        self.delete.setEnabled(current.id in names and not current.built_in)
        self.delete.setText("Restore the original" if current.has_original else "Delete")
        self.use_button.setText("Save and use" if current.unsaved else "Use this template")
        self.use_button.setAccessibleName(self.use_button.text())
        self.status.say(_status(current, len(self._faults)), "warn" if self._faults else "")

    def _is_ready(self) -> bool:
        """If not, go to the first field that needs attention."""
        for place, fields in self._faults.items():
            name, fault = next(iter(fields.items()))
            self.desk.select(place)
            self.editor.focus(name)
            self.message.say(f"Not ready yet. {fault}", "warn")
            return False
        return True

    def _new(self) -> None:
        self.desk.add(blank_template())
        self._rename()

    def _duplicate(self) -> None:
        if template := self.desk.template:
            self.desk.add(replace(template, name=f"Copy of {template.name}"))
            self._rename()

    def _rename(self) -> None:
        self.desk.select(())
        self.editor.focus("name")

    def _delete(self) -> None:
        if self.desk.current.has_original:
            question, yes = "Delete your copy, and go back to the built-in template?", "Restore"
        else:
            question, yes = "Delete this template for good? Saved calls are not affected.", "Delete"
        self.confirm.ask(question, yes, self.desk.delete)

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import a template", "", _FILES)[0]:
            self.desk.take_in(Path(name))

    def _export(self) -> None:
        current = self.desk.current
        suggested = current.path.name if current.path else "template.toml"
        if self._is_ready() and (
            name := QFileDialog.getSaveFileName(self, "Export the template", suggested, _FILES)[0]
        ):
            self.desk.export(Path(name))

    def _save(self) -> None:
        if self._is_ready():
            self.desk.save()

    def _use(self) -> None:
        if not self.desk.current.unsaved:
            self.chosen.emit(self.desk.current.id)
        elif self._is_ready():
            self.desk.save(self.chosen.emit)

    def _use_once(self) -> None:
        if self._is_ready():
            self.once.emit(self.desk.template)

    def _failed(self, error: CopilotError) -> None:
        if isinstance(error, ChangedElsewhere):
            question = f"{error} Replace it with your version?"
            self.confirm.ask(question, "Replace", lambda: self.desk.save(overwrite=True))
        else:
            self.message.say(str(error))


def _name(shelved: Shelved) -> str:
    if not shelved.edited:
        return f"{shelved.id} (cannot be read)"
    return (shelved.edited.name or "Unnamed") + (" (unsaved)" if shelved.unsaved else "")


def _status(shelved: Shelved, faults: int) -> str:
    if faults:
        return f"{faults} {'part' if faults == 1 else 'parts'} to finish. Your edits are kept."
    if shelved.built_in:
        return "Saving makes your own copy." if shelved.unsaved else "Built in. Edit it freely."
    if shelved.unsaved:
        return "Not saved yet. Your edits are kept."
    if not shelved.edited:
        return ""
    return "Saved as your own copy." if shelved.has_original else "Saved."
