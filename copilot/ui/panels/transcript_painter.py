"""Measuring and drawing one row of the transcript."""

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextCharFormat, QTextLayout
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from copilot.call.events import Turn
from copilot.call.transcript import clock
from copilot.ui.panels.transcript_model import Index, Row, TranscriptModel
from copilot.ui.text import lay_out
from copilot.ui.theme import colours, scaled

_SIDE_PX, _TOP_PX, _HEADING_PX = 12, 6, 19


class RowPainter(QStyledItemDelegate):
    def __init__(self, model: TranscriptModel, view: QWidget) -> None:
        super().__init__(view)
        self._model, self._view = model, view
        self.highlight: tuple[int, str] | None = None
        """A turn, and the words of it to stand out."""

    def height_of(self, row: Row, width: int) -> int:
        lines = self._words(row, width).lineCount() if row.text or row.partial else 0
        return 2 * _TOP_PX + scaled(_HEADING_PX) + lines * self._line_px

    def offset_of_highlight(self, row: Row, width: int) -> int:
        start = max(row.text.find(self._quote_in(row)), 0)
        words = self._words(row, width)  # A QTextLine dangles once its layout is freed.
        line = words.lineForTextPosition(_units(row.text[:start]))
        return round(line.y()) if line.isValid() else 0

    def turn_at(self, row: Row, spoken: list[Turn], width: int, point: QPoint) -> int:
        """Which of the row's `spoken` turns is at a point, measured from its bottom left."""
        words = self._words(row, width)
        place = words.lineCount() + (point.y() + _TOP_PX) // self._line_px
        line = words.lineAt(min(max(place, 0), words.lineCount() - 1))
        before = line.xToCursor(point.x() - _SIDE_PX) if line.isValid() else 0
        for turn in spoken:
            if (before := before - _units(turn.text) - 1) < 0:
                break
        return turn.index

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box, shades = self._model.row(index.row()), QRect(option.rect), colours()
        if index.row() == 0:
            box.setTop(box.bottom() + 1 - self.height_of(row, box.width()))
        highlighted = self.highlight and self.highlight[0] in row.turns
        selected = option.state & QStyle.StateFlag.State_Selected
        focused = option.state & QStyle.StateFlag.State_HasFocus
        fill = shades.raised if selected else shades.accent_fill if highlighted else "transparent"
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(shades.line if focused else "transparent"))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)
        self._paint_heading(painter, row, box.adjusted(_SIDE_PX, _TOP_PX, -_SIDE_PX, 0))
        painter.setPen(QColor(shades.text))
        corner = QPointF(box.left() + _SIDE_PX, box.top() + _TOP_PX + scaled(_HEADING_PX))
        self._words(row, box.width()).draw(painter, corner)
        painter.restore()

    @property
    def _line_px(self) -> int:
        return self._view.fontMetrics().height() + 3

    def _paint_heading(self, painter: QPainter, row: Row, box: QRect) -> None:
        shades, left = colours(), box.left()
        shade = {"you": shades.accent, "them": shades.good, None: shades.warn}[row.side]
        for text, colour, weight in [
            (row.who, shade, QFont.Weight.DemiBold),
            (clock(row.start), shades.quiet, QFont.Weight.Normal),
            (row.aside_text, shades.quiet, QFont.Weight.Normal),
        ]:
            font = self._view.font()
            font.setPixelSize(scaled(12))
            font.setWeight(weight)
            metrics = QFontMetrics(font)
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.right() - left)
            width = metrics.horizontalAdvance(shown)
            if row.asides and text == row.aside_text:
                left = box.right() - width
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(QPoint(left, box.top() + metrics.ascent()), shown)
            left += width + 10
        if not row.side:
            painter.setPen(QColor(shades.line))
            middle = box.top() + 8.5
            painter.drawLine(QPointF(left - 10, middle), QPointF(box.right(), middle))

    def _quote_in(self, row: Row) -> str:
        return self.highlight[1] if self.highlight and self.highlight[0] in row.turns else ""

    def _words(self, row: Row, width: int) -> QTextLayout:
        text = " ".join(filter(None, [row.text, row.partial]))
        layout, shades = QTextLayout(text, self._view.font()), colours()
        spans = [_span(text, len(row.text), len(text), shades.quiet)] if row.partial else []
        if (quote := self._quote_in(row)) and (start := row.text.find(quote)) >= 0:
            spans.append(_span(text, start, start + len(quote), shades.accent, underline=True))
        layout.setFormats(spans)
        lay_out(layout, width - 2 * _SIDE_PX, self._line_px)
        return layout


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _span(
    text: str, start: int, end: int, colour: str, underline: bool = False
) -> QTextLayout.FormatRange:
    style = QTextCharFormat()
    style.setForeground(QColor(colour))
    style.setFontUnderline(underline)
    span = QTextLayout.FormatRange()
    span.start, span.length, span.format = _units(text[:start]), _units(text[start:end]), style
    return span
