"""What leaves this computer, what is kept, and who can see the window."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from copilot.ui.preferences import Preferences
from copilot.ui.settings.controls import Toggle, explained
from copilot.ui.sharing import Shield
from copilot.ui.text import Message
from copilot.ui.whereabouts import what_leaves
from copilot.ui.widgets import column


class PrivacySettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._shield = preferences, Shield(preferences, self)
        self._covering = False
        self.leaves, self.sharing = Message(), Message()
        self.keep_nothing = Toggle(preferences, "keep_nothing", "Keep nothing")
        self.remind = Toggle(preferences, "consent_reminder", "Remind me to ask consent")
        self.hide_window = Toggle(preferences, "hide_from_sharing", "Hide from screen sharing")
        choices = (
            explained(self.keep_nothing, "A call stays in memory, and is gone when you leave it."),
            explained(self.remind, "Shows a sentence to read out before each call."),
            explained(self.hide_window, self.sharing),
        )
        self.setLayout(column(self.leaves, *choices, gap=10))
        preferences.changed.connect(self._show)
        self._shield.changed.connect(self._show)
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        """Only a shield that covers the window learns whether the system refuses."""
        if self._shield.possible and not self._covering:
            self._covering = True
            self._shield.cover(self.window())

    def _show(self) -> None:
        settings, shield = self._preferences.settings, self._shield
        private = settings.speech == settings.judge == "local"
        self.leaves.say(what_leaves(settings), "good" if private else "warn")
        self.hide_window.setEnabled(shield.possible)
        self.hide_window.setChecked(shield.possible and settings.hide_from_sharing)
        self.sharing.say(shield.promise, "warn" if shield.refused else "quiet")
