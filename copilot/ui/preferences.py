"""The settings in force: the saved ones, under this run's options, under the user's changes."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from copilot.errors import CopilotError
from copilot.services.settings import Settings, change_settings, load_settings
from copilot.ui.worker import Worker


class Preferences(QObject):
    changed = Signal()
    problem_changed = Signal(str)

    def __init__(self, overrides: dict[str, Any]) -> None:
        super().__init__()
        self.overrides = overrides
        self.files = Worker("files", self)
        """For settings, keys and templates: one thread, so that a read follows every write."""
        self.problem = ""
        self._read: Settings | None = None
        try:
            self._read = saved = load_settings()
        except CopilotError as error:
            saved = Settings.model_validate({})
            self._failed(error)
        self.settings = saved.model_copy(update=overrides)

    def change(self, **changes: Any) -> None:
        """In force at once, even if it cannot be saved. Only `changes` are written."""
        changed = self.settings.model_copy(update=changes)
        if changed != self.settings:
            self.settings = changed
            self.files.run(lambda: change_settings(**changes), self._saved, self._failed)
            self.changed.emit()

    def reload(self) -> None:
        """Take in what has been changed in the file by hand."""
        before = self.settings

        def read(saved: Settings) -> None:
            if self.settings is before and saved != self._read:
                old, self._read = dict(self._read or Settings()), saved
                edits = {name: value for name, value in saved if value != old[name]}
                self.settings = before.model_copy(update=edits)
                self._report("")
                self.changed.emit()

        def unreadable(error: CopilotError) -> None:
            self._read = None
            self._failed(error)

        self.files.run(load_settings, read, unreadable)

    def _saved(self, settings: Settings) -> None:
        self._report("")

    def _failed(self, error: CopilotError) -> None:
        self._report(f"{error} Until then, your choices last only while this window is open.")

    def _report(self, problem: str) -> None:
        self.problem = problem
        self.problem_changed.emit(problem)
