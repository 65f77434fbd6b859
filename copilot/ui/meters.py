"""Level meters."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from copilot.ui.text import Label
from copilot.ui.theme import colours
from copilot.ui.widgets import row

METER_EVERY_MS = 66
_SEGMENTS = 10
_STEP_PX = 6


class Meter(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.lit = 0
        self.setAccessibleName(name)
        self.setFixedSize(_SEGMENTS * _STEP_PX - 2, 12)

    def show_level(self, level: float) -> None:
        if (lit := round(level * _SEGMENTS)) != self.lit:
            self.lit = lit
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for segment in range(_SEGMENTS):
                painter.setBrush(QColor(shades.good if segment < self.lit else shades.line))
                painter.drawRoundedRect(QRectF(segment * _STEP_PX, 0, 4, self.height()), 1, 1)


class Meters(QWidget):
    """You and Them, side by side, or the one microphone that hears them both."""

    def __init__(self, one_microphone: bool) -> None:
        super().__init__()
        self.you, self.them = Meter("Your level"), Meter("Their level")
        self._name = "Room" if one_microphone else "You"
        self._your_name = Label(self._name, "small")
        theirs = () if one_microphone else (8, Label("Them", "small"), self.them)
        self.setLayout(row(self._your_name, self.you, *theirs, gap=6))

    def show_levels(self, you: float, them: float) -> None:
        self.you.show_level(you)
        self.them.show_level(them)

    def show_muted(self, muted: bool) -> None:
        self._your_name.say("Muted" if muted else self._name, "warn" if muted else "")
