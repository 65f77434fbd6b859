"""Try it: what the template, as it stands, would tick for a sentence or a saved call."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.template import Side, Template
from copilot.errors import CopilotError
from copilot.services import folders
from copilot.ui.launcher import Launcher
from copilot.ui.panels.checklist import Checklist
from copilot.ui.preferences import Preferences
from copilot.ui.templates.desk import Desk
from copilot.ui.text import Label, Message
from copilot.ui.widgets import Button, Field, Picker, column, row

if TYPE_CHECKING:
    from copilot.live.models import Models

_MOST_CALLS = 20
_MOST_NAMED = 5


class Trying(QWidget):
    def __init__(self, desk: Desk, preferences: Preferences, launcher: Launcher) -> None:
        super().__init__()
        self._desk, self._preferences, self._launcher = desk, preferences, launcher
        self._tried: Template | None = None
        self.speaker, self.calls = Picker("Who says it"), Picker("Saved call")
        self.speaker.offer({"them": "Them", "you": "You"}, "them")
        self.calls.setPlaceholderText("No saved calls yet")
        self.sentence = Field("Sentence to try", "We have about forty thousand set aside.")
        self.sentence.setMaxLength(2000)
        self.try_button, self.run_button = Button("Try"), Button("Run")
        self.verdict = Message()
        self.checklist: Checklist | None = None
        self._result = column()
        calls = row(self.calls, self.run_button)
        calls.setStretch(0, 1)
        layout = column(
            Label("A SENTENCE", "caption"),
            self.sentence,
            row(Label("Said by", "small"), self.speaker, None, self.try_button),
            6,
            Label("OR A SAVED CALL", "caption"),
            calls,
            self.verdict,
        )
        layout.addLayout(self._result, 1000)
        layout.addStretch(1)
        self.setLayout(layout)
        self.sentence.returnPressed.connect(self._try_sentence)
        self.try_button.clicked.connect(self._try_sentence)
        self.run_button.clicked.connect(self._try_call)
        desk.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._preferences.files.run(_saved_calls, self._listed, self._failed)

    def _listed(self, calls: dict[str, str]) -> None:
        chosen = self.calls.currentData()
        self.calls.offer(calls, chosen if chosen in calls else next(iter(calls), ""))
        self.calls.setEnabled(bool(calls))
        self.run_button.setEnabled(bool(calls))

    def _try_sentence(self) -> None:
        text = self.sentence.text().strip()
        speaker: Side = self.speaker.currentData()

        def job(models: Models, template: Template) -> CallState:
            from copilot.workflows.trying import try_sentence

            return try_sentence(models, template, speaker, text)

        if text:
            self._run(job)
        else:
            self.verdict.say("Type something that might be said in the call.", "quiet")

    def _try_call(self) -> None:
        journal = self.calls.currentData()

        def job(models: Models, template: Template) -> CallState:
            from copilot.workflows.trying import try_call

            return try_call(models, template, Path(journal))

        if journal:
            self._run(job)

    def _run(self, job: Callable[[Models, Template], CallState]) -> None:
        if template := self._desk.template:
            self._tried = template
            self._clear()
            self.verdict.say("Reading…", "quiet")
            self._launcher.with_models(
                lambda models: job(models, template), self._show, self._failed
            )

    def _show(self, state: CallState) -> None:
        self._clear()
        covered, mentioned = (_titles(state, status) for status in ("covered", "mentioned"))
        words = f"Would tick {covered}." if covered else "Nothing would tick."
        words += f" Only mentioned: {mentioned}." if mentioned else ""
        self.verdict.say(words, "good" if covered else "plain")
        state.apply(ev.Ended(state.seconds))
        self.checklist = Checklist(state)
        self._result.addWidget(self.checklist)
        self._follow()

    def _follow(self) -> None:
        if self.checklist and self._desk.template != self._tried:
            self.verdict.say("The template has changed since this result. Try again.", "quiet")

    def _clear(self) -> None:
        if self.checklist:
            self.checklist.hide()
            self.checklist.deleteLater()
            self.checklist = None

    def _failed(self, error: CopilotError) -> None:
        self.verdict.say(str(error))


def _titles(state: CallState, status: str) -> str:
    items = state.template.items
    titles = [f"“{items[key].title}”" for key, at in state.items.items() if at.status == status]
    return f"{len(titles)} of {len(items)} items" if titles[_MOST_NAMED:] else ", ".join(titles)


def _saved_calls() -> dict[str, str]:
    from copilot.archive.recent import recent_calls

    return {
        str(call.path): f"{call.account or call.template}, {call.started:%d %b %H:%M}"
        for call in recent_calls(folders.calls(), _MOST_CALLS)
    }
