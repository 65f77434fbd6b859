"""Who spoke when, with chapters, ticks, cards and bookmarks. It is also the slider for time."""

import math
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QSlider, QWidget

from copilot.call.state import CallState
from copilot.call.transcript import clock
from copilot.ui.panels import card_words
from copilot.ui.text import set_tip
from copilot.ui.theme import colours, scaled

Kind = Literal["Tick", "Card", "Note"]
KINDS: tuple[Kind, ...] = "Tick", "Card", "Note"
_LANE_PX, _NAMES_PX, _END_PX, _SNAP_PX = 15, 46, 6, 6
_SHAPES: dict[Kind, tuple[tuple[float, float], ...]] = {
    "Card": ((0, -5), (5, 0), (0, 5), (-5, 0)),
    "Note": ((-3.5, -5), (3.5, -5), (3.5, 5), (0, 2), (-3.5, 5)),
}
_LEFT, _MIDDLE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True)
class Pin:
    kind: Kind
    at: float
    words: str


def pins_of(state: CallState) -> list[Pin]:
    pins = [
        Pin("Tick", state.turns[progress.evidence.turn].start, state.template.items[item].title)
        for item, progress in state.items.items()
        if progress.status == "covered" and progress.evidence
    ]
    for card in (offer.card for offer in state.offers):
        pins.append(Pin("Card", card.at, f"{card_words.heading(card)[0]}: {card.text}"))
    pins += [Pin("Note", note.at, note.text or "Bookmark") for note in state.notes]
    return [pin for pin in pins if pin.at <= state.seconds]


def draw_pin(painter: QPainter, kind: Kind, centre: QPointF) -> None:
    shades = colours()
    painter.setPen(QColor(shades.panel))
    painter.setBrush(QColor({"Tick": shades.good, "Card": shades.accent}.get(kind, shades.warn)))
    if kind in _SHAPES:
        painter.drawPolygon([centre + QPointF(*corner) for corner in _SHAPES[kind]])
    else:
        painter.drawEllipse(centre, 4, 4)


