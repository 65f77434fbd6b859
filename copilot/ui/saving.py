"""Saving forms as they are typed in."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from copilot.errors import CopilotError
from copilot.ui.worker import Worker

T = TypeVar("T")
_AFTER_MS = 400


class Saver(QObject, Generic[T]):
    reported = Signal(str, str)
    """Words for the user, and their tone."""

    def __init__(self, files: Worker, save: Callable[[T], str], parent: QObject) -> None:
        """`save` runs on `files`, and returns what to tell the user."""
        super().__init__(parent)
        self.unsaved: dict[str, T] = {}
        """A draft stays here until it is on disk. One that fails is tried at each `flush`."""
        self._sent: dict[str, T] = {}
        self._files, self._save = files, save
        self._timer = QTimer(self, interval=_AFTER_MS, singleShot=True)
        self._timer.timeout.connect(self.flush)

    def keep(self, key: str, draft: T) -> None:
        self.unsaved[key] = draft
        if not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        self._timer.stop()
        for key, draft in self.unsaved.items():
            if self._sent.get(key) is not draft:
                self._sent[key] = draft
                self._files.run(
                    partial(self._save, draft),
                    partial(self._saved, key, draft),
                    partial(self._failed, key),
                )

    def _saved(self, key: str, draft: T, words: str) -> None:
        if self.unsaved.get(key) is draft:
            del self.unsaved[key], self._sent[key]
        if not self.unsaved:
            self.reported.emit(words, "quiet")

    def _failed(self, key: str, error: CopilotError) -> None:
        self._sent.pop(key, None)
        self.reported.emit(f"Your changes to “{key}” are not saved yet. {error}", "bad")
