"""One item of the checklist: its tick, its quotes, and the question when it is next."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QWidget

from copilot.call.progress import Evidence, Progress
from copilot.call.template import Item
from copilot.ui.recall import day
from copilot.ui.text import Tone, Wrapped, restyle, set_tip
from copilot.ui.theme import colours
from copilot.ui.widgets import Button, column, draw_tick, row

_CHECK_STATES = {
    "pending": Qt.CheckState.Unchecked,
    "mentioned": Qt.CheckState.PartiallyChecked,
    "covered": Qt.CheckState.Checked,
    "known": Qt.CheckState.Checked,
}
_BOX_PX = 22


class TickBox(QCheckBox):
    """An empty, half-filled or ticked circle. A click only asks; the call's events change it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.recalled = False
        """Ticked by an earlier call, and drawn in outline."""
        self.setAccessibleName(name)
        self.setFixedSize(self.sizeHint())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(_BOX_PX, _BOX_PX)

    def nextCheckState(self) -> None:
        return

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades, state = colours(), self.checkState()
        circle = QRectF(3.5, 3.5, 15, 15)
        shade = QColor([shades.quiet, shades.warn, shades.good][state.value])
        if self.recalled:
            shade = QColor(shades.accent)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(QColor(shades.accent), 1.5))
                painter.drawEllipse(circle.adjusted(-2.7, -2.7, 2.7, 2.7))
            painter.setPen(QPen(shade, 1.4))
            painter.drawEllipse(circle)
            painter.setBrush(shade)
            if state == Qt.CheckState.PartiallyChecked:
                painter.drawPie(circle, 90 * 16, 180 * 16)
            elif self.recalled:
                draw_tick(painter, circle.center(), shades.accent)
            elif state == Qt.CheckState.Checked:
                painter.drawEllipse(circle)
                draw_tick(painter, circle.center())


class Quote(Wrapped):
    chosen = Signal(int, str)

    def __init__(self, prefix: str = "", tone: Tone = "", lines: int = 2) -> None:
        super().__init__(role="small", tone=tone, lines=lines)
        self._prefix = prefix
        self._evidence: Evidence | None = None
        self.hide()

    def show_evidence(self, evidence: Evidence | None) -> None:
        self.link(f"{self._prefix}“{evidence.quote}”" if evidence else "", evidence)

    def link(self, text: str, evidence: Evidence | None) -> None:
        """Any text. With `evidence`, a click leads there."""
        self._evidence = evidence
        self.setText(text)
        self.setVisible(bool(text))
        self.setCursor(
            Qt.CursorShape.PointingHandCursor if evidence else Qt.CursorShape.ArrowCursor
        )
        restyle(self, linked="yes" if evidence else "")

    def choose(self) -> None:
        if self._evidence:
            self.chosen.emit(self._evidence.turn, self._evidence.quote)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.choose()


class ItemRow(QWidget):
    marked = Signal(str, bool)
    quote_chosen = Signal(int, str)

    def __init__(self, item: Item, left_open: bool = False) -> None:
        """`left_open` by an earlier call."""
        super().__init__()
        self._item, self._left_open = item, left_open
        self._progress, self._editable = Progress(), False
        self._shown: tuple[Progress, str, bool] | None = None
        self.box = TickBox(item.title)
        self.title = Wrapped(item.title, "strong", lines=2)
        self.title.setMinimumHeight(_BOX_PX)
        self.quote, self.correction = Quote(), Quote("Corrected: ", "plain")
        self.remark = Wrapped(role="small", lines=1)
        self.question = Wrapped(role="question")
        self.skip = Button("Skip", "link")
        self.skip.setAccessibleName("Skip this question")
        self.reopen = Button("Reopen", "link")
        self.reopen.setAccessibleName(f"Reopen {item.title}")
        heading = row(self.title, self.skip, self.reopen)
        heading.setStretch(0, 1)
        words = column(heading, self.quote, self.correction, self.remark, self.question, gap=1)
        self._layout = row(column(self.box, None, gap=0), words, gap=6)
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        set_tip(self.box, f"Covered when: {item.covered_when}")
        self.box.clicked.connect(self._toggle)
        self.reopen.clicked.connect(self._toggle)
        self.quote.chosen.connect(self.quote_chosen)
        self.correction.chosen.connect(self.quote_chosen)

    def show_progress(self, progress: Progress, question: str, editable: bool) -> None:
        if (progress, question, editable) == self._shown:
            return
        self._shown = progress, question, editable
        self._progress, self._editable = progress, editable
        covered = not progress.is_open
        recalled = progress.recalled if progress.status == "known" else None
        self.box.recalled = recalled is not None
        self.box.setCheckState(_CHECK_STATES[progress.status])
        self.box.setCursor(
            Qt.CursorShape.PointingHandCursor if editable else Qt.CursorShape.ArrowCursor
        )
        restyle(self.title, tone="accent" if question else "quiet" if covered else "plain")
        if recalled:
            self.quote.link(recalled.quote and f"“{recalled.quote}”", None)
        else:
            self.quote.show_evidence(progress.evidence)
        self.correction.show_evidence(progress.correction)
        remark = f"Known from {day(recalled.date)}" if recalled else self._remark(progress)
        for label, text in ((self.remark, remark), (self.question, question)):
            label.setText(text)
            label.setVisible(bool(text))
        if (self.skip.hasFocus() and not question) or (self.reopen.hasFocus() and not recalled):
            self.box.setFocus()
        self.skip.setVisible(editable and bool(question))
        self.reopen.setVisible(editable and recalled is not None)
        said = progress.status, self.quote.text(), self.correction.text(), remark, question
        self.box.setAccessibleDescription(". ".join(filter(None, said)))
        self._layout.setContentsMargins(7, *((6, 8, 10) if question else (2, 8, 3)))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        answer = self._progress.answer
        if answer and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.quote_chosen.emit(answer.turn, answer.quote)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.question.text():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(colours().accent))
                painter.setBrush(QColor(colours().accent_fill))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 1.5, -0.5, -1.5), 8, 8)

    def _remark(self, progress: Progress) -> str:
        if progress.by == "user":
            return "Ticked by you"
        if progress.is_open and progress.skipped:
            return "Skipped"
        return "Left open last time" if progress.is_open and self._left_open else ""

    def _toggle(self) -> None:
        if self._editable:
            self.marked.emit(self._item.id, self._progress.is_open)
