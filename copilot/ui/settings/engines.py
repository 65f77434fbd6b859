"""Choosing who recognises speech and who judges the call."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from copilot.ui.preferences import Preferences
from copilot.ui.settings.key_field import KeyField
from copilot.ui.text import Message
from copilot.ui.whereabouts import what_leaves
from copilot.ui.widgets import Picker, captioned, column, halves

_LOCAL = {"local": "On this computer"}


class Engines(QWidget):
    """The pickers and, placed by the page, `privacy`: what leaves this computer."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._known_models: list[str] | None = None
        self.speech, self.judge = Picker("Speech engine"), Picker("Judge")
        self.model = Picker("Claude model")
        self.model.setEditable(True)
        self.model.setCompleter(None)  # type: ignore[arg-type]
        self.model.setInsertPolicy(Picker.InsertPolicy.NoInsert)
        self.deepgram_key = KeyField("deepgram", preferences.files)
        self.claude_key = KeyField("claude", preferences.files)
        self.privacy, self.caps = Message(), Message()
        self._spent = ""
        pickers = halves(
            captioned("Speech", self.speech, self.deepgram_key),
            captioned("Judge", self.judge, self.model, self.claude_key, self.caps),
        )
        self.setLayout(column(pickers))
        self.speech.picked.connect(lambda speech: preferences.change(speech=speech))
        self.judge.picked.connect(lambda judge: preferences.change(judge=judge))
        self.judge.picked.connect(self._read_spend)
        self.model.picked.connect(self._take_model)
        if typed := self.model.lineEdit():
            typed.editingFinished.connect(self._take_model)
        preferences.changed.connect(self._show)
        self._show()

    def commit(self) -> None:
        """Take in what is typed but not yet confirmed."""
        self._take_model()
        self.deepgram_key.save()
        self.claude_key.save()

    def showEvent(self, event: QShowEvent) -> None:
        self._read_spend()

    def _read_spend(self) -> None:
        if self._preferences.settings.judge == "claude":
            self._preferences.files.run(
                _spent, self._show_spend, lambda e: self._show_spend(str(e))
            )

    def _show_spend(self, spent: str) -> None:
        self._spent = spent
        self._show_caps()

    def _show_caps(self) -> None:
        settings = self._preferences.settings
        caps = (
            f"Caps: ${settings.call_cap_dollars:.2f} and {settings.call_cap_requests:,} requests"
            f" a call, ${settings.month_cap_dollars:.2f} a month. {self._spent}"
        )
        self.caps.say(caps if settings.judge == "claude" else "", "quiet")

    def _take_model(self) -> None:
        if model := self.model.currentText().strip():
            self._preferences.change(claude_model=model)
        self._show()

    def _show(self) -> None:
        settings = self._preferences.settings
        claude = settings.judge == "claude"
        if claude and self._known_models is None:
            self._known_models = []
            self._preferences.files.run(_models, self._listed, lambda error: None)
        models = [*(self._known_models or []), settings.claude_model]
        self.speech.offer(_LOCAL | {"deepgram": "Deepgram"}, settings.speech)
        self.judge.offer(_LOCAL | {"claude": "Claude"}, settings.judge)
        self.model.offer({model: model for model in models}, settings.claude_model)
        self.model.setVisible(claude)
        self.claude_key.set_needed(claude)
        self.deepgram_key.set_needed(settings.speech == "deepgram")
        self._show_caps()
        private = not claude and settings.speech == "local"
        self.privacy.say(what_leaves(settings), "good" if private else "warn")

    def _listed(self, models: list[str]) -> None:
        self._known_models = models
        self._show()


def _spent() -> str:
    from copilot.services.budget import month_dollars

    return f"Spent this month: ${month_dollars():.2f}."


def _models() -> list[str]:
    from copilot.services.claude_models import known_models

    return known_models()
