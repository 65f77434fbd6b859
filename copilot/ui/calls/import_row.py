"""One file in the import queue: how far it is, what it asks, and how it ended."""

import threading
from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QProgressBar, QWidget

from copilot.ui.text import Message, Tone, Wrapped
from copilot.ui.widgets import Button, Picker, boxed, column, row

Step = Literal["waiting", "asking", "working", "done", "failed"]
_STEPS = 1000


class ImportRow(QWidget):
    def __init__(self, file: Path, account: str) -> None:
        super().__init__()
        self.file, self.account = file, account
        self.you: str | None = None
        self.call: Path | None = None
        self.step: Step = "waiting"
        self.cancelled = threading.Event()
        self.message, self.bar = Message(), QProgressBar(textVisible=False)
        self.bar.setAccessibleName(f"Progress of {file.name}")
        self.open, self.remove = Button("Open", "link"), Button("Cancel", "link")
        self.open.setAccessibleName(f"Open the call from {file.name}")
        self.speakers = Picker(f"Which speaker is you in {file.name}")
        self.answer = Button("Import", "primary")
        self.speakers.setMinimumWidth(220)
        self._question = boxed(row(self.speakers, self.answer, None, margins=(0, 2, 0, 2)))
        head = row(Wrapped(file.name, "strong", lines=1), self.open, self.remove, gap=2)
        head.setStretch(0, 1)
        self.setLayout(column(head, self.message, self._question, self.bar, gap=3))
        self.speakers.picked.connect(lambda _: self.answer.setEnabled(True))
        self.show_step("waiting", "Waiting…")

    @property
    def is_over(self) -> bool:
        return self.step in ("done", "failed")

    def show_step(self, step: Step, words: str, tone: Tone = "quiet") -> None:
        self.step = step
        self.message.say(words, tone)
        self.bar.setRange(0, 0)
        self.bar.setVisible(step == "working")
        self._question.setVisible(step == "asking")
        self.open.setVisible(step == "done")
        self.remove.setText("Dismiss" if self.is_over else "Cancel")
        self.remove.setAccessibleName(f"{self.remove.text()}: {self.file.name}")

    def show_progress(self, share: float) -> None:
        self.bar.setRange(0, _STEPS)
        self.bar.setValue(round(share * _STEPS))

    def ask(self, speakers: dict[str, str]) -> None:
        self.speakers.offer(speakers, "")
        self.speakers.setPlaceholderText("Choose a speaker")
        self.answer.setEnabled(False)
        self.show_step("asking", "Which of these speakers is you?", "accent")
