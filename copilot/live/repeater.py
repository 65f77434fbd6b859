"""A job that runs whenever there is news: at once in a replay, on its own thread in a live call."""

import threading
from collections.abc import Callable


class Repeater:
    """News that comes while the job runs causes one more run, however much of it there is."""

    def __init__(self, name: str, job: Callable[[], None], every_s: float | None = None) -> None:
        """With `every_s`, a live call also runs the job after that long without news."""
        self._job, self._every_s = job, every_s
        self._due = threading.Event()
        self._closing = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def work_in_background(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        if self._thread.ident:
            self._due.set()
        else:
            self._job()

    def close(self, wait: bool = True) -> None:
        self._closing = True
        self._due.set()
        if wait and self._thread.ident:
            self._thread.join()

    def _run(self) -> None:
        while not self._closing:
            self._due.wait(self._every_s)
            self._due.clear()
            if not self._closing:
                self._job()


class EveryTurn(Repeater):
    """A pass that must hear every turn, so closing runs it once more."""

    turn_closed = Repeater.wake

    def close(self, wait: bool = True) -> None:
        super().close(wait)
        self._job()
