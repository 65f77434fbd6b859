"""The playbook's parts and the documents folder, a tab each."""

from PySide6.QtWidgets import QTabWidget, QWidget

from copilot.ui.launcher import Launcher
from copilot.ui.playbook.documents import Documents
from copilot.ui.playbook.entries import PARTS, Entries
from copilot.ui.preferences import Preferences
from copilot.ui.shelf import centred, sheet
from copilot.ui.sound import Sound
from copilot.ui.widgets import column


class PlaybookPage(QWidget):
    """Each tab reloads as it is shown, and saves as it is hidden."""

    def __init__(self, preferences: Preferences, launcher: Launcher, sound: Sound) -> None:
        super().__init__()
        self.parts = {part: Entries(part, preferences.files) for part in PARTS}
        self.documents, self.tabs = Documents(preferences), QTabWidget()
        self.tabs.setAccessibleName("Parts of the playbook")
        for part, entries in self.parts.items():
            self.tabs.addTab(entries, PARTS[part].tab)
        self.tabs.addTab(sheet(self.documents), "Documents")
        self.setLayout(centred(column(self.tabs)))

    def shut_down(self) -> None:
        for entries in self.parts.values():
            entries.saver.flush()
        self.documents.worker.close()
