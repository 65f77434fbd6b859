"""Choosing who recognises speech and who judges the call, and what each service needs."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from copilot.ui.preferences import Preferences
from copilot.ui.settings.controls import Choice, TypedChoice, TypedLine, TypedList, hint
from copilot.ui.settings.key_field import KeyField
from copilot.ui.text import Label, Message
from copilot.ui.widgets import boxed, captioned, column, halves, row

_LOCAL = {"local": "On this computer"}
_LANGUAGES = ["en", "en-GB", "de", "es", "fr", "hi", "it", "ja", "nl", "pt", "pt-BR", "multi"]


class SpeechSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        choices = _LOCAL | {"deepgram": "Deepgram"}
        self.engine = Choice(preferences, "speech", "Speech engine", choices)
        self.language = TypedChoice(
            preferences, "language", "Language", "For Deepgram. The local engines are English only."
        )
        self.language.suggest(_LANGUAGES)
        self.key = KeyField("deepgram", preferences)
        self.address = TypedLine(preferences, "deepgram_url", "Deepgram address")
        self.vocabulary = TypedList(
            preferences,
            "vocabulary",
            "Vocabulary",
            "Names and jargon to expect, with commas between. The brief’s names are added for you.",
        )
        self._cloud = boxed(column(self.key, self.address, gap=14))
        engine = captioned("Engine", self.engine, hint("Turns sound into words."))
        self.setLayout(
            column(halves(engine, column(self.language)), self._cloud, self.vocabulary, gap=14)
        )
        preferences.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        deepgram = self._preferences.settings.speech == "deepgram"
        self._cloud.setVisible(deepgram)
        self.language.picker.setEnabled(deepgram)


class JudgeSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.engine = Choice(preferences, "judge", "Judge", _LOCAL | {"claude": "Claude"})
        self.claude = ClaudeSettings(preferences)
        engine = captioned("Engine", self.engine, hint("Ticks the checklist and picks questions."))
        self.setLayout(column(halves(engine, column(Label())), self.claude, gap=14))
        preferences.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.claude.setVisible(self._preferences.settings.judge == "claude")


class ClaudeSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.key = KeyField("claude", preferences)
        self.fast = TypedChoice(preferences, "claude_model", "Fast model", "For every pass.")
        self.strong = TypedChoice(
            preferences, "claude_strong_model", "Strong model", "For a stalled or high-stakes call."
        )
        self.address = TypedLine(
            preferences,
            "claude_url",
            "Claude address",
            "Anthropic, or any server that speaks its Messages API, such as Ollama.",
        )
        self.call_requests = TypedLine(preferences, "call_cap_requests", "Requests a call")
        self.call_dollars = TypedLine(preferences, "call_cap_dollars", "Dollars a call")
        self.month_dollars = TypedLine(preferences, "month_cap_dollars", "Dollars a month")
        self.spent = Message()
        caps = row(self.call_requests, self.call_dollars, self.month_dollars, gap=16)
        for place in range(caps.count()):
            caps.setStretch(place, 1)
        models = halves(column(self.fast), column(self.strong))
        spending = column(Label("Caps", "strong"), caps, self.spent, gap=6)
        self.setLayout(column(self.key, models, self.address, spending, gap=14))
        preferences.changed.connect(self._read_spend)
        self.key.tested.connect(self._read_spend)

    def showEvent(self, event: QShowEvent) -> None:
        self._preferences.files.run(_models, self._suggest, lambda error: None)
        self._read_spend()

    def _suggest(self, models: list[str]) -> None:
        self.fast.suggest(models)
        self.strong.suggest(models)

    def _read_spend(self) -> None:
        if self.isVisible():
            self._preferences.files.run(_spent, self._show_spend, lambda e: self.spent.say(str(e)))

    def _show_spend(self, dollars: float) -> None:
        cap = self._preferences.settings.month_cap_dollars
        spent = f"Spent this month: ${dollars:.2f} of ${cap:.2f}."
        self.spent.say(
            f"{spent} At a cap, the local judge takes over.",
            "warn" if dollars >= 0.9 * cap else "quiet",
        )


def _spent() -> float:
    from copilot.services.budget import month_dollars

    return month_dollars()


def _models() -> list[str]:
    from copilot.services.claude_models import known_models

    return known_models()
