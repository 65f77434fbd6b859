"""The forms that correct a call. One at a time takes the place of the tabs."""

from textwrap import shorten

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QFormLayout, QPlainTextEdit

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.template import Template
from copilot.call.transcript import WORD, clock
from copilot.plan.templates import Entry, list_templates
from copilot.services import folders
from copilot.services.settings import Settings
from copilot.ui.review.saved_call import SavedCall
from copilot.ui.text import Label, Wrapped, restyle
from copilot.ui.whereabouts import what_leaves
from copilot.ui.widgets import Button, Field, Panel, Part, Picker, boxed, column, row, scrolling

_OWN = ""
"""No saved template has this id."""


class Form(Panel):
    closed = Signal()

    def __init__(self, call: SavedCall, name: str, yes: str) -> None:
        super().__init__(name)
        self.call = call
        self._caption = Wrapped(name.upper(), "caption", lines=1)
        self.yes, self.no = Button(yes, "primary"), Button("Cancel")
        self.yes.clicked.connect(self.submit)
        self.no.clicked.connect(self.closed)

    def lay_out(self, *parts: Part, beside: Part = None) -> None:
        buttons = row(beside, None, self.no, self.yes, gap=6)
        layout = column(self._caption, *parts, buttons, margins=(20, 14, 14, 12))
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def changes(self) -> list[ev.Event]:
        """What has been typed and not saved."""
        return []

    def submit(self) -> None:
        """The form stays, with all that was typed, until that is on disk."""
        if changes := self.changes():
            self.call.amend(*changes, then=self.closed.emit)
        else:
            self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        else:
            event.ignore()


