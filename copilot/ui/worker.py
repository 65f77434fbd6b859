"""Slow work, kept off the thread that draws."""

import queue
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from copilot.errors import CopilotError

T = TypeVar("T")
_CLOSE_WITHIN_S = 5.0


class Worker(QObject):
    """Runs jobs in order on one thread, and answers on the UI thread."""

    _answered = Signal(object)

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._closed = False
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        job: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[CopilotError], object],
    ) -> None:
        def attempt() -> None:
            try:
                self.tell(partial(done, job()))
            except CopilotError as error:
                self.tell(partial(failed, error))
            except Exception as error:
                unexpected = CopilotError(f"That failed with {error!r}. Try again, or restart.")
                self.tell(partial(failed, unexpected))

        self._jobs.put(attempt)
        if not self._thread.ident:
            self._thread.start()

    def tell(self, answer: Callable[[], object]) -> None:
        """From a job: have the UI thread call `answer`."""
        if not self._closed:
            self._answered.emit(answer)

    def close(self) -> None:
        """Let the waiting jobs finish, unanswered. Blocks."""
        self._closed = True
        self._jobs.put(None)
        if self._thread.ident:
            self._thread.join(_CLOSE_WITHIN_S)

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _deliver(self, answer: Callable[[], object]) -> None:
        if not self._closed:
            answer()