class Key(QWidget):
    """One shape of the legend."""

    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self._kind = kind
        self.setFixedSize(12, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_pin(painter, self._kind, QPointF(6, 6))


class Timeline(QSlider):
    """Its value is in whole seconds, for screen readers; `seconds` is exact."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.seconds: float | None = None
        """None for the whole call."""
        self.pins: list[Pin] = []
        self._length = 1.0
        self._lanes: dict[str, list[tuple[float, float]]] = {}
        self._chapters: list[tuple[float, str]] = []
        self.setAccessibleName("Timeline")
        self.setAccessibleDescription("Arrows move by turn, Page Up and Page Down by chapter")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.valueChanged.connect(self._value_set)

    def show_state(self, state: CallState) -> None:
        self._length, self.pins = max(state.seconds, 1.0), pins_of(state)
        one = all(turn.voice == "unattributed" for turn in state.turns) and bool(state.turns)
        self._lanes = {"Room": []} if one else {"You": [], "Them": []}
        for turn in state.turns:
            self._lanes["Room" if one else turn.speaker.title()].append((turn.start, turn.end))
        self._chapters = [(state.turns[c.first_turn].start, c.title) for c in state.chapters]
        self._fit()
        self._set(self.seconds)

    def go_to(self, seconds: float | None) -> None:
        self._set(seconds)
        self.moved.emit()

    def x_of(self, seconds: float) -> float:
        left = scaled(_NAMES_PX)
        return left + (self.width() - left - _END_PX) * seconds / self._length

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, now = Qt.Key, self._length if self.seconds is None else self.seconds
        by_chapter = event.key() in (key.Key_PageUp, key.Key_PageDown)
        spans = self._chapters if by_chapter else [s for e in self._lanes.values() for s in e]
        starts = [span[0] for span in spans]
        if event.key() in (key.Key_Left, key.Key_PageUp):
            self.go_to(max((start for start in starts if start < now), default=0.0))
        elif event.key() in (key.Key_Right, key.Key_PageDown):
            self.go_to(min((start for start in starts if start > now), default=None))
        elif event.key() in (key.Key_Home, key.Key_End):
            self.go_to(0.0 if event.key() == key.Key_Home else None)
        else:
            event.ignore()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            pin = self._pin_at(event.position())
            self.go_to(pin.at if pin else self._time_at(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._time_at(event.position().x())
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.go_to(at)
        elif pin := self._pin_at(event.position()):
            set_tip(self, f"{clock(pin.at)}  {pin.words}")
        else:
            titles = [title for start, title in self._chapters if start <= at]
            set_tip(self, "  ".join([clock(at), *titles[-1:]]))

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, lane, font = colours(), scaled(_LANE_PX), self.font()
        font.setPixelSize(scaled(11))
        with QPainter(self) as painter:
            painter.setFont(font)
            self._paint_chapters(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, spans) in enumerate(self._lanes.items(), 1):
                top = place * lane + 4
                painter.setPen(QColor(shades.quiet))
                painter.drawText(QRectF(0, top, self.x_of(0), lane - 3), _LEFT | _MIDDLE, name)
                painter.fillRect(self._span(0, self._length, top, lane - 3), QColor(shades.raised))
                shade = QColor(shades.accent if name == "You" else shades.good)
                shade.setAlpha(190)
                left, px_a_second = self.x_of(0), self.x_of(1) - self.x_of(0)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(shade)
                painter.drawRects(
                    [
                        QRectF(
                            left + start * px_a_second, top, (end - start) * px_a_second, lane - 3
                        )
                        for start, end in spans
                    ]
                )
            for pin in self.pins:
                draw_pin(painter, pin.kind, QPointF(self.x_of(pin.at), self._pins_y))
            self._paint_handle(painter)

    @property
    def _pins_y(self) -> float:
        return self.height() - scaled(_LANE_PX) / 2

    def _fit(self) -> None:
        self.setFixedHeight((len(self._lanes) + 2) * scaled(_LANE_PX) + 4)

    def _set(self, seconds: float | None) -> None:
        self.seconds = None if seconds is None or seconds > self._length else max(seconds, 0.0)
        self.blockSignals(True)
        self.setMaximum(math.floor(self._length) + 1)
        self.setValue(self.maximum() if self.seconds is None else int(self.seconds))
        self.blockSignals(False)
        self.update()

    def _value_set(self, value: int) -> None:
        self.go_to(value)

    def _time_at(self, x: float) -> float:
        return max(x - self.x_of(0), 0) * self._length / (self.x_of(self._length) - self.x_of(0))

    def _pin_at(self, point: QPointF) -> Pin | None:
        def distance(pin: Pin) -> float:
            return max(abs(self.x_of(pin.at) - point.x()), abs(self._pins_y - point.y()))

        nearest = min(self.pins, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= _SNAP_PX else None

    def _span(self, start: float, end: float, top: float, height: float) -> QRectF:
        left = self.x_of(start)
        return QRectF(left, top, self.x_of(end) - left, height)

    def _paint_chapters(self, painter: QPainter) -> None:
        ends = [*(start for start, _ in self._chapters[1:]), self._length]
        for (start, title), end in zip(self._chapters, ends, strict=False):
            box = self._span(start, end, 0, scaled(_LANE_PX) + 2)
            painter.setPen(QColor(colours().line))
            painter.drawLine(box.topLeft(), QPointF(box.left(), self._pins_y - 7))
            box.adjust(5, 0, -3, 0)
            if box.width() > scaled(34):
                cut = Qt.TextElideMode.ElideRight
                painter.setPen(QColor(colours().quiet))
                shown = painter.fontMetrics().elidedText(title, cut, int(box.width()))
                painter.drawText(box, _LEFT | _MIDDLE | Qt.TextFlag.TextSingleLine, shown)

    def _paint_handle(self, painter: QPainter) -> None:
        shades, top = colours(), scaled(_LANE_PX)
        x = self.x_of(self._length if self.seconds is None else self.seconds)
        veil = QColor(shades.panel)
        veil.setAlpha(140)
        if self.seconds is not None:
            painter.fillRect(QRectF(x, top + 2, self.width() - x, self.height()), veil)
        shade = QColor(shades.accent if self.hasFocus() else shades.text)
        painter.setPen(QPen(shade, 2))
        painter.setBrush(shade if self.hasFocus() else QColor(shades.panel))
        painter.drawLine(QPointF(x, top), QPointF(x, self._pins_y - 6))
        painter.drawEllipse(QPointF(x, top), 3.5, 3.5)
