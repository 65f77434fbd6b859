"""The templates that are open for editing, and their way to and from the disk."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.plan.template_edits import Edit, History, Place, places
from copilot.plan.template_shelf import Shelf, Shelved, unsaved_copy
from copilot.services import folders
from copilot.services.settings import Settings
from copilot.ui.preferences import Preferences

_DRAFT_WITHIN_MS = 300
_PAUSE_ENDS_STEP_MS = 1000


class Desk(QObject):
    changed = Signal()
    failed = Signal(object)
    told = Signal(str)

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences, self._files = preferences, preferences.files
        self._shelf = Shelf(folders.templates())
        self.shelved: dict[str, Shelved] = {}
        self._histories: dict[str, History] = {}
        self._id = preferences.settings.template.lower()
        self._undrafted: set[str] = set()
        self._asked_for = False
        self._saving = False
        self._draft_timer = QTimer(self, singleShot=True, interval=_DRAFT_WITHIN_MS)
        self._draft_timer.timeout.connect(self.keep_drafts)
        self._pause_timer = QTimer(self, singleShot=True, interval=_PAUSE_ENDS_STEP_MS)

    @property
    def current(self) -> Shelved:
        return self.shelved.get(self._id) or Shelved(self._id)

    @property
    def history(self) -> History | None:
        """None while there is nothing to edit."""
        template = self.current.edited
        return self._histories.setdefault(self._id, History(Edit(template))) if template else None

    @property
    def template(self) -> Template | None:
        return self.current.edited

    def reload(self) -> None:
        self.keep_drafts()
        self._files.run(self._shelf.read, partial(self._loaded, dict(self.shelved)), self._fail)

    def open(self, template_id: str) -> None:
        self._id, self._asked_for = template_id, True
        self.changed.emit()

    def add(self, template: Template) -> None:
        shelved = unsaved_copy(template)
        self._id = shelved.id
        self._put(shelved)

    def edit(self, change: Callable[[Edit], Edit], typing_in: str = "") -> None:
        if history := self.history:
            if not self._pause_timer.isActive():
                history.typing_in = ""
            self._pause_timer.start()
            history.do(change(history.now), typing_in)
            self._follow(history)

    def select(self, place: Place) -> None:
        self.edit(lambda edit: Edit(edit.template, place))

    def replace_with(self, template: Template) -> None:
        """As one step that can be undone."""
        self.edit(lambda e: Edit(template, e.place if e.place in places(template) else ()))

    def undo(self) -> None:
        if history := self.history:
            history.undo()
            self._follow(history)

    def redo(self) -> None:
        if history := self.history:
            history.redo()
            self._follow(history)

    def discard(self) -> None:
        if saved := self.current.saved:
            self.replace_with(saved)
            self.reload()

    def save(self, then: Callable[[str], object] | None = None, overwrite: bool = False) -> None:
        """`then` is given the saved template's id."""
        before = self.current

        def saved(after: Shelved) -> None:
            self._saving = False
            latest = self.shelved.pop(before.id, before).edited
            if history := self._histories.pop(before.id, None):
                self._histories[after.id] = history
                history.typing_in = ""
            self._id = after.id if self._id == before.id else self._id
            self._undrafted.add(before.id)
            self._put(replace(after, edited=latest and replace(latest, id=after.id)))
            if then:
                then(after.id)

        def failed(error: CopilotError) -> None:
            self._saving = False
            self._fail(error)

        if not self._saving:
            self._saving = True
            self.keep_drafts()
            self._files.run(lambda: self._shelf.save(before, overwrite), saved, failed)

    def delete(self) -> None:
        gone = self.current

        def deleted(_: None) -> None:
            self.shelved.pop(gone.id, None)
            self._histories.pop(gone.id, None)
            if not gone.has_original and self._preferences.settings.template.lower() == gone.id:
                self._preferences.change(template=Settings.model_fields["template"].default)
            self.reload()

        self.keep_drafts()
        self._files.run(lambda: self._shelf.delete(gone), deleted, self._fail)

    def take_in(self, path: Path) -> None:
        def taken(template_id: str) -> None:
            self._id = template_id
            self.reload()

        self._files.run(lambda: self._shelf.take_in(path), taken, self._fail)

    def export(self, path: Path) -> None:
        job = partial(self._shelf.export, self.current, path)
        self._files.run(job, lambda _: self.told.emit(f"Exported to {path}."), self._fail)

    def keep_drafts(self) -> None:
        self._draft_timer.stop()
        while self._undrafted:
            key = self._undrafted.pop()
            job = partial(self._shelf.keep_draft, self.shelved.get(key) or Shelved(key))
            self._files.run(job, lambda _: None, partial(self._not_kept, key))

    def _not_kept(self, template_id: str, error: CopilotError) -> None:
        self._undrafted.add(template_id)
        self._fail(error)

    def _fail(self, error: CopilotError) -> None:
        self.failed.emit(error)

    def _follow(self, history: History) -> None:
        template = replace(history.now.template, id=self._id)
        if template == self.template:
            self.changed.emit()
        else:
            self._put(replace(self.current, edited=template))

    def _put(self, shelved: Shelved) -> None:
        self.shelved[shelved.id] = shelved
        self._undrafted.add(shelved.id)
        if not self._draft_timer.isActive():
            self._draft_timer.start()
        self.changed.emit()

    def _loaded(self, before: dict[str, Shelved], read: tuple[dict[str, Shelved], str]) -> None:
        """What was edited during the read, or could not be drafted, is newer than the disk."""
        found, trouble = read
        for key in before.keys() - self.shelved.keys():
            found.pop(key, None)
        for key, mine in self.shelved.items():
            if mine is not before.get(key) or key in self._undrafted:
                found[key] = mine
            elif key not in found or found[key].edited != mine.edited:
                self._histories.pop(key, None)
        self.shelved = found
        if self._id not in found:
            chosen = self._preferences.settings.template.lower()
            self._id = chosen if chosen in found else next(iter(found), "")
        if not before and not self._asked_for:
            self._id = self._with_edits()
        self.changed.emit()
        if trouble:
            self._fail(CopilotError(trouble))

    def _with_edits(self) -> str:
        """After a crash, the template that was being edited is the one to see."""
        unsaved = [key for key, shelved in self.shelved.items() if shelved.unsaved]
        return self._id if self._id in unsaved or not unsaved else unsaved[0]
