"""What is kept and who can see it, and the reminder to ask for consent."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from copilot.ui.preferences import Preferences
from copilot.ui.sharing import Shield
from copilot.ui.text import Label, Message, Wrapped, restyle, set_tip
from copilot.ui.whereabouts import consent_sentence, what_leaves
from copilot.ui.widgets import Button, Panel, Switch, column, row


class Privacy(QObject):
    """A switch and two lines, placed by the page."""

    def __init__(self, preferences: Preferences, shield: Shield) -> None:
        super().__init__(shield)
        self._preferences, self._shield = preferences, shield
        self.keep_nothing, self.leaves, self.sharing = Switch("Keep nothing"), Message(), Message()
        set_tip(self.keep_nothing, "The call stays in memory, and is gone when you leave it")
        self.keep_nothing.clicked.connect(lambda on: preferences.change(keep_nothing=on))
        preferences.changed.connect(self.refresh)
        shield.changed.connect(self.refresh)

    def refresh(self) -> None:
        settings, shield = self._preferences.settings, self._shield
        self.keep_nothing.setChecked(settings.keep_nothing)
        private = settings.speech == settings.judge == "local"
        self.leaves.say(what_leaves(settings), "good" if private else "warn")
        self.sharing.say(shield.promise, "warn" if shield.refused else "quiet")


class Consent(Panel):
    def __init__(self, preferences: Preferences, parent: QWidget) -> None:
        super().__init__("Consent reminder")
        self.setParent(parent)
        self._preferences = preferences
        self.sentence, self.copy = Wrapped(role="speech"), Button("Copy", "link")
        self.copy.setAccessibleName("Copy the consent sentence")
        heading = row(Label("ASK BEFORE YOU START", "caption", "accent"), None, self.copy)
        self.setLayout(column(heading, self.sentence, gap=2, margins=(18, 10, 12, 12)))
        restyle(self, tone="accent")
        self.copy.clicked.connect(self._copy)
        preferences.changed.connect(self._show)
        self._show()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.sentence.text())
        self.copy.setText("Copied")

    def _show(self) -> None:
        self.sentence.setText(consent_sentence(self._preferences.settings))
        self.copy.setText("Copy")
        self.setVisible(self._preferences.settings.consent_reminder)
