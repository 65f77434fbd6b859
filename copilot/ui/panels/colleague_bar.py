"""Saying that a remote turn, or a remote speaker, is on your own side."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.ui.text import Wrapped
from copilot.ui.widgets import Button, column, row


class ColleagueBar(QWidget):
    marked = Signal(int, bool, bool)
    """The turn, whether for all of its speaker's turns, and whether a colleague."""
    closed = Signal()

    def __init__(self, state: CallState) -> None:
        super().__init__()
        self._state = state
        self._turn: int | None = None
        self.words = Wrapped(role="small", lines=1)
        self.one, self.every = Button("Mark as a colleague"), Button("Mark the speaker")
        self.done = Button("Done", "link")
        heading = row(self.words, self.done)
        heading.setStretch(0, 1)
        buttons = row(self.one, self.every, None, gap=6)
        self.setLayout(column(heading, buttons, gap=4, margins=(12, 0, 8, 2)))
        self.one.clicked.connect(lambda: self._mark(every_turn=False))
        self.every.clicked.connect(lambda: self._mark(every_turn=True))
        self.done.clicked.connect(self.closed)
        self.hide()

    def offer(self, turn: int | None) -> None:
        self._turn = turn
        self._refresh()

    def apply(self, event: ev.Event | ev.Partial) -> None:
        if isinstance(event, ev.Colleague | ev.Ended):
            self._refresh()

    def _refresh(self) -> None:
        state = self._state
        if self._turn is None or state.ended or not state.can_be_colleague(self._turn):
            self.hide()
            return
        turn = state.turns[self._turn]
        marked = turn.voice == "colleague"
        name = (turn.name or "Them")[:24].replace("&", "&&")
        self.words.setText(f"“{turn.text}”")
        for button, text in (
            (self.one, "Not a colleague" if marked else "Mark as a colleague"),
            (self.every, f"Unmark all of {name}" if marked else f"Mark all of {name}"),
        ):
            button.setText(text)
            button.setAccessibleName(text)
        remote = {each.name or "Them" for each in state.turns if state.can_be_colleague(each.index)}
        self.every.setVisible(len(remote) > 1)
        self.show()

    def _mark(self, every_turn: bool) -> None:
        if self._turn is not None:
            marked = self._state.turns[self._turn].voice == "colleague"
            self.marked.emit(self._turn, every_turn, not marked)
