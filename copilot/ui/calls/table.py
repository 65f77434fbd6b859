"""The sortable list of saved calls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeView

from copilot.plan.fields import folded
from copilot.ui.recall import day, minutes, short_title
from copilot.ui.theme import scaled
from copilot.ui.widgets import shortcut
from copilot.workflows.library import Row

Index = QModelIndex | QPersistentModelIndex
_ROLE, _TOP = Qt.ItemDataRole, QModelIndex()
_ALL_COLUMNS_FROM_PX = 860


@dataclass(frozen=True)
class _Column:
    title: str
    text: Callable[[Row], str]
    key: Callable[[Row], Any]
    width_px: int = 0
    """With none, it shares what is left."""
    optional: bool = False


_COLUMNS = (
    _Column("Call", short_title, lambda r: folded(short_title(r))),
    _Column("Account", lambda r: r.account or "–", lambda r: folded(r.account)),
    _Column(
        "Date",
        lambda r: f"{day(r.started.isoformat())}, {r.started:%H:%M}",
        lambda r: r.started,
        150,
    ),
    _Column("Template", lambda r: r.template, lambda r: folded(r.template)),
    _Column("Length", lambda r: minutes(r.seconds), lambda r: r.seconds, 80, optional=True),
    _Column(
        "Covered", lambda r: f"{r.covered} of {r.items}", lambda r: r.covered / (r.items or 1), 84
    ),
    _Column(
        "You talk",
        lambda r: "–" if r.talk_share is None else f"{r.talk_share:.0%}",
        lambda r: r.talk_share or 0,
        84,
        optional=True,
    ),
)
_DATE = 2


class CallRows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.calls: list[Row] = []

    def fill(self, calls: list[Row]) -> None:
        self.beginResetModel()
        self.calls = calls
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.calls)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(_COLUMNS)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> str | None:
        if role == _ROLE.DisplayRole:
            return " ".join(_COLUMNS[index.column()].text(self.calls[index.row()]).split())
        return None

    def headerData(self, section: int, _: Qt.Orientation, role: int = 0) -> str | None:
        return _COLUMNS[section].title if role == _ROLE.DisplayRole else None


class CallTable(QTreeView):
    opened = Signal(object)
    """A saved call's path."""
    chosen = Signal()
    delete_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows = CallRows()
        self.setAccessibleName("Saved calls")
        self.setAccessibleDescription("Enter opens a call. Delete asks before deleting it.")
        self.setModel(self.rows)
        self.setUniformRowHeights(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(_DATE, Qt.SortOrder.DescendingOrder)
        modes = QHeaderView.ResizeMode
        for place, each in enumerate(_COLUMNS):
            header.setSectionResizeMode(place, modes.Fixed if each.width_px else modes.Stretch)
            action = shortcut(self, f"Sort by {each.title.lower()}", f"Alt+{place + 1}")
            action.triggered.connect(lambda _=False, place=place: self._sort_by(place))
        header.sortIndicatorChanged.connect(lambda: self.fill(self.rows.calls))
        self.doubleClicked.connect(self.open_current)
        self.selectionModel().selectionChanged.connect(self.chosen)

    @property
    def current(self) -> Row | None:
        selected = self.selectionModel().selection()
        return None if selected.isEmpty() else self.rows.calls[selected.first().top()]

    def fill(self, calls: Sequence[Row]) -> None:
        """Keeps the choice and the scrolling. Calls that tie are newest first."""
        header, before = self.header(), self.current
        falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        ordered = sorted(calls, key=_COLUMNS[_DATE].key, reverse=True)
        ordered.sort(key=_COLUMNS[header.sortIndicatorSection()].key, reverse=falling)
        if ordered != self.rows.calls:
            top = self.verticalScrollBar().value()
            self.rows.fill(ordered)
            for place, call in enumerate(ordered):
                if before and call.path == before.path:
                    self.setCurrentIndex(self.rows.index(place, 0))
            self.verticalScrollBar().setValue(top)
            self.chosen.emit()

    def open_current(self) -> None:
        if call := self.current:
            self.opened.emit(call.path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_current()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_asked.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < scaled(_ALL_COLUMNS_FROM_PX)
        for place, each in enumerate(_COLUMNS):
            self.setColumnHidden(place, narrow and each.optional)
            if each.width_px:
                self.setColumnWidth(place, scaled(each.width_px))
        super().resizeEvent(event)

    def _sort_by(self, place: int) -> None:
        header, order = self.header(), Qt.SortOrder
        rising = (place, order.AscendingOrder)
        flip = (header.sortIndicatorSection(), header.sortIndicatorOrder()) == rising
        header.setSortIndicator(place, order.DescendingOrder if flip else order.AscendingOrder)
