"""The reviews that the inbox shows, and every change to them, off the UI thread."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from copilot.errors import CopilotError
from copilot.review.artifact import Artifact, Draft, Review
from copilot.ui.inbox import fields
from copilot.ui.inbox.words import named
from copilot.ui.latest import Latest
from copilot.ui.worker import Worker
from copilot.workflows import reviewing
from copilot.workflows.library import Row

T = TypeVar("T")
Key = tuple[str, str]
"""A call's id, and an artifact's or nothing."""


@dataclass(frozen=True)
class Entry:
    row: Row
    review: Review

    def artifact(self, id: str) -> Artifact | None:
        return next((each for each in self.review.artifacts if each.id == id), None)


@dataclass(frozen=True)
class Edit:
    text: str
    values: dict[str, str]


class Desk(QObject):
    changed = Signal()
    said = Signal(str, str)
    """Words for the user, and their tone."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker("inbox", self)
        self.entries: dict[str, Entry] = {}
        self.problems: list[str] = []
        self.unsaved: dict[Key, Edit] = {}
        """What was typed stays here until all of it is on disk."""
        self._written: dict[Key, Edit] = {}
        """Only the worker uses it, so that an edit that was queued twice is saved once."""
        self._loading = Latest(self.worker, self.fail)

    def reload(self) -> None:
        self._loading.ask(lambda: (reviewing.inbox(), reviewing.problems()), self._loaded)

    def save(self) -> None:
        for call in {call for call, _ in self.unsaved}:
            self.run(call, lambda: None)

    def run(
        self,
        call: str,
        job: Callable[[], T],
        done: Callable[[T], object] = lambda _: None,
        needs: Callable[[Key], bool] = lambda _: True,
    ) -> None:
        """Saves the call's edits first. If one that `job` needs cannot be, it is not run."""
        if not (entry := self.entries.get(call)):
            return
        edits = {key: edit for key, edit in self.unsaved.items() if key[0] == call}

        def work() -> T:
            try:
                problems = {key: self._store(entry.row, key, edit) for key, edit in edits.items()}
                if problem := next(
                    (why for key, why in problems.items() if why and needs(key)), ""
                ):
                    raise CopilotError(problem)
                return job()
            finally:
                self.worker.tell(partial(self._stored, reviewing.load(call)))

        self.worker.run(work, done, self.fail)

    def fail(self, error: CopilotError) -> None:
        self.said.emit(str(error), "bad")

    def close(self) -> None:
        self.save()
        self.worker.close()

    def _store(self, row: Row, key: Key, edit: Edit) -> str:
        """On the worker. Saves what can be saved, and returns why the rest cannot."""
        if self._written.get(key) is edit:
            return ""
        review = reviewing.load(row.id)
        artifact = review and Entry(row, review).artifact(key[1])
        if artifact and (problem := _save(row, key, artifact.draft, edit)):
            return (
                "" if artifact.state == "rejected" else f"{named(artifact.draft.type)}: {problem}"
            )
        self._written[key] = edit
        self.worker.tell(partial(self._forget, key, edit))
        return ""

    def _forget(self, key: Key, edit: Edit) -> None:
        if self.unsaved.get(key) is edit:
            del self.unsaved[key]

    def _stored(self, review: Review | None) -> None:
        if review and (entry := self.entries.get(review.call)):
            self.entries[review.call] = replace(entry, review=review)
            self.changed.emit()

    def _loaded(self, found: tuple[list[tuple[Row, Review]], list[str]]) -> None:
        reviews, self.problems = found
        self.entries = {row.id: Entry(row, review) for row, review in reviews}
        self.changed.emit()


def _save(row: Row, key: Key, draft: Draft, edit: Edit) -> str:
    changes, problem = fields.read(draft, edit.values, row.started)
    try:
        reviewing.edit(*key, fields.retold(draft, edit.text, changes), changes)
    except CopilotError as error:
        return str(error)
    return problem
