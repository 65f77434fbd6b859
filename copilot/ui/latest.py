"""A question to the disk whose answer matters only until it is asked again."""

from collections.abc import Callable
from typing import TypeVar

from copilot.errors import CopilotError
from copilot.ui.worker import Worker

T = TypeVar("T")


class Latest:
    """An overtaken job is not run, and its answer is not delivered."""

    def __init__(self, worker: Worker, failed: Callable[[CopilotError], object]) -> None:
        self._worker, self._failed, self._asked = worker, failed, 0

    def ask(self, job: Callable[[], T], done: Callable[[T], object]) -> None:
        self.forget()
        mine = self._asked

        def answer(found: list[T]) -> None:
            if mine == self._asked:
                done(*found)

        self._worker.run(
            lambda: [job()] if mine == self._asked else [],
            answer,
            lambda error: mine == self._asked and self._failed(error),
        )

    def forget(self) -> None:
        self._asked += 1
