"""The documents folder: where it is, what was read, and what a question would get."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from copilot.errors import CopilotError
from copilot.files import make_private_folder
from copilot.services import folders
from copilot.ui.opening import open_file
from copilot.ui.preferences import Preferences
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.widgets import Button, Field, captioned, column, row
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.judges.answers import Answer
    from copilot.workflows.documents import Survey

_ABOUT = (
    "Put your FAQs and product sheets here as Word, PDF, Markdown or text files. When the buyer"
    " asks something that they answer, a card shows their words. The search runs on this computer."
)


class Documents(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self.worker = preferences, Worker("documents", self)
        self._survey: Survey | None = None
        """Touched only by the worker."""
        self.place, self.trouble = Wrapped(lines=3), Message()
        self.open, self.choose = Button("Open folder"), Button("Choose another…")
        self.again, self.usual = Button("Read again"), Button("Use the usual folder", "link")
        self.question = Field("Try a question", "Ask as a buyer would, and press Enter")
        self.answer, self.source = Wrapped(role="speech"), Message()
        self.count, self.read = Label(role="small"), QListWidget()
        self.read.setAccessibleName("Documents that were read")
        self.read.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems: list[Wrapped] = []
        self._problem_list = column()
        buttons = row(self.open, self.choose, self.again, self.usual, None)
        self.setLayout(
            column(
                Wrapped(_ABOUT, tone="quiet"),
                captioned("Folder", self.place, buttons, self.trouble),
                captioned("Try a question", self.question, self.answer, self.source),
                captioned("What was read", self.count, self.read, self._problem_list),
                gap=18,
            )
        )
        self.answer.hide()
        self.read.hide()
        self.open.clicked.connect(self._open)
        self.choose.clicked.connect(self._choose)
        self.again.clicked.connect(self._load)
        self.usual.clicked.connect(lambda: self.use(""))
        self.question.returnPressed.connect(self._ask)

    @property
    def folder(self) -> Path:
        return folders.documents(self._preferences.settings.documents)

    def use(self, folder: str) -> None:
        self._preferences.change(documents=folder)
        self._load()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._load()

    def _load(self) -> None:
        self.place.setText(str(self.folder))
        self.usual.setVisible(bool(self._preferences.settings.documents))
        self.count.setText("Reading…")
        self.trouble.say("")
        self.answer.hide()
        self.source.say("")
        self.worker.run(partial(self._read, self.folder), self._show, self._failed)

    def _read(self, folder: Path) -> Survey:
        from copilot.workflows.documents import survey

        self._survey = None
        self._survey = survey(folder)
        if folder != folders.documents("") and not folder.exists():
            self._survey.problems.append(f"{folder} is not there. Choose another folder.")
        return self._survey

    def _show(self, survey: Survey) -> None:
        count = len(survey.read)
        self.count.setText(f"{count or 'No'} document{'' if count == 1 else 's'}")
        self.read.clear()
        self.read.addItems(survey.read)
        self.read.setVisible(bool(count))
        self.read.setFixedHeight(min(count, 8) * max(self.read.sizeHintForRow(0), 0) + 12)
        for old in self.problems:
            old.hide()
            old.deleteLater()
        brief = (problem.replace(f"{self.folder}{os.sep}", "") for problem in survey.problems)
        self.problems = [Wrapped(problem, "small", "warn") for problem in brief]
        for problem in self.problems:
            self._problem_list.addWidget(problem)

    def _ask(self) -> None:
        if question := self.question.text().strip():
            self.worker.run(
                lambda: self._survey.library.answer(question) if self._survey else None,
                self._answered,
                self._failed,
            )

    def _answered(self, answer: Answer | None) -> None:
        self.answer.setText(answer.text if answer else "")
        self.answer.setVisible(bool(answer))
        if answer:
            name = answer.source.removeprefix("documents: ")
            stem, _, passage = name.rpartition("#")
            self.source.say(f"From {stem if stem and passage.isdigit() else name}", "good")
        else:
            self.source.say("No passage plainly answers that, so no card would show.", "quiet")

    def _choose(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Your documents", str(self.folder)):
            self.use(name)

    def _open(self) -> None:
        self._preferences.files.run(partial(_made, self.folder), self._reveal, self._failed)

    def _reveal(self, folder: Path) -> None:
        self.trouble.say(open_file(folder))

    def _failed(self, error: CopilotError) -> None:
        self.trouble.say(str(error))


def _made(folder: Path) -> Path:
    try:
        make_private_folder(folder)
    except OSError as error:
        raise CopilotError(f"Cannot make {folder}: {error.strerror}. Choose another.") from error
    return folder
