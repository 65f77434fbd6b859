"""The tools for one line of the transcript. They show once the user points at it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from copilot.call import events as ev
from copilot.call.transcript import clock
from copilot.ui.review.header import MenuButton
from copilot.ui.review.saved_call import SavedCall
from copilot.ui.templates.confirm import Confirm
from copilot.ui.text import Wrapped
from copilot.ui.widgets import Button, row


class LineBar(QWidget):
    correct_asked = Signal(object)
    erase_asked = Signal(object)
    note_asked = Signal(float)

    def __init__(self, call: SavedCall, confirm: Confirm) -> None:
        super().__init__()
        self._call, self._confirm = call, confirm
        self._turn: int | None = None
        self.words, self.menu = Wrapped(role="small", lines=1), QMenu(self)
        self.correct, self.note = Button("Correct", "link"), Button("Add a note", "link")
        self.more = MenuButton("More", self.menu, "link")
        layout = row(self.words, self.correct, self.note, self.more, gap=0, margins=(12, 6, 8, 0))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.correct.clicked.connect(lambda: self.correct_asked.emit(self.turn))
        self.note.clicked.connect(lambda: self.note_asked.emit(self.turn.start if self.turn else 0))
        self.point_at(None)

    @property
    def turn(self) -> ev.Turn | None:
        turns = self._call.state.turns if self._call.state else []
        return turns[self._turn] if self._turn is not None and self._turn < len(turns) else None

    def hasHeightForWidth(self) -> bool:
        """Or the transcript would claim its full height, and squeeze a card above it."""
        return False

    def point_at(self, index: int | None) -> None:
        self._turn = index
        turn, state = self.turn, self._call.state
        for button in (self.correct, self.note, self.more):
            button.setVisible(turn is not None)
        self.setFixedHeight(self.correct.sizeHint().height() + 6)
        if not turn or not state:
            self.words.setText("Choose a line to correct it or add a note.")
            return
        self.words.setText(f"{turn.who}, {clock(turn.start)}")
        self.menu.clear()
        if state.can_be_colleague(turn.index):
            marked, name = turn.voice == "colleague", (turn.name or "Them")[:24].replace("&", "&&")
            for text, every in (
                ("Not a colleague" if marked else "Mark as a colleague", False),
                (f"Unmark all of {name}" if marked else f"Mark all of {name} as a colleague", True),
            ):
                mark = ev.Colleague(turn.index, every, not marked, state.seconds)
                self.menu.addAction(text, partial(self._call.amend, mark))
            self.menu.addSeparator()
        split = self.menu.addAction("Split: a new call starts here…", lambda: self._split(turn))
        trim = self.menu.addAction("Trim: the call ends here…", lambda: self._trim(turn))
        split.setEnabled(turn.index > 0)
        trim.setEnabled(turn.index < len(state.turns) - 1)
        self.menu.addAction("Erase words…", lambda: self.erase_asked.emit(turn))

    def _split(self, turn: ev.Turn) -> None:
        self._confirm.ask(
            f"Make all from {clock(turn.start)} on a call of its own?"
            " The two cannot be joined again.",
            "Split",
            lambda: self._call.split(turn.index),
        )

    def _trim(self, turn: ev.Turn) -> None:
        self._confirm.ask(
            f"End the call at {clock(turn.end)}? What follows leaves the review and the search,"
            " but stays in the journal.",
            "Trim",
            lambda: self._call.amend(ev.Trim(turn.index + 1)),
        )
