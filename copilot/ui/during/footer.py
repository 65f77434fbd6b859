"""The bottom of the live page: the notice, the way to other devices, and what follows a call."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from copilot.ui.during.notice import notice
from copilot.ui.running_call import RunningCall
from copilot.ui.text import Wrapped
from copilot.ui.widgets import ActionButton, Button, row, shortcut


class Footer(QWidget):
    def __init__(self, call: RunningCall) -> None:
        super().__init__()
        self._call = call
        self.notice = Wrapped(role="small", lines=4)
        self.devices = shortcut(self, "Devices", "Ctrl+Shift+D")
        self.devices.setToolTip("Change the microphone or the call audio")
        self.new_call = shortcut(self, "New call", "Ctrl+N")
        self._devices = ActionButton(self.devices, "link")
        self._new_call = ActionButton(self.new_call, "primary")
        self.open_page, self.open_folder = Button("Open Markdown"), Button("Open folder")
        buttons = self._devices, self.open_page, self.open_folder, self._new_call
        layout = row(self.notice, *buttons, gap=6, margins=(8, 0, 0, 0))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        if journal := call.live.journal:
            self.open_page.clicked.connect(lambda: self._open(journal.with_suffix(".md")))
            self.open_folder.clicked.connect(lambda: self._open(journal.parent))
        call.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        call = self._call
        is_live = call.live.journal is not None
        self.notice.say(*notice(call))
        self.devices.setEnabled(is_live and not call.ending)
        self._devices.setVisible(self.devices.isEnabled())
        self.new_call.setEnabled(call.state.ended)
        self._new_call.setVisible(call.state.ended)
        self.open_page.setVisible(is_live and call.finished)
        self.open_folder.setVisible(is_live and call.finished)

    def _open(self, path: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self.notice.say(f"No program opened {path}. Open it from your file manager.", "warn")
