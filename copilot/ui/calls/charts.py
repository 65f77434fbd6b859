"""Charts that paint themselves, and say the same in words to a screen reader."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from copilot.ui.text import Label, Wrapped, set_tip
from copilot.ui.theme import colours, scaled
from copilot.ui.widgets import Panel, column

_ALIGN = Qt.AlignmentFlag
_LEFT, _RIGHT = _ALIGN.AlignLeft | _ALIGN.AlignVCenter, _ALIGN.AlignRight | _ALIGN.AlignVCenter
_DOTS_UP_TO = 40


@dataclass(frozen=True)
class Mark:
    """A bar, or a point on a line."""

    label: str
    share: float
    figure: str
    warns: bool = False
    at: float = 0
    """For a point, its place in time."""


class Plot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.marks: Sequence[Mark] = ()

    def fill(self, marks: Sequence[Mark]) -> None:
        self.marks = marks
        self.setFixedHeight(self._height())
        self.update()

    def _height(self) -> int:
        raise NotImplementedError


class Bars(Plot):
    def __init__(self, threshold: float | None = None) -> None:
        super().__init__()
        self._threshold = threshold

    def _height(self) -> int:
        return len(self.marks) * scaled(36)

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, metrics, width = colours(), self.fontMetrics(), self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, mark in enumerate(self.marks):
                words = QRectF(0, place * scaled(36), width, scaled(20))
                room = width - metrics.horizontalAdvance(mark.figure) - 12
                label = metrics.elidedText(mark.label, Qt.TextElideMode.ElideRight, room)
                painter.setPen(QColor(shades.text))
                painter.drawText(words, _LEFT | Qt.TextFlag.TextSingleLine, label)
                painter.setPen(QColor(shades.warn if mark.warns else shades.quiet))
                painter.drawText(words, _RIGHT, mark.figure)
                painter.setPen(Qt.PenStyle.NoPen)
                top, filled = words.bottom() + 2, shades.warn if mark.warns else shades.accent
                for shade, share in (shades.raised, 1.0), (filled, mark.share):
                    painter.setBrush(QColor(shade))
                    painter.drawRoundedRect(QRectF(0, top, width * share, 6), 3, 3)
                if self._threshold:
                    notch = QRectF(round(width * self._threshold), top - 2, 1, 10)
                    painter.fillRect(notch, QColor(shades.text))


class Line(Plot):
    """Always from 0 to 100%, so that a small change looks small."""

    def _height(self) -> int:
        return scaled(150)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.marks:
            return
        shades, metrics = colours(), self.fontMetrics()
        text_px, left = metrics.height(), metrics.horizontalAdvance("100%") + 8
        area = QRectF(self.rect()).adjusted(left, text_px / 2, -4, -text_px - 8)
        first = self.marks[0].at
        steps = self.marks[-1].at - first
        points = [
            QPointF(
                area.left() + area.width() * ((mark.at - first) / steps if steps else 0.5),
                area.bottom() - area.height() * mark.share,
            )
            for mark in self.marks
        ]
        with QPainter(self) as painter:
            painter.setPen(QColor(shades.quiet))
            for share in 0, 0.5, 1:
                y = round(area.bottom() - area.height() * share)
                painter.fillRect(QRectF(left, y, area.width(), 1), QColor(shades.line))
                beside = QRectF(0, y - text_px / 2, left - 8, text_px)
                painter.drawText(beside, _RIGHT, f"{share:.0%}")
            beneath = QRectF(left, area.bottom() + 8, area.width(), text_px)
            if steps:
                painter.drawText(beneath, _LEFT, self.marks[0].label)
            painter.drawText(beneath, _RIGHT if steps else _ALIGN.AlignCenter, self.marks[-1].label)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(shades.accent), 2, j=Qt.PenJoinStyle.RoundJoin))
            painter.setBrush(QColor(shades.accent))
            painter.drawPolyline(points)
            for point in points if len(points) <= _DOTS_UP_TO else ():
                painter.drawEllipse(point, 2, 2)


class Chart(Panel):
    def __init__(self, title: str, plot: Plot, if_empty: str) -> None:
        super().__init__(title)
        self.plot, self._if_empty = plot, if_empty
        self.about = Wrapped(role="small")
        plot.setAccessibleName(f"Chart: {title}")
        head = column(Label(title, "title"), self.about, gap=2)
        self.setLayout(column(head, plot, None, gap=10, margins=(16, 14, 16, 12)))

    def fill(self, marks: Sequence[Mark], about: str) -> None:
        self.about.setText(about if marks else self._if_empty)
        self.plot.fill(marks)
        self.plot.setVisible(bool(marks))
        figures = [f"{mark.label}: {mark.figure}" for mark in marks]
        self.setAccessibleDescription(f"{self.about.text()} {'; '.join(figures)}".strip())
        self.plot.setAccessibleDescription("; ".join(figures))
        set_tip(self.plot, "\n".join(figures))
