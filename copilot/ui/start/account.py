"""Picking or typing the account, and what earlier calls with it left."""

from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QCompleter, QListView, QWidget

from copilot.call.brief import Brief
from copilot.call.events import Memory
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.ui.launcher import background
from copilot.ui.recall import owed_line
from copilot.ui.start.template_picker import TemplatePicker
from copilot.ui.text import Message
from copilot.ui.widgets import Button, Field, column, draw_chevron, row
from copilot.ui.worker import Worker

_TYPING_PAUSE_MS = 200


class AccountField(Field):
    def __init__(self, files: Worker) -> None:
        super().__init__("Account", "Who is the call with?")
        self._files = files
        self.setMaxLength(200)
        self.setTextMargins(0, 0, 18, 0)
        self.names, self.choices = QStringListModel(self), QListView()
        self.choices.setAccessibleName("Accounts")
        self._completer = QCompleter(self.names, self)
        self._completer.setPopup(self.choices)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setCompleter(self._completer)

    def reload(self) -> None:
        self._files.run(_names, self._listed, lambda error: self._listed([]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picking = self.choices.isVisible() and self.choices.currentIndex().isValid()
        if picking and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()  # The list takes it, so that picking does not start the call.
        elif event.key() == Qt.Key.Key_Down:
            self._offer_all()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if not self.text() or event.position().x() > self.width() - self.height():
            self._offer_all()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.names.rowCount():
            draw_chevron(self)

    def _listed(self, names: list[str]) -> None:
        if names != self.names.stringList():
            self.names.setStringList(names)
            self.update()

    def _offer_all(self) -> None:
        self._completer.setCompletionPrefix("")
        self._completer.complete()


@dataclass(frozen=True)
class _Found:
    brief: Brief = field(default_factory=Brief)
    memory: Memory = field(default_factory=Memory)
    problem: str = ""


class Background(QWidget):
    """The brief and the memory that Start would use."""

    changed = Signal()

    def __init__(self, files: Worker, account: AccountField, templates: TemplatePicker) -> None:
        super().__init__()
        self._files, self._account, self._templates = files, account, templates
        self.path: Path | None = None
        """A brief file from the command line, which wins over the account's own."""
        self.brief = Brief()
        self.about, self.remove = Message(lines=4), Button("Remove", "link")
        self.remove.setAccessibleName("Remove the brief file")
        self.known, self.open, self.owed = Message(lines=1), Message(lines=1), Message(lines=2)
        source = row(self.about, self.remove)
        source.setStretch(0, 1)
        self.setLayout(column(source, self.known, self.open, self.owed, gap=3))
        self._timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._timer.timeout.connect(self.reload)
        account.textChanged.connect(lambda: self._timer.start())
        templates.shown.connect(self._timer.start)
        self.remove.clicked.connect(lambda: self.use(None))
        self.hide()

    def use(self, path: Path | None) -> None:
        self.path = path
        self.reload()

    def reload(self) -> None:
        asked = account, path, template = self._asked()

        def show(found: _Found) -> None:
            if asked == self._asked():
                self._show(found, template)

        def failed(error: CopilotError) -> None:
            show(_Found(problem=str(error)))

        if account or path:
            self._files.run(lambda: _Found(*background(account, path, template)), show, failed)
        else:
            show(_Found())

    def _asked(self) -> tuple[str, Path | None, Template | None]:
        return self._account.text().strip(), self.path, self._templates.template

    def _show(self, found: _Found, template: Template | None) -> None:
        self.brief, memory = found.brief, found.memory
        items = template.items if template else {}
        source = f"Brief: {self.path.name}" if self.path else ""
        self.about.say(found.problem or source, "bad" if found.problem else "plain")
        self.remove.setVisible(self.path is not None)
        for line, lead, parts in (
            (self.known, "Known", [items[r.item].title for r in memory.known if r.item in items]),
            (self.open, "Still open", [items[gap].title for gap in memory.gaps if gap in items]),
            (self.owed, "Owed", [owed_line(promise) for promise in memory.owed]),
        ):
            line.say(f"{lead} ({len(parts)}): {' · '.join(parts)}" if parts else "", "plain")
        self.setVisible(any(line.text() for line in (self.about, self.known, self.open, self.owed)))
        self.changed.emit()


def _names() -> list[str]:
    from copilot.workflows.accounts import account_names

    return account_names()
