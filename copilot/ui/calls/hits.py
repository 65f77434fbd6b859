"""What a search found: each turn, with the words that matched picked out."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from copilot.call.transcript import clock
from copilot.ui.calls.table import Index
from copilot.ui.recall import call_name, day
from copilot.ui.text import lay_out
from copilot.ui.theme import colours
from copilot.workflows.library import Hit

_ROLE, _TOP = Qt.ItemDataRole, QModelIndex()
_LEAD_IN, _LINES, _PAD_PX = 60, 2, 10
_MOST_CHARACTERS = 600


def excerpt(hit: Hit) -> tuple[str, list[tuple[int, int]]]:
    """From a little before the first match, so that it is in view however long the turn."""
    first = min((start for start, _ in hit.spans), default=0)
    cut = 0 if first <= _LEAD_IN else hit.text.find(" ", first - _LEAD_IN, first) + 1 or first
    lead = "… " if cut else ""
    shift, words = len(lead) - cut, hit.text[cut : cut + _MOST_CHARACTERS]
    spans = [(start + shift, end + shift) for start, end in hit.spans]
    return lead + "".join(" " if each.isspace() else each for each in words), spans


def _source(hit: Hit) -> str:
    return f"{hit.who} at {clock(hit.start)} · {day(hit.row.started.isoformat())}"


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "replace")) // 2


class HitRows(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.hits: Sequence[Hit] = ()

    def fill(self, hits: Sequence[Hit]) -> None:
        if hits != self.hits:
            self.beginResetModel()
            self.hits = hits
            self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self.hits)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> str | None:
        if role not in (_ROLE.DisplayRole, _ROLE.AccessibleTextRole):
            return None
        hit = self.hits[index.row()]
        return f"{call_name(hit.row)}, {_source(hit)}: {excerpt(hit)[0]}"


class _HitPainter(QStyledItemDelegate):
    def __init__(self, view: "HitList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, (_LINES + 1) * (self._view.fontMetrics().height() + 2) + 2 * _PAD_PX)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, shades = self._view.rows.hits[index.row()], colours()
        whole = QRectF(option.rect)
        inner = whole.adjusted(_PAD_PX, _PAD_PX, -_PAD_PX, -_PAD_PX)
        step = self._view.fontMetrics().height() + 2
        painter.save()
        selected = option.state & QStyle.StateFlag.State_Selected
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(whole, QColor(shades.accent_fill if selected else shades.raised))
        if index.row():
            painter.fillRect(QRectF(inner.x(), whole.y(), inner.width(), 1), QColor(shades.raised))
        self._paint_heading(painter, hit, inner)
        painter.setPen(QColor(shades.text))
        self._words(hit, inner.width(), step).draw(painter, inner.topLeft() + QPointF(0, step + 2))
        painter.restore()

    def _paint_heading(self, painter: QPainter, hit: Hit, area: QRectF) -> None:
        font, align, elide = self._view.font(), Qt.AlignmentFlag, Qt.TextElideMode
        one_line, metrics = Qt.TextFlag.TextSingleLine, self._view.fontMetrics()
        source = metrics.elidedText(_source(hit), elide.ElideLeft, int(area.width() / 2))
        painter.setFont(font)
        painter.setPen(QColor(colours().quiet))
        painter.drawText(area, align.AlignRight | one_line, source)
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        painter.setPen(QColor(colours().text))
        room = int(area.width()) - metrics.horizontalAdvance(source) - 16
        name = painter.fontMetrics().elidedText(call_name(hit.row), elide.ElideRight, room)
        painter.drawText(area, align.AlignLeft | one_line, name)

    def _words(self, hit: Hit, width: float, step: int) -> QTextLayout:
        (text, spans), font = excerpt(hit), self._view.font()
        layout = QTextLayout(text, font)
        if count := lay_out(layout, width, step, _LINES):
            last = layout.lineAt(count - 1)
            if (shown := last.textStart() + last.textLength()) < _units(text):
                kept = text.encode("utf-16-le", "replace")[: 2 * shown].decode(
                    "utf-16-le", "ignore"
                )
                text = kept.rstrip().rsplit(" ", 1)[0] + " …"
        marked = QTextCharFormat()
        marked.setBackground(QColor(colours().warn_fill))
        marked.setForeground(QColor(colours().warn))
        ranges = []
        for start, end in spans:
            each = QTextLayout.FormatRange()
            each.start, each.length = _units(text[:start]), _units(text[start:end])
            each.format = marked
            ranges.append(each)
        layout = QTextLayout(text, font)
        layout.setFormats(ranges)
        lay_out(layout, width, step, _LINES)
        return layout


class HitList(QListView):
    opened = Signal(object, object)
    """A saved call's path, and the turn."""

    def __init__(self) -> None:
        super().__init__()
        self.rows = HitRows()
        self.setAccessibleName("Search results")
        self.setModel(self.rows)
        self.setItemDelegate(_HitPainter(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._open)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: QModelIndex) -> None:
        if index.isValid():
            hit = self.rows.hits[index.row()]
            self.opened.emit(hit.row.path, hit.turn)
