"""The call's chapters, each a way into the transcript."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.transcript import clock
from copilot.ui.text import Label, Wrapped, tabular
from copilot.ui.theme import colours
from copilot.ui.widgets import Panel, column

_TIME = Qt.ItemDataRole.UserRole
_WRAPPED = Qt.TextFlag.TextWordWrap.value
_PAD_PX = 8


class ChapterList(QListWidget):
    def __init__(self, saved: bool) -> None:
        super().__init__()
        self.open_row, self._saved = -1, saved
        self.setAccessibleName("Chapter list")
        self.setItemDelegate(_Painter(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._saved:
            self.scrollToBottom()


class _Painter(QStyledItemDelegate):
    def __init__(self, view: ChapterList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        width = self._view.viewport().width()
        space = self._title_space(QRect(0, 0, width, 1000), index)
        title = self._view.fontMetrics().boundingRect(space, _WRAPPED, index.data())
        return QSize(width, title.height() + 2 * _PAD_PX)

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        shades, box = colours(), option.rect
        is_open = index.row() == self._view.open_row
        focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(shades.accent if focused else "transparent"))
        painter.setBrush(QColor(shades.raised if is_open else "transparent"))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setPen(QColor(shades.text))
        painter.drawText(self._title_space(box, index), _WRAPPED, index.data())
        painter.setPen(QColor(shades.quiet))
        painter.setFont(tabular(self._view.font()))
        painter.drawText(box.adjusted(_PAD_PX, _PAD_PX, 0, 0), 0, index.data(_TIME))
        painter.restore()

    def _title_space(self, box: QRect, index: QModelIndex | QPersistentModelIndex) -> QRect:
        digits = "0" * max(len(index.data(_TIME)), len("00:00"))
        time_px = self._view.fontMetrics().horizontalAdvance(digits)
        return box.adjusted(time_px + _PAD_PX + 4, _PAD_PX, -_PAD_PX, 0)


class Chapters(Panel):
    chosen = Signal(int)
    """The chapter's first turn."""

    def __init__(self, state: CallState, saved: bool = False) -> None:
        super().__init__("Chapters")
        self.list = ChapterList(saved)
        empty = "No topics were found." if saved else "Topics appear here as the call moves on."
        self._empty = Wrapped(empty, "small")
        heading = column(Label("CHAPTERS", "caption"), self._empty, margins=(8, 0, 8, 0))
        layout = column(heading, self.list, gap=6, margins=(8, 18, 8, 8))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._choose)
        self.show_state(state)

    def show_state(self, state: CallState) -> None:
        self._state = state
        self.list.clear()
        self._empty.setVisible(not state.chapters)
        for chapter in state.chapters:
            self._add(chapter)

    def show_open(self, place: int) -> None:
        self.list.open_row = place
        self.list.viewport().update()
        if entry := self.list.item(place):
            self.list.scrollToItem(entry)

    def apply(self, event: ev.Event | ev.Partial) -> None:
        if isinstance(event, ev.Chapter):
            self._empty.hide()
            self._add(event)
            self.list.scrollToBottom()

    def _add(self, chapter: ev.Chapter) -> None:
        time = clock(self._state.turns[chapter.first_turn].start)
        entry = QListWidgetItem(chapter.title)
        entry.setData(_TIME, time)
        entry.setData(Qt.ItemDataRole.AccessibleTextRole, f"{time} {chapter.title}")
        self.list.takeItem(chapter.index)
        self.list.addItem(entry)
        self.list.open_row = self.list.count() - 1

    def _choose(self, entry: QListWidgetItem) -> None:
        self.chosen.emit(self._state.chapters[self.list.row(entry)].first_turn)
