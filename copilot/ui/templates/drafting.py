"""Draft it: a template from pasted text, or Claude's changes to this one, to accept or discard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from copilot.call.brief import Brief
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.plan.template_edits import with_stages_of
from copilot.plan.template_review import described
from copilot.services.settings import Settings
from copilot.ui.preferences import Preferences
from copilot.ui.templates.desk import Desk
from copilot.ui.templates.inputs import TextBox
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.widgets import Button, Picker, boxed, column, row
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.judges.claude_drafts import Drafter


class Drafting(QStackedWidget):
    accepted = Signal()

    def __init__(self, desk: Desk, preferences: Preferences) -> None:
        super().__init__()
        self._desk, self._preferences = desk, preferences
        self.worker = Worker("drafts", self)
        self.proposal: Template | None = None
        self._base: Template | None = None
        """What the proposal is a change to. None for a new template."""
        self.pasted = TextBox("Questions or an agenda", "Paste your questions or an agenda.", 5)
        self.draft_button = Button("Draft a template", "primary")
        self.claude_button = Button("Draft with Claude")
        self.accounts = Picker("Account to tailor to")
        self.accounts.setPlaceholderText("No accounts yet")
        self.tailor_button = Button("Tailor to its brief")
        self.examples_button = Button("Write example answers")
        self.message, self._heading = Message(), Wrapped(role="strong", lines=2)
        self.review = TextBox("The draft", "", 5)
        self.review.setReadOnly(True)
        self.accept_button, self.add_button = Button("Accept", "primary"), Button("Add to this one")
        self.discard_button = Button("Discard")
        self._lay_out()
        self.draft_button.clicked.connect(lambda: self._draft(with_claude=False))
        self.claude_button.clicked.connect(lambda: self._draft(with_claude=True))
        self.tailor_button.clicked.connect(self._tailor)
        self.examples_button.clicked.connect(self._examples)
        self.accept_button.clicked.connect(self._accept)
        self.add_button.clicked.connect(self._add)
        self.discard_button.clicked.connect(self._close_review)

    def _lay_out(self) -> None:
        for box in (self.pasted, self.review):
            box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        tailoring = row(self.accounts, self.tailor_button)
        tailoring.setStretch(0, 1)
        caption = Label("CHANGE THIS TEMPLATE WITH CLAUDE", "caption")
        self._claude = boxed(column(8, caption, tailoring, row(self.examples_button, None)))
        self._no_claude = Wrapped(
            "With Claude chosen in Settings, you can also tailor a template to an account's brief"
            " and have example answers written.",
            "small",
        )
        buttons = row(self.draft_button, self.claude_button, None)
        self._asking = boxed(column(self.pasted, buttons, self._claude, self._no_claude))
        self.addWidget(boxed(column(self._asking, self.message)))
        choices = row(self.accept_button, self.add_button, None, self.discard_button)
        self.addWidget(boxed(column(self._heading, self.review, choices)))

    def showEvent(self, event: QShowEvent) -> None:
        claude = self._preferences.settings.judge == "claude"
        self._claude.setVisible(claude)
        self.claude_button.setVisible(claude)
        self._no_claude.setVisible(not claude)
        if claude:
            self._preferences.files.run(_accounts, self._listed, lambda e: self.message.say(str(e)))

    def _listed(self, names: list[str]) -> None:
        chosen = self.accounts.currentData()
        chosen = chosen if chosen in names else next(iter(names), "")
        self.accounts.offer({name: name for name in names}, chosen)
        self.tailor_button.setEnabled(bool(names))

    def _draft(self, with_claude: bool) -> None:
        text, settings = self.pasted.toPlainText(), self._preferences.settings
        if not text.strip():
            self.message.say("Paste some questions or an agenda first.", "quiet")
        else:
            self._ask(lambda: _drafter(settings).draft(text) if with_claude else _drafted(text))

    def _tailor(self) -> None:
        account, settings = self.accounts.currentData(), self._preferences.settings
        if account and (template := self._desk.template):
            self._ask(lambda: _drafter(settings).tailor(template, _brief(account)), template)

    def _examples(self) -> None:
        settings = self._preferences.settings
        if template := self._desk.template:
            self._ask(lambda: _drafter(settings).examples(template), template)

    def _ask(self, job: Callable[[], Template], base: Template | None = None) -> None:
        self._asking.setEnabled(False)
        self.message.say("Drafting…", "quiet")
        self.worker.run(job, partial(self._propose, base), self._failed)

    def _failed(self, error: CopilotError) -> None:
        self._asking.setEnabled(True)
        self.message.say(str(error))

    def _propose(self, base: Template | None, proposal: Template) -> None:
        self._asking.setEnabled(True)
        self.message.say("")
        self._base, self.proposal = base, proposal
        self._heading.setText(f"Changes to “{base.name}”" if base else "Your draft")
        self.review.setPlainText(described(proposal, base))
        self.add_button.setVisible(not base)
        self.setCurrentIndex(1)
        if self.isVisible():
            self.accept_button.setFocus()

    def _accept(self) -> None:
        """Changes to a template that has since been edited become a new one, so both are kept."""
        base, proposal = self._base, self.proposal
        if not proposal:
            return
        shelved = self._desk.shelved.get(base.id) if base else None
        if shelved and shelved.edited == base:
            self._desk.open(shelved.id)
            self._desk.replace_with(replace(proposal, id=shelved.id))
        else:
            self._desk.add(proposal)
        self._close_review()
        self.accepted.emit()

    def _add(self) -> None:
        if proposal := self.proposal:
            self._desk.edit(lambda edit: with_stages_of(edit, proposal))
            self._close_review()
            self.accepted.emit()

    def _close_review(self) -> None:
        self.proposal = None
        self.setCurrentIndex(0)


def _drafted(text: str) -> Template:
    from copilot.plan.drafting import draft_template

    return draft_template(text)


def _drafter(settings: Settings) -> Drafter:
    from copilot.judges.claude_drafts import Drafter

    return Drafter(settings)


def _accounts() -> list[str]:
    from copilot.workflows.accounts import account_names

    return account_names()


def _brief(account: str) -> Brief:
    from copilot.workflows.accounts import brief_for

    return brief_for(account)