class NamesForm(Form):
    def __init__(self, call: SavedCall, state: CallState) -> None:
        from copilot.workflows.accounts import account_names

        super().__init__(call, "Names and account", "Save")
        self._state = state
        self.title, self.account = Field("Title", state.title), Field("Account", "No account")
        self.title.setText(state.own_title)
        self.account.setText(state.account)
        known = [turn for turn in state.turns if turn.voice != "unattributed"]
        firsts: dict[tuple[bool, str | None], ev.Turn] = {}
        for turn in known:
            firsts.setdefault((state.can_be_colleague(turn.index), turn.name), turn)
        self.speakers: dict[ev.Turn, Field] = {}
        for (remote, name), turn in firsts.items():
            self.speakers[turn] = Field((name or "Them") if remote else "You", "Name")
            self.speakers[turn].setText(name or "")
        lines = QFormLayout()
        lines.setContentsMargins(0, 0, 2, 0)
        for field in (self.title, self.account, *self.speakers.values()):
            lines.addRow(Label(field.accessibleName()[:16]), field)
            field.returnPressed.connect(self.submit)
        self.lay_out(scrolling(boxed(lines)))
        self.setFocusProxy(self.title)
        completer = QCompleter(accounts := QStringListModel(self), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.account.setCompleter(completer)
        call.worker.run(account_names, accounts.setStringList, call.fail)

    def changes(self) -> list[ev.Event]:
        found: list[ev.Event] = [
            ev.Rename(turn.index, name)
            for turn, field in self.speakers.items()
            if (name := field.text().strip()) != (turn.name or "")
        ]
        if (title := self.title.text().strip()) != self._state.own_title:
            found.append(ev.Title(title))
        if (account := self.account.text().strip()) != self._state.account:
            found.append(ev.Move(account))
        return found


def _words_of(turn: ev.Turn) -> QPlainTextEdit:
    box = QPlainTextEdit(turn.text)
    box.setAccessibleName("The line’s words")
    box.setTabChangesFocus(True)
    box.setMinimumHeight(44)
    return box


class LineForm(Form):
    def __init__(self, call: SavedCall, turn: ev.Turn) -> None:
        super().__init__(call, f"Correct the line at {clock(turn.start)}", "Save")
        self._turn = turn
        self.words, self.side = _words_of(turn), Picker("Who said it")
        sides = {"you": "Said by you", "them": "Said by them"}
        self._side = turn.speaker if turn.voice == "known" else ""
        self.side.offer(sides if self._side else {"": turn.who} | sides, self._side)
        self.side.setMinimumContentsLength(11)
        self.lay_out(self.words, beside=self.side)
        self.setFocusProxy(self.words)

    def changes(self) -> list[ev.Event]:
        text, side = " ".join(self.words.toPlainText().split()), self.side.currentData()
        if (text, side) == (self._turn.text, self._side) or not text:
            return []
        return [ev.Edit(self._turn.index, text, None if side == self._side else side)]

    def submit(self) -> None:
        if self.words.toPlainText().strip():
            super().submit()
        else:
            self.call.said.emit("A line needs words. To remove them, use Erase words.", "warn")


class EraseForm(Form):
    def __init__(self, call: SavedCall, turn: ev.Turn) -> None:
        super().__init__(call, f"Erase words at {clock(turn.start)}", "Erase for good")
        self._turn = turn
        self.words, self.warning = _words_of(turn), Wrapped(role="small", tone="warn", lines=4)
        self.words.setReadOnly(True)
        ways = Qt.TextInteractionFlag
        self.words.setTextInteractionFlags(
            ways.TextSelectableByMouse | ways.TextSelectableByKeyboard
        )
        restyle(self.yes, role="", tone="bad")
        self.lay_out(self.words, self.warning)
        self.setFocusProxy(self.words)
        self.words.selectionChanged.connect(self._refresh)
        self._refresh()

    @property
    def selected(self) -> str:
        """Widened to whole words."""
        cursor, units = self.words.textCursor(), self._turn.text.encode("utf-16-le", "replace")
        start, end = (
            len(units[: 2 * at].decode("utf-16-le", "replace"))
            for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        touched = [w for w in WORD.finditer(self._turn.text) if w.start() < end and w.end() > start]
        return (
            self._turn.text[touched[0].start() : touched[-1].end()]
            if touched and start < end
            else ""
        )

    def submit(self) -> None:
        if self.selected:
            self.call.erase(self._turn.index, self.selected, self.closed.emit)

    def _refresh(self) -> None:
        chosen = shorten(self.selected, 60, placeholder="…")
        self.yes.setEnabled(bool(chosen))
        ask = f"Erase “{chosen}” wherever it occurs in this call?"
        self.warning.setText(f"{ask if chosen else 'Select the words.'} This cannot be undone.")


class AnalysisForm(Form):
    def __init__(self, call: SavedCall, state: CallState, settings: Settings) -> None:
        super().__init__(call, "Analyse again", "Analyse")
        self._settings = settings
        self._templates: dict[str, Template] = {_OWN: state.template}
        self.template, self.judge = Picker("Template"), Picker("Judge")
        self.judge.offer({"local": "On this computer", "claude": "Claude"}, settings.judge)
        self.about = Wrapped(role="small", lines=4)
        pickers = row(column(Label("Template", "small"), self.template, gap=3))
        pickers.addLayout(column(Label("Judge", "small"), self.judge, gap=3))
        self.lay_out(column(pickers, self.about, None))
        self.setFocusProxy(self.template)
        self.judge.currentIndexChanged.connect(self._refresh)
        self._list([])
        self._refresh()
        call.worker.run(lambda: list_templates(folders.templates()), self._list, call.fail)

    def submit(self) -> None:
        template, settings = self._templates[self.template.currentData()], self._chosen()
        self.closed.emit()
        self.call.analyse(template, settings)

    def _chosen(self) -> Settings:
        judge = self.judge.currentData()
        return self._settings.model_copy(update={"judge": judge, "speech": "local"})

    def _list(self, entries: list[Entry]) -> None:
        own = self._templates[_OWN]
        self._templates |= {e.id: e.template for e in entries if e.template and e.template != own}
        names = {
            key: template.name + " (as it is now)" * (key != _OWN and template.name == own.name)
            for key, template in self._templates.items()
        }
        self.template.offer(names, _OWN)

    def _refresh(self) -> None:
        self.about.setText(
            f"Your own ticks, notes and corrections stay. {what_leaves(self._chosen())}"
        )
