"""Choosing the file that briefs this call."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from copilot.call.brief import Brief
from copilot.errors import CopilotError
from copilot.ui.launcher import load_brief
from copilot.ui.text import Tone, Wrapped
from copilot.ui.widgets import Button, row
from copilot.ui.worker import Worker


class BriefPicker(QWidget):
    changed = Signal()

    def __init__(self, files: Worker) -> None:
        super().__init__()
        self._files = files
        self.path: Path | None = None
        self.brief = Brief()
        self.about = Wrapped(role="small", lines=4)
        self.choose, self.remove = Button("Choose a brief…", "link"), Button("Remove", "link")
        self.remove.setAccessibleName("Remove the brief")
        layout = row(self.about, self.remove, self.choose, gap=2)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.choose.clicked.connect(self._ask)
        self.remove.clicked.connect(lambda: self.use(None))
        self.use(None)

    def use(self, path: Path | None) -> None:
        self.path = path
        self.remove.setVisible(path is not None)
        self._show(path, Brief(), f"Brief: {path.name}" if path else "No brief.")
        if not path:
            return

        def read(brief: Brief) -> None:
            about = " · ".join(filter(None, (path.name, brief.account)))
            self._show(path, brief, f"Brief: {about}", "plain")

        def failed(error: CopilotError) -> None:
            self._show(path, Brief(), str(error), "bad")

        self._files.run(lambda: load_brief(path), read, failed)

    def _ask(self) -> None:
        kinds = "Briefs (*.toml);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Choose a brief", str(self.path or ""), kinds)
        if name:
            self.use(Path(name))

    def _show(self, path: Path | None, brief: Brief, about: str, tone: Tone = "") -> None:
        if path == self.path:
            self.brief = brief
            self.about.say(about, tone)
            self.changed.emit()
