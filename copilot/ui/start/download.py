"""The progress of the one-time model download."""

from PySide6.QtWidgets import QProgressBar, QWidget

from copilot.ui.launcher import Launcher
from copilot.ui.text import Wrapped
from copilot.ui.widgets import Button, column, row


class Download(QWidget):
    def __init__(self, launcher: Launcher) -> None:
        super().__init__()
        self._launcher = launcher
        self.message, self.retry = Wrapped(role="small"), Button("Try again")
        self.bar = QProgressBar(textVisible=False, maximum=1000)
        self.bar.setAccessibleName("Speech model download")
        words = row(self.message, self.retry)
        words.setStretch(0, 1)
        self.setLayout(column(words, self.bar))
        self.hide()
        launcher.downloading.connect(self._show_progress)
        launcher.warmed.connect(self._show_outcome)
        self.retry.clicked.connect(self._retry)

    def _show_progress(self, done_mb: float, total_mb: float) -> None:
        self.message.say(f"Downloading the speech model, once: {done_mb:.0f} of {total_mb:.0f} MB")
        self.bar.setValue(round(self.bar.maximum() * done_mb / total_mb))
        self.retry.hide()
        self.bar.show()
        self.show()

    def _show_outcome(self, problem: str) -> None:
        self.message.say(problem, "bad")
        self.bar.hide()
        self.retry.show()
        self.setVisible(bool(problem))

    def _retry(self) -> None:
        self.message.say("Trying again…")
        self.retry.hide()
        self._launcher.warm()
