"""The transcript, which follows the call until the user scrolls away."""

from PySide6.QtCore import QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.ui.panels.colleague_bar import ColleagueBar
from copilot.ui.panels.transcript_model import TranscriptModel
from copilot.ui.panels.transcript_painter import RowPainter
from copilot.ui.widgets import ActionButton, Panel, column, shortcut

_ABOVE_TARGET_PX = 24
_STEPS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}


class TranscriptView(QTableView):
    """A table of one column, because a list measures every row whenever one changes.

    The lines rest on the bottom edge, so that a card opening above does not move them.
    Only the rows on screen are measured; the others keep a stale height until they are seen.
    """

    pointed = Signal(object)
    """The turn that the user points at, or None."""

    def __init__(self, state: CallState, saved: bool = False) -> None:
        super().__init__()
        self._state, self._saved = state, saved
        self._pointed: int | None = None
        self.rows = TranscriptModel(state, self)
        self.row_painter = RowPainter(self.rows, self)
        self.following = not saved
        self._settling = False
        self.setAccessibleName("Transcript lines")
        self.setModel(self.rows)
        self.setItemDelegate(self.row_painter)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(70)
        self.verticalScrollBar().setSingleStep(20)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._range_changed)

        self.latest = shortcut(self, "Back to the latest", "Ctrl+L")
        self.latest.triggered.connect(self.follow)
        self._latest_button = ActionButton(self.latest, "primary")
        self._latest_button.setParent(self)
        self._latest_button.hide()
        self._settle_timer = QTimer(self, singleShot=True, interval=0)
        self._settle_timer.timeout.connect(self._settle)

    def apply(self, event: ev.Event | ev.Partial) -> None:
        self._settling = True
        self.rows.apply(event)
        self._settling = False
        self._settle_timer.start()
        if isinstance(event, ev.Colleague) and not self.following:
            self.show_turn(event.turn, self._state.turns[event.turn].text)

    def show_state(self, state: CallState) -> None:
        """A saved call after a change. The reader keeps their place."""
        before, self._state = self._state, state
        if (before.turns, before.notes) == (state.turns, state.notes):
            return
        top = self._top_turn()
        self._settling = True
        self.rows.show_state(state)
        self._settling = False
        pointed = self._pointed if (self._pointed or 0) < len(state.turns) else None
        if state.turns:
            self.show_turn(min(top if pointed is None else pointed, len(state.turns) - 1))
        self.point_at(pointed if state.turns else None)

    def point_at(self, turn: int | None) -> None:
        """A turn that can be marked or corrected by itself stands out from its paragraph."""
        remote = turn is not None and self._state.can_be_colleague(turn) and not self._state.ended
        self._pointed = turn
        self.row_painter.highlight = None
        if turn is not None and (remote or self._saved):
            self.row_painter.highlight = turn, self._state.turns[turn].text
        self.viewport().update()
        self.pointed.emit(turn)

    def follow(self) -> None:
        self.point_at(None)
        self.clearSelection()
        self.setCurrentIndex(QModelIndex())
        self.following = True
        self._settle()
        self.viewport().update()

    def show_turn(self, turn: int, quote: str = "") -> None:
        """Scroll there and highlight it."""
        place, width = self.rows.place_of(turn), self.viewport().width()
        self.row_painter.highlight = turn, quote
        self.clearSelection()
        self.following, self._settling = False, True
        self._measure(max(place - 1, 0), 1)
        self.updateGeometries()
        top = self.verticalHeader().sectionPosition(place) - _ABOVE_TARGET_PX
        bar = self.verticalScrollBar()
        bar.setValue(top + self.row_painter.offset_of_highlight(self.rows.row(place), width))
        self.following, self._settling = bar.maximum() == 0, False
        self._settle()
        self.viewport().update()
        if self._saved:
            self._pointed = turn
            self.pointed.emit(turn)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            places = sorted(index.row() for index in self.selectedIndexes())
            if places:
                QGuiApplication.clipboard().setText(
                    "\n".join(str(self.rows.row(p)) for p in places)
                )
        elif event.key() == Qt.Key.Key_End:
            self.follow()
        elif event.key() in _STEPS and self._state.turns:
            last = len(self._state.turns) - 1
            turn = self._first_pointed()
            if self._pointed is not None:
                turn = self._pointed + _STEPS[event.key()]
            turn = min(max(turn, 0), last)
            self.show_turn(turn, self._state.turns[turn].text)
            self.point_at(turn)
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if not (index := self.indexAt(point)).isValid():
            return
        row, box = self.rows.row(index.row()), self.visualRect(index)
        spoken = [turn for at in row.turns if (turn := self._state.turns[at]) not in row.asides]
        if spoken and len(self.selectedIndexes()) == 1:
            point -= box.bottomLeft()
            self.point_at(self.row_painter.turn_at(row, spoken, box.width(), point))
        else:
            self.point_at(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settling = True
        bar = self.verticalScrollBar()
        bottom = bar.value() + event.oldSize().height()
        super().resizeEvent(event)
        if not self._saved:
            bar.setValue(bottom - event.size().height())
        self._settling = False
        self._settle()

    def _first_pointed(self) -> int:
        """The newest turn of a running call; in a saved one, the turn being looked at."""
        return self._top_turn() if self._saved else len(self._state.turns) - 1

    def _top_turn(self) -> int:
        places = range(max(self.rowAt(0), 0), self.rows.rowCount())
        return next((row.turns[0] for row in map(self.rows.row, places) if row.turns), 0)

    def _scrolled(self, value: int) -> None:
        if not self._settling:
            self.following = value >= self.verticalScrollBar().maximum()
            self._settle()

    def _range_changed(self) -> None:
        if not self._settling:
            self._settle_timer.start()

    def _settle(self) -> None:
        self._settling = True
        if self.following:
            self._measure(self.rows.rowCount() - 1, -1)
        else:
            self._measure(max(self.rowAt(0), 0), 1)
        self._fill_from_top()
        self.updateGeometries()
        if self.following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        self._settling = False
        self.verticalScrollBar().setEnabled(self.verticalScrollBar().maximum() > 0)
        button = self._latest_button
        button.setVisible(not self.following and not self._saved)
        button.adjustSize()
        button.move((self.width() - button.width()) // 2, self.height() - button.height() - 6)

    def _fill_from_top(self) -> None:
        """The first row takes any room that is left over."""
        if self.rows.rowCount() and not self._saved:
            own = self.row_painter.height_of(self.rows.row(0), self.viewport().width())
            others = self.verticalHeader().length() - self.rowHeight(0)
            self.setRowHeight(0, max(own, self.viewport().height() - others))

    def _measure(self, first: int, step: int) -> None:
        """Give true heights to the row at `first` and a screenful beyond it."""
        room, place = self.viewport().height(), first
        while room > 0 and 0 <= place < self.rows.rowCount():
            height = self.row_painter.height_of(self.rows.row(place), self.viewport().width())
            self.setRowHeight(place, height)
            room -= height if place != first else 0
            place += step


class TranscriptPanel(Panel):
    def __init__(self, state: CallState, saved: bool = False) -> None:
        super().__init__("Transcript")
        self.view, self.colleague = TranscriptView(state, saved), ColleagueBar(state)
        self.parts = column(self.colleague, self.view, gap=4, margins=(8, 10, 2, 10))
        self.setLayout(self.parts)
        if not saved:
            self.view.pointed.connect(self.colleague.offer)
        self.colleague.closed.connect(self.view.follow)
