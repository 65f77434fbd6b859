"""The computer's sound devices, and their levels before a call."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from copilot.errors import CopilotError
from copilot.ui.meters import METER_EVERY_MS
from copilot.ui.preferences import Preferences
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.audio.device import Device
    from copilot.audio.levels import Preview

_RETRY_MS = 3000


class Sound(QObject):
    listed = Signal()
    levels = Signal(float, float)
    problem_changed = Signal(str)

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.devices: list[Device] | None = None
        self._preferences, self._worker = preferences, Worker("sound", self)
        self._previewed: tuple[str, str | None] | None = None
        self._preview: Preview | None = None
        self.problem = ""
        self._meter_timer = QTimer(self, interval=METER_EVERY_MS)
        self._meter_timer.timeout.connect(self._read_levels)
        self._retry_timer = QTimer(self, interval=_RETRY_MS, singleShot=True)
        self._retry_timer.timeout.connect(self._reopen)
        preferences.changed.connect(self._follow_choice)

    def list_devices(self) -> None:
        self._worker.run(_devices, self._listed, lambda error: self._listed([]))

    def preview(self, wanted: bool) -> None:
        """Listen to the chosen devices for the meters' sake, or let go of them."""
        settings = self._preferences.settings
        theirs = None if settings.one_microphone else settings.call_audio
        chosen = (settings.microphone, theirs) if wanted else None
        if chosen != self._previewed:
            self._previewed = chosen
            self._reopen()

    def close(self) -> None:
        self.preview(False)
        self._worker.close()

    def _follow_choice(self) -> None:
        self.preview(self._previewed is not None)

    def _listed(self, devices: list[Device]) -> None:
        self.devices = devices
        self.listed.emit()

    def _reopen(self) -> None:
        chosen = self._previewed
        self._meter_timer.stop()
        self._retry_timer.stop()
        self.levels.emit(0, 0)
        if chosen:
            self.list_devices()
        self._worker.run(lambda: self._switch_to(chosen), self._switched, self._failed)

    def _switch_to(self, chosen: tuple[str, str | None] | None) -> None:
        old, self._preview = self._preview, None
        if old:
            old.close()
        if chosen and chosen == self._previewed:
            from copilot.audio.levels import Preview

            self._preview = Preview(*chosen)

    def _switched(self, _: None) -> None:
        if self._previewed:
            self._meter_timer.start()

    def _failed(self, error: CopilotError) -> None:
        self._report(str(error))
        if self._previewed:
            self._retry_timer.start()

    def _read_levels(self) -> None:
        if preview := self._preview:
            self.levels.emit(*preview.levels.now)
            self._report(" ".join(filter(None, preview.faults.values())))

    def _report(self, problem: str) -> None:
        if problem != self.problem:
            self.problem = problem
            self.problem_changed.emit(problem)


def _devices() -> list[Device]:
    from copilot.audio.devices import list_devices

    return list_devices()
