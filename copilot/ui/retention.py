"""Deleting the calls that are past the retention period, off the UI thread."""

from PySide6.QtCore import QObject, Signal

from copilot.services.settings import Settings
from copilot.ui.worker import Worker


class Retention(QObject):
    applied = Signal(int)
    """How many calls went."""
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker("retention", self)

    def apply(self, settings: Settings) -> None:
        if settings.retention_days:
            self.worker.run(
                lambda: _apply(settings),
                self.applied.emit,
                lambda error: self.failed.emit(f"Old calls could not be deleted. {error}"),
            )

    def close(self) -> None:
        self.worker.close()


def _apply(settings: Settings) -> int:
    from copilot.workflows.library import apply_retention

    return len(apply_retention(settings))
