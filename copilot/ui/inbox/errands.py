"""What goes on whichever page shows: reviewing calls, and emptying the outbox."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from copilot.errors import CopilotError
from copilot.services.settings import Settings
from copilot.ui.launcher import Launcher
from copilot.ui.preferences import Preferences
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.crm.connection import Outcome
    from copilot.live.models import Models

_FLUSH_EVERY_MS = 60_000


class Errands(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, launcher: Launcher, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences, self._launcher = preferences, launcher
        self.network = Worker("sending", self)
        """A slow CRM holds up nothing else."""
        self.reviewing: set[str] = set()
        self.troubles: dict[str, str] = {}
        """By call, why its last review did not run."""
        self.outbox = ""
        """What is still in the outbox, and why; empty if nothing."""
        self._flushing = False
        self.timer = QTimer(self, interval=_FLUSH_EVERY_MS)
        self.timer.timeout.connect(self.flush)

    def begin(self) -> None:
        self.timer.start()
        self.flush()

    def review(self, path: Path) -> None:
        call, settings = path.stem, self._preferences.settings
        if call in self.reviewing:
            return

        def finished(trouble: str) -> None:
            self.reviewing.discard(call)
            if trouble:
                self.troubles[call] = f"The call {call} was not reviewed. {trouble}"
            else:
                self.send_if_automatic(call)
            self.changed.emit()

        self.reviewing.add(call)
        self.troubles.pop(call, None)
        self.changed.emit()
        self._launcher.with_models(
            lambda models: _review(path, settings, models),
            lambda _: finished(""),
            lambda error: finished(str(error)),
        )

    def send_if_automatic(self, call: str) -> None:
        settings = self._preferences.settings
        if settings.auto_send:
            self.network.run(lambda: _send(call, settings), self._flushed, self._failed)

    def flush(self) -> None:
        settings = self._preferences.settings
        if settings.crm != "none" and not self._flushing:
            self._flushing = True
            self.network.run(lambda: _flush(settings), self._flushed, self._failed)

    def close(self) -> None:
        self.timer.stop()
        self.network.close()

    def _flushed(self, outcome: Outcome) -> None:
        self._note("" if outcome.ok else outcome.message, moved=bool(outcome.sent))

    def _failed(self, error: CopilotError) -> None:
        self._note(str(error), moved=False)

    def _note(self, outbox: str, moved: bool) -> None:
        self._flushing = False
        if moved or outbox != self.outbox:
            self.outbox = outbox
            self.changed.emit()


def _review(path: Path, settings: Settings, models: Models) -> None:
    from copilot.workflows.reviewing import review_call

    if settings.keep_nothing:
        raise CopilotError("The inbox stores its reviews, so turn off Keep nothing in Settings.")
    review_call(path, settings, models)


def _send(call: str, settings: Settings) -> Outcome:
    from copilot.workflows.sending import Outcome, send_automatically

    return send_automatically(call, settings) or Outcome()


def _flush(settings: Settings) -> Outcome:
    from copilot.workflows.sending import flush_outbox

    return flush_outbox(settings)
