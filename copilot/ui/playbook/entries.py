"""One part of the playbook: its entries, beside the form for the chosen one."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from copilot.errors import CopilotError
from copilot.plan.fields import MOST_CHARACTERS
from copilot.plan.playbook_edits import Draft, add_entry, read_drafts, remove_entry, save_entry
from copilot.services import folders
from copilot.ui.saving import Saver
from copilot.ui.shelf import Confirm, Shelf, TextBox, sheet
from copilot.ui.text import Message, Wrapped
from copilot.ui.widgets import Button, Field, boxed, captioned, column, row
from copilot.ui.worker import Worker


@dataclass(frozen=True)
class Wording:
    tab: str
    about: str
    noun: str = ""
    """What the user can add."""
    phrases: str = ""


PARTS = {
    "objections": Wording(
        "Objections",
        "What to say when they push back. Reword ours, or add a kind of your own.",
        "objection",
        "Phrases that mark it",
    ),
    "competitors": Wording(
        "Battlecards",
        "What to say when they name a competitor. Type its name on the left to add one.",
        "battlecard",
        "Its other names",
    ),
    "prompts": Wording(
        "Prompts",
        "What to ask about things that the call has not reached. {name} stands for a competitor.",
    ),
}


class Entries(QWidget):
    def __init__(self, part: str, files: Worker) -> None:
        super().__init__()
        self._part, self._files, words = part, files, PARTS[part]
        self.drafts: dict[str, Draft] = {}
        self.key = ""
        self.saver: Saver[Draft] = Saver(files, _save, self)
        self.shelf = Shelf(words.tab, words.noun)
        self.title, self.remove = Field("Name"), Button("Delete")
        self.title.setMaxLength(MOST_CHARACTERS)
        self.say = TextBox("What to say", "One suggestion a line, offered in this order", 4)
        self.phrases = TextBox(words.phrases, least_lines=2)
        self.why = TextBox("Why", "One sentence, shown on the card as the reason", 2)
        self.confirm, self.problem = Confirm(), Message()
        self.fault, self.status = Message(), Message()
        phrases = boxed(captioned(words.phrases, self.phrases))
        self.form = boxed(
            column(
                captioned("Name", row(self.title, self.remove)),
                self.confirm,
                captioned("What to say", self.say),
                phrases,
                captioned("Why", self.why),
                self.fault,
                gap=12,
            )
        )
        phrases.setVisible(bool(words.phrases))
        self.form.hide()
        right = column(Wrapped(words.about, tone="quiet"), self.problem, self.form, gap=12)
        left = column(self.shelf, margins=(0, 14, 0, 0))
        self.setLayout(row(left, column(sheet(boxed(right)), self.status), gap=20))
        self.shelf.picked.connect(self._open)
        self.shelf.added.connect(self._add)
        self.title.textEdited.connect(self._edited)
        for box in self.say, self.phrases, self.why:
            box.edited.connect(self._edited)
        self.remove.clicked.connect(self._ask)
        self.confirm.confirmed.connect(self._remove)
        self.saver.reported.connect(self.status.say)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._load(self.key)

    def hideEvent(self, event: QHideEvent) -> None:
        self.saver.flush()

    def _load(self, key: str) -> None:
        self.saver.flush()
        self.form.setEnabled(False)
        read = partial(read_drafts, folders.playbook(), self._part)
        self._files.run(read, lambda found: self._loaded(*found, key), self._failed)

    def _loaded(self, drafts: list[Draft], problem: str, key: str) -> None:
        self.drafts = {draft.key: draft for draft in drafts} | self.saver.unsaved
        self.problem.say(problem)
        self.form.setEnabled(not problem)
        self.form.setVisible(bool(self.drafts))
        if not self.saver.unsaved:
            self.status.say("Changes are saved as you type." if self.drafts else "", "quiet")
        self._open(key if key in self.drafts else next(iter(self.drafts), ""))

    def _open(self, key: str) -> None:
        self.key = key
        self.confirm.hide()
        if draft := self.drafts.get(key):
            self.title.setText(draft.title)
            self.say.fill("\n\n".join(draft.say))
            self.phrases.fill("\n".join(draft.phrases))
            hint = "Optional: the usual ones are recognised already" if draft.is_shipped else ""
            self.phrases.setPlaceholderText(hint or "One a line")
            self.why.fill(draft.why)
        self._describe()

    def _describe(self) -> None:
        self.shelf.offer({key: _listed(draft) for key, draft in self.drafts.items()}, self.key)
        if draft := self.drafts.get(self.key):
            self.remove.setText("Reset" if draft.is_shipped else "Delete")
            self.remove.setAccessibleName(self.remove.text())
            self.remove.setEnabled(draft.is_own)
            self.fault.say(draft.fault and f"Not used on calls yet: it {draft.fault}.", "warn")

    def _edited(self) -> None:
        draft = self.drafts[self.key] = replace(
            self.drafts[self.key],
            title=self.title.text(),
            say=self.say.lines(),
            why=self.why.toPlainText(),
            phrases=self.phrases.lines(),
            is_own=True,
        )
        self.saver.keep(self.key, draft)
        self._describe()

    def _add(self, title: str) -> None:
        self.saver.flush()
        add = partial(add_entry, folders.playbook(), self._part, title)
        self._files.run(add, self._load, self._failed)

    def _ask(self) -> None:
        if self.drafts[self.key].is_shipped:
            self.confirm.ask("Drop your changes and go back to the original words?", "Reset")
        else:
            self.confirm.ask(f"Delete this {PARTS[self._part].noun}?", "Delete")

    def _remove(self) -> None:
        key = self.key
        self.saver.unsaved.pop(key, None)
        remove = partial(remove_entry, folders.playbook(), self._part, key)
        self._files.run(remove, lambda _: self._load(key), self._failed)

    def _failed(self, error: CopilotError) -> None:
        self.status.say(str(error))


def _listed(draft: Draft) -> str:
    mark = "unfinished" if draft.fault else "edited" if draft.is_shipped and draft.is_own else ""
    return " · ".join(filter(None, (draft.title or "No name", mark)))


def _save(draft: Draft) -> str:
    save_entry(folders.playbook(), draft)
    return "Saved."
