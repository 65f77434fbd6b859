"""The open call and every change to it, read and written off the UI thread."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication

from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.state import CallState, fold
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.services.settings import Settings
from copilot.ui.launcher import Launcher
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.live.models import Models

Journal = list[ev.Event]
Then = Callable[[], object]
_TYPED = "text", "title", "account", "name"
_TEACHES = ev.Mark | ev.Edit | ev.Colleague | ev.Trim


class SavedCall(QObject):
    opened = Signal()
    revised = Signal()
    changed = Signal()
    """Any call on disk, even one that is no longer open."""
    deleted = Signal()
    split_off = Signal(object)
    """The new call's journal."""
    said = Signal(str, str)
    """Words for the user, and their tone."""
    working = Signal()
    progressed = Signal(int, int)

    def __init__(self, launcher: Launcher, parent: QObject) -> None:
        super().__init__(parent)
        self._launcher, self.worker = launcher, Worker("review", self)
        self.path = Path()
        self.state: CallState | None = None
        self.events: Journal = []
        self._jobs: dict[Path, tuple[str, threading.Event | None]] = {}
        """Long work under way: what it is, and how to cancel it."""

    @property
    def job(self) -> str:
        """What holds this call, if anything does."""
        return self._jobs.get(self.path, ("", None))[0]

    @property
    def can_cancel(self) -> bool:
        return bool(self.job and self._jobs[self.path][1])

    def open(self, path: Path) -> None:
        self.path, self.state, self.events = path, None, []

        def read(call: tuple[CallState, Journal]) -> None:
            if path == self.path:
                self.state, self.events = call
                self.opened.emit()

        self.worker.run(lambda: open_call(path), read, self.fail)
        self.working.emit()

    def amend(self, *changes: ev.Event, then: Then | None = None) -> None:
        from copilot.workflows import revising

        path = self.path

        def done(call: tuple[CallState, Journal]) -> None:
            if then and path == self.path:
                then()
            self._take(path, call)
            if any(isinstance(change, _TEACHES) for change in changes):
                self._learn(path)

        def failed(error: CopilotError) -> None:
            """The form may have gone by now, so the message keeps what was typed."""
            typed = [vars(change).get(field) for change in changes for field in _TYPED]
            unsaved = "".join(f" Not saved: “{text}”" for text in typed if text)
            self.said.emit(f"{error}{unsaved}", "bad")

        self.worker.run(lambda: _folded(revising.amend(path, *changes)), done, failed)

    def erase(self, turn: int, words: str, then: Then) -> None:
        from copilot.workflows.erasing import erase

        path = self.path

        def done(call: tuple[CallState, Journal]) -> None:
            if path == self.path:
                then()
            self._take(path, call, "Erased. Copies that you exported earlier still have the words.")
            self._learn(path)

        self.worker.run(lambda: _folded(erase(path, turn, words)), done, self.fail)

    def analyse(self, template: Template, settings: Settings) -> None:
        from copilot.workflows import revising

        path, stop = self.path, threading.Event()

        def progress(done: int, total: int) -> None:
            if stop.is_set():
                raise CopilotError("Cancelled. The call is as it was.")
            self.worker.tell(
                lambda: self.progressed.emit(done, total) if path == self.path else None
            )

        job = partial(revising.analyse, path, template, settings, progress=progress)
        self._at_length("Analysing…", job, "Analysed again. Your own ticks stand.", stop)

    def swap(self) -> None:
        from copilot.workflows import revising

        job = partial(revising.swap, self.path)
        self._at_length("Swapping the sides…", job, "You and Them are swapped.")

    def split(self, turn: int) -> None:
        from copilot.workflows import revising

        path, made = self.path, list[Path]()

        def job(models: Models) -> Journal:
            made.append(revising.split(path, turn, models))
            return open_call(path)[1]

        outcome = "The rest is now a call of its own."
        self._at_length("Splitting…", job, outcome, then=lambda: self.split_off.emit(*made))

    def cancel(self) -> None:
        if self.job and (stop := self._jobs[self.path][1]):
            stop.set()

    def delete(self) -> None:
        from copilot.workflows.library import delete_call

        path = self.path

        def done(_: object) -> None:
            self.changed.emit()
            if path == self.path:
                self.state = None
                self.deleted.emit()

        self.worker.run(lambda: delete_call(path.stem), done, self.fail)

    def export(self, kind: str, target: Path) -> None:
        from copilot.archive.exporters import save_export

        events = self.events
        words = f"Saved as {target.name}, with personal details masked."
        self.worker.run(
            lambda: save_export(events, kind, target),
            lambda _: self.said.emit(words, "quiet"),
            self.fail,
        )

    def copy(self) -> None:
        from copilot.archive.exporters import export

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.said.emit("Copied, with personal details masked.", "quiet")

        events = self.events
        self.worker.run(lambda: export(events, "txt").decode(), done, self.fail)

    def fail(self, error: CopilotError) -> None:
        self.said.emit(str(error), "bad")

    def close(self) -> None:
        for _, stop in self._jobs.values():
            if stop:
                stop.set()
        self.worker.close()

    def _at_length(
        self,
        doing: str,
        job: Callable[[Models], Journal],
        outcome: str,
        stop: threading.Event | None = None,
        then: Then | None = None,
    ) -> None:
        path = self.path

        def finish() -> None:
            del self._jobs[path]
            self.working.emit()

        def done(call: tuple[CallState, Journal]) -> None:
            finish()
            self._take(path, call, outcome)
            if then and path == self.path:
                then()

        def failed(error: CopilotError) -> None:
            finish()
            self.said.emit(str(error), "quiet" if stop and stop.is_set() else "bad")

        def begin(_: None) -> None:
            self._launcher.with_models(lambda models: _folded(job(models)), done, failed)

        self._jobs[path] = doing, stop
        self.working.emit()
        # Changes that are already on their way reach the journal first.
        self.worker.run(lambda: None, begin, failed)

    def _take(self, path: Path, call: tuple[CallState, Journal], words: str = "") -> None:
        if path == self.path and self.state:
            self.state, self.events = call
            self.revised.emit()
            self.said.emit(words, "quiet")
        self.changed.emit()

    def _learn(self, path: Path) -> None:
        from copilot.workflows import revising

        def failed(error: CopilotError) -> None:
            self.said.emit(f"Saved, but the judge could not learn from it. {error}", "warn")

        self._launcher.with_models(
            lambda models: revising.learn_from(path, models) if path.exists() else None,
            lambda _: None,
            failed,
        )


def _folded(events: Journal) -> tuple[CallState, Journal]:
    return fold(events), events
