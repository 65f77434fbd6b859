"""What is kept and who can see it, and the reminder to ask for consent."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from copilot.ui.preferences import Preferences
from copilot.ui.sharing import Shield
from copilot.ui.text import Label, Message, Wrapped, restyle, set_tip
from copilot.ui.whereabouts import consent_sentence
from copilot.ui.widgets import Button, Panel, Switch, column, halves, row


class PrivacyChoices(QWidget):
    def __init__(self, preferences: Preferences, shield: Shield) -> None:
        super().__init__()
        self._preferences, self._shield = preferences, shield
        self.keep_nothing, self.remind = Switch("Keep nothing"), Switch("Remind me to ask consent")
        self.hide_window, self.sharing = Switch("Hide from screen sharing"), Message()
        set_tip(self.keep_nothing, "The call stays in memory, and is gone when you leave it")
        left = column(self.keep_nothing, self.remind, None, gap=6)
        self.setLayout(halves(left, column(self.hide_window, self.sharing, None, gap=4)))
        self.keep_nothing.clicked.connect(lambda on: preferences.change(keep_nothing=on))
        self.remind.clicked.connect(lambda on: preferences.change(consent_reminder=on))
        self.hide_window.clicked.connect(lambda on: preferences.change(hide_from_sharing=on))
        preferences.changed.connect(self._show)
        shield.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        settings, shield = self._preferences.settings, self._shield
        self.keep_nothing.setChecked(settings.keep_nothing)
        self.remind.setChecked(settings.consent_reminder)
        self.hide_window.setEnabled(shield.possible)
        self.hide_window.setChecked(shield.possible and settings.hide_from_sharing)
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
