"""A LiveCall as the UI thread sees it: its own CallState, and whether it has reached the disk."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.errors import CopilotError
from copilot.ui.launcher import Request
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.live.call import LiveCall


class RunningCall(QObject):
    began = Signal()
    """From here on there is a `state`."""
    heard = Signal(object)
    """An Event that the state now includes, or a Partial."""
    changed = Signal()
    """Something other than the transcript or the checklist may look different."""
    about_to_end = Signal()
    """The last chance to add to the call."""
    _arrived = Signal(object)

    state: CallState

    def __init__(self, live: LiveCall, request: Request, parent: QObject) -> None:
        super().__init__(parent)
        self.live, self.title = live, request.title
        self.is_replay = request.file is not None
        self.ending = False
        self.finished = False
        """It has ended, and whatever is to be saved is on disk."""
        self.cut_short = ""
        self._save_trouble, self._outlook = "", "Trying again…"
        self._worker = Worker("saving", self)
        self._arrived.connect(self._fold, Qt.ConnectionType.QueuedConnection)
        live.subscribe(self._arrived.emit)

    @property
    def not_saved(self) -> str:
        """Why the call, which has ended, is not on disk."""
        return self._save_trouble and f"{self._save_trouble} {self._outlook}"

    @property
    def saving(self) -> bool:
        """It is over, and about to reach the disk."""
        return self.ending and not self.finished and not self._save_trouble

    def warn_of_loss(self) -> None:
        self._outlook = "Trying again. If you close the window once more, what is unsaved is lost."
        self.changed.emit()

    def end(self) -> None:
        if not self.ending:
            self.about_to_end.emit()
            self.ending = True
            self.live.end()
            self.changed.emit()

    def close(self) -> None:
        self._worker.close()

    def _fold(self, event: ev.Event | ev.Partial) -> None:
        if isinstance(event, ev.Started):
            self.state = CallState(event)
            self.title = self.title or event.account
            self.began.emit()
        elif isinstance(event, ev.Partial):
            self.heard.emit(event)
        else:
            self.state.apply(event)
            if isinstance(event, ev.Ended):
                self.ending = True
                self._wait()
            self.heard.emit(event)
            self.changed.emit()

    def _wait(self) -> None:
        self._worker.run(self.live.wait, lambda _: self._finish(""), self._failed)

    def _failed(self, error: CopilotError) -> None:
        if error.retry_after_s is None:
            self._finish(str(error))
        else:
            self._save_trouble = str(error)
            QTimer.singleShot(round(error.retry_after_s * 1000), self, self._wait)
            self.changed.emit()

    def _finish(self, cut_short: str) -> None:
        self.finished, self._save_trouble, self.cut_short = True, "", cut_short
        self.changed.emit()
