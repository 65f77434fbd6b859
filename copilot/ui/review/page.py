"""The page of one saved call."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.transcript import clock
from copilot.ui.launcher import Launcher
from copilot.ui.panels.board import Board
from copilot.ui.preferences import Preferences
from copilot.ui.review.forms import AnalysisForm, EraseForm, Form, LineForm, NamesForm
from copilot.ui.review.header import Header
from copilot.ui.review.line_bar import LineBar
from copilot.ui.review.moment import moment, turn_at
from copilot.ui.review.saved_call import SavedCall
from copilot.ui.review.tabs import Tabs
from copilot.ui.review.timeline import KINDS, Key, Timeline
from copilot.ui.sound import Sound
from copilot.ui.templates.confirm import Confirm
from copilot.ui.text import Label, tabular
from copilot.ui.widgets import Button, Panel, boxed, column, row

_TOP_SHARE, _TRANSCRIPT_SHARE = 9, 10


class ReviewPage(QWidget):
    closed = Signal()
    changed = Signal()
    """A saved call was changed, split or deleted."""
    new_call = Signal()
    follow_up = Signal(Path)
    """The user wants this call in the inbox."""

    def __init__(self, preferences: Preferences, launcher: Launcher, sound: Sound) -> None:
        super().__init__()
        self._preferences = preferences
        self.call = call = SavedCall(launcher, self)
        self.board: Board | None = None
        self.form: Form | None = None
        self._built_for: object = None
        self._wanted_turn: int | None = None
        self.header, self.confirm, self.tabs = Header(call), Confirm(), Tabs(call)
        self.line = LineBar(call, self.confirm)
        self._top_parts = column(self.tabs)
        self._top = boxed(self._top_parts)
        """Above the transcript: the tabs, or a form."""
        self._top.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._body_parts = column(self._time_panel(), gap=10)
        self._body = boxed(self._body_parts)
        layout = column(self.header, self.confirm, self._body, margins=(12, 10, 12, 12))
        layout.setStretch(2, 1)
        layout.addStretch(0)
        self.setLayout(layout)
        self.setAccessibleName("Review")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._body.hide()
        # A drag outruns the panels, so they show only the latest position.
        self._scrub_timer = QTimer(self, singleShot=True, interval=0)
        self._scrub_timer.timeout.connect(self._scrub)
        self._connect()

    def open(self, path: Path, turn: int | None = None) -> None:
        self._put_away()
        self.tabs.notes.reset()
        self._wanted_turn = turn
        self._body.hide()
        self.call.open(path)
        self.header.show_state(None)

    def shut_down(self) -> None:
        self._put_away()
        self.call.close()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._put_away()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.confirm.isVisible():
            self.confirm.hide()
        elif self.timeline.seconds is not None:
            self.timeline.go_to(None)

    def _time_panel(self) -> Panel:
        self.timeline, self.time = Timeline(), Label(role="strong")
        self.time.setFont(tabular(self.time.font()))
        self.whole = Button("Back to the whole call", "link")
        self._hint = Label("Click or drag to see any moment", "small")
        foot = row(self.time, 4, self._hint, self.whole, None, gap=4)
        foot.addStrut(self.whole.sizeHint().height())
        for kind in KINDS:
            foot.addLayout(row(8, Key(kind), Label(kind, "small"), gap=3))
        panel = Panel("Who spoke when")
        panel.setLayout(column(self.timeline, foot, gap=1, margins=(18, 8, 14, 6)))
        return panel

    def _connect(self) -> None:
        call, header, edits = self.call, self.header, self.header.edits
        call.opened.connect(self._opened)
        call.revised.connect(self._show_call)
        call.changed.connect(self.changed)
        call.deleted.connect(self.closed)
        call.working.connect(self._hold)
        header.back.triggered.connect(self.closed)
        header.new_call.triggered.connect(self.new_call)
        header.follow_up.triggered.connect(lambda: self.follow_up.emit(call.path))
        header.open_second.clicked.connect(lambda: self.open(header.second))
        edits.addAction("Rename the call or the speakers…", self._edit_names)
        edits.addAction("Move to another account…", self._edit_account)
        self._swap = edits.addAction("Swap You and Them…", self._ask_swap)
        edits.addAction("Analyse again…", self._edit_analysis)
        edits.addSeparator()
        edits.addAction("Delete the call…", self._ask_delete)
        self.timeline.moved.connect(self._scrub_timer.start)
        self.whole.clicked.connect(self._show_whole)
        self.tabs.quote_chosen.connect(self._show_turn)
        self.tabs.guidance.marked.connect(self._mark_card)
        self.line.correct_asked.connect(lambda turn: self._show_form(LineForm(call, turn)))
        self.line.erase_asked.connect(lambda turn: self._show_form(EraseForm(call, turn)))
        self.line.note_asked.connect(self._begin_note)

    def _opened(self) -> None:
        self.timeline.seconds = None
        self.tabs.bar.setCurrentIndex(0)
        self.tabs.gaps.area.verticalScrollBar().setValue(0)
        self._show_call()
        if self.board:
            self.board.rewind()
        self._body.show()
        self.setFocus()
        if (turn := self._wanted_turn) is not None:
            # The transcript has its size only after the layout has run.
            QTimer.singleShot(0, self, lambda: self._show_turn(turn, ""))

    def _show_call(self) -> None:
        if not (state := self.call.state):
            return
        if self.board and self._built_for == _shape(state):
            self.board.show_call(state)
        else:
            self._build_board(state)
        self._swap.setEnabled(any(turn.voice != "unattributed" for turn in state.turns))
        self.line.setVisible(bool(state.turns))
        self.header.show_state(state)
        self.timeline.show_state(state)
        self.tabs.refresh()
        self._hold()

    def _build_board(self, state: CallState) -> None:
        old, self._built_for = self.board, _shape(state)
        self.board = board = Board(state, saved=True)
        board.centre.insertWidget(0, self._top, _TOP_SHARE)
        board.centre.setStretchFactor(board.transcript_panel, _TRANSCRIPT_SHARE)
        board.transcript_panel.parts.addWidget(self.line)
        board.transcript.pointed.connect(self.line.point_at)
        board.checklist.marked.connect(self._mark_item)
        board.deck.marked.connect(self._mark_card)
        if old:
            old.hide()
            old.deleteLater()
        self._body_parts.addWidget(board, 1)

    def _hold(self) -> None:
        """Nothing can be changed while a long job has the journal."""
        free = not self.call.job
        if not free:
            self._put_away()
        for tools in (self.line, self.tabs.notes, self.tabs.guidance):
            tools.setEnabled(free)
        self._show_moment()

    def _show_moment(self) -> None:
        state, board, seconds = self.call.state, self.board, self.timeline.seconds
        if not state or not board:
            return
        whole = seconds is None
        if seconds is None:
            shown = state.snapshot()
            shown.ended = True
        else:
            shown = moment(state, self.call.events, seconds)
        board.show_moment(shown, editable=whole and not self.call.job)
        self._top.setVisible(whole or self.form is not None)
        board.status.setVisible(self._top.isHidden())
        length = clock(state.seconds)
        self.time.setText(length if seconds is None else f"{clock(seconds)} / {length}")
        self._hint.setVisible(whole)
        self.whole.setVisible(not whole)

    def _scrub(self) -> None:
        self._show_moment()
        state, seconds = self.call.state, self.timeline.seconds
        if state and seconds is not None:
            self._show_turn(turn_at(state, seconds) or 0, "")

    def _show_whole(self) -> None:
        self.timeline.setFocus()
        self.timeline.go_to(None)

    def _show_turn(self, turn: int, quote: str) -> None:
        if self.board and self.call.state and 0 <= turn < len(self.call.state.turns):
            self.board.transcript.show_turn(turn, quote)

    def _mark_item(self, item: str, covered: bool) -> None:
        if state := self.call.state:
            self.call.amend(ev.Mark(item, covered, state.seconds))

    def _mark_card(self, card: int, used: bool | None) -> None:
        if state := self.call.state:
            self.call.amend(ev.Use(card, used, "user", state.seconds))

    def _begin_note(self, at: float) -> None:
        self._put_away()
        self.timeline.go_to(None)
        self._show_moment()
        self.tabs.bar.setCurrentWidget(self.tabs.notes)
        self.tabs.notes.begin(at)

    def _edit_names(self) -> None:
        if state := self.call.state:
            self._show_form(NamesForm(self.call, state))

    def _edit_account(self) -> None:
        self._edit_names()
        if isinstance(self.form, NamesForm):
            self.form.account.setFocus()
            self.form.account.selectAll()

    def _edit_analysis(self) -> None:
        if state := self.call.state:
            self._show_form(AnalysisForm(self.call, state, self._preferences.settings))

    def _ask_swap(self) -> None:
        question = (
            "Swap the sides? The call is judged again on this computer; your own ticks stand."
        )
        self.confirm.ask(question, "Swap", self.call.swap)

    def _ask_delete(self) -> None:
        self.confirm.ask(
            "Delete this call, with its notes and all that was learned from it?"
            " This cannot be undone.",
            "Delete",
            self.call.delete,
        )

    def _show_form(self, form: Form) -> None:
        self._put_away()
        self.form = form
        form.closed.connect(lambda: self._close_form() if self.form is form else None)
        self.tabs.hide()
        self._top_parts.addWidget(form)
        self._show_moment()
        form.show()
        form.setFocus()

    def _close_form(self) -> None:
        if form := self.form:
            self.form = None
            self.setFocus()
            form.hide()
            # After any answer that the worker still owes it.
            self.call.worker.run(lambda: None, lambda _: form.deleteLater(), self.call.fail)
            self.tabs.show()
            self._show_moment()

    def _put_away(self) -> None:
        """Only Cancel throws typing away."""
        if self.call.state:
            self.tabs.notes.keep_typed()
            if self.form and (changes := self.form.changes()):
                self.call.amend(*changes)
        self._close_form()
        self.confirm.hide()


def _shape(state: CallState) -> object:
    """Calls that agree in this can be shown by one board."""
    return state.template, state.started.memory, state.uses_meddpicc, state.started.one_microphone
