"""Labels and tooltips that show any text as it is, never as markup."""

import html
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

Tone = Literal["", "plain", "quiet", "accent", "good", "warn", "bad"]


def restyle(widget: QWidget, **properties: str) -> None:
    """Set properties that the theme's style sheet selects on."""
    if any(widget.property(name) != value for name, value in properties.items()):
        for name, value in properties.items():
            widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def set_tip(widget: QWidget, text: str) -> None:
    """Qt guesses whether a tooltip is HTML, so the only safe one is HTML with nothing active."""
    widget.setToolTip(text and f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>")


def lay_out(layout: QTextLayout, width: float, spacing: float, most_lines: int = 10_000) -> int:
    """Wrap the layout's text to `width`, and return the number of lines."""
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    count = 0
    while count < most_lines and (line := layout.createLine()).isValid():
        line.setLineWidth(max(width, 1))
        line.setPosition(QPointF(0, count * spacing))
        count += 1
    layout.endLayout()
    return count


def tabular(font: QFont) -> QFont:
    """With digits of one width, so that a running clock stands still."""
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", tone: Tone = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setProperty("tone", tone)
        self.setText(text)

    def say(self, text: str, tone: Tone = "") -> None:
        self.setText(text)
        restyle(self, tone=tone)


class Wrapped(Label):
    """Takes the width that it is given and at most `lines` lines. The rest is in its tooltip."""

    def __init__(self, text: str = "", role: str = "", tone: Tone = "", lines: int = 12) -> None:
        super().__init__(text, role, tone)
        self.lines = lines
        self.detail = ""
        """If set, the tooltip."""
        self._heights: dict[tuple[int, int, str], int] = {}
        """Nested layouts ask for the same height many times over."""
        self.setWordWrap(True)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def height_of(self, lines: int) -> int:
        self.ensurePolished()
        return lines * (self.fontMetrics().height() + 1)

    def heightForWidth(self, width: int) -> int:
        asked = width, self.lines, self.text()
        if asked not in self._heights:
            height = self.height_of(max(len(self._wrap(width)[0]), 1))
            self._heights = dict(list(self._heights.items())[-7:]) | {asked: height}
        return self._heights[asked]

    def sizeHint(self) -> QSize:
        height = self.height_of(1)
        return QSize(self.fontMetrics().horizontalAdvance(self.text()) + 2, height)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.height_of(1))

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._heights = {}
        elif kind == QEvent.Type.ToolTip:
            lines, elided = self._wrap(self.width())
            cut = elided or self.height_of(len(lines)) > self.height()
            set_tip(self, self.detail or (self.text() if cut else ""))
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        lines, step = self._wrap(self.width())[0], self.height_of(1)
        top = max((self.height() - step * len(lines)) // 2, 0) + self.fontMetrics().ascent()
        with QPainter(self) as painter:
            for place, line in enumerate(lines):
                painter.drawText(0, top + place * step, line)

    def _wrap(self, width: int) -> tuple[list[str], bool]:
        """The lines to draw, and whether the last was cut short."""
        self.ensurePolished()
        text = " ".join(self.text().split())
        layout = QTextLayout(text, self.font())
        count = lay_out(layout, width, 0, self.lines)
        starts = [2 * layout.lineAt(place).textStart() for place in range(count)]
        units = text.encode("utf-16-le", "replace")
        ends = [*starts[1:], len(units)]
        lines = [
            units[a:b].decode("utf-16-le", "replace") for a, b in zip(starts, ends, strict=False)
        ]
        if not lines:
            return [], False
        last = self.fontMetrics().elidedText(lines[-1], Qt.TextElideMode.ElideRight, width + 1)
        return [*lines[:-1], last], last != lines[-1]


class Message(Wrapped):
    """Takes no room while it has nothing to say."""

    def __init__(self, lines: int = 12) -> None:
        super().__init__(role="small", lines=lines)
        self.hide()

    def say(self, text: str, tone: Tone = "bad") -> None:
        super().say(text, tone)
        self.setVisible(bool(text))
