"""The stages and items as one list, which can be reordered by dragging."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from copilot.call.template import Template
from copilot.plan.template_edits import Edit, Place, part_at, places
from copilot.plan.template_faults import Faults
from copilot.ui.theme import colours

_Index = QModelIndex | QPersistentModelIndex


class Outline(QListWidget):
    selected = Signal(object)
    dropped = Signal(object)
    """The gap that the selected part was dragged to."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Stages and items")
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines: list[tuple[Place, str, bool]] = []
        """Each row's place, its text, and whether it has a fault."""
        self._pressed_at: QPoint | None = None
        self._gap: int | None = None
        self._showing = False
        self.currentRowChanged.connect(self._select)

    def show_edit(self, edit: Edit, faults: Faults) -> None:
        order, old = places(edit.template), self.lines
        self.lines = [(place, _title(edit.template, place), place in faults) for place in order]
        self._showing = True
        while self.count() > len(order):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(order) - self.count()))
        for at, line in enumerate(self.lines):
            if old[at : at + 1] != [line]:
                place, title, faulty = line
                about = ("Template", "Stage", "Item")[len(place)] + (", unfinished" * faulty)
                self.item(at).setText(title)
                self.item(at).setData(Qt.ItemDataRole.AccessibleDescriptionRole, about)
        self.setCurrentRow(order.index(edit.place))
        self._showing = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        point = event.position().toPoint()
        held = event.button() == Qt.MouseButton.LeftButton and self.indexAt(point).row() > 0
        self._pressed_at = point if held else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed_at is None:
            return
        far = (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
        if far or self._gap is not None:
            first = self.visualItemRect(self.item(0))
            near = (point.y() - first.top()) / first.height()
            self._gap = min(self._gaps(), key=lambda gap: abs(gap - near))
            self.scrollToItem(self.item(min(max(int(near), 0), self.count() - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap, self._gap, self._pressed_at = self._gap, None, None
        if gap is None:
            super().mouseReleaseEvent(event)
        else:
            self.viewport().update()
            self.dropped.emit(self._gaps()[gap])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            above = self.visualItemRect(self.item(self._gap - 1))
            with QPainter(self.viewport()) as painter:
                painter.fillRect(4, above.bottom(), above.width() - 8, 2, QColor(colours().accent))

    def _gaps(self) -> dict[int, Place]:
        """Where the selected part may go, by the row that it would come before."""
        order = [place for place, _, _ in self.lines]
        if len(order[self.currentRow()]) == 2:
            return {
                at: (place[0], place[1] + 1 if place[1:] else 0)
                for at, place in enumerate(order[1:], 2)
            }
        stages = {at: place for at, place in enumerate(order) if len(place) == 1}
        return stages | {len(order): (len(stages),)}

    def _select(self, at: int) -> None:
        if not self._showing and at >= 0:
            self.selected.emit(self.lines[at][0])


def _title(template: Template, place: Place) -> str:
    part = part_at(template, place)
    if isinstance(part, Template):
        return "Name and goal"
    return " ".join(part.title[:200].split()) or ("New item" if place[1:] else "New stage")


class _Painter(QStyledItemDelegate):
    def __init__(self, outline: Outline) -> None:
        super().__init__(outline)
        self._outline = outline

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, self._outline.fontMetrics().height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        outline, shades = self._outline, colours()
        place, title, faulty = outline.lines[index.row()]
        box, font = outline.visualRect(index), QFont(outline.font())
        font.setWeight(QFont.Weight.Normal if place[1:] else QFont.Weight.DemiBold)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if chosen := index.row() == outline.currentRow():
            painter.setBrush(QColor(shades.accent_fill))
            painter.drawRoundedRect(box, 5, 5)
        if faulty:
            painter.setBrush(QColor(shades.warn))
            painter.drawEllipse(QPoint(box.right() - 10, box.center().y() + 1), 3, 3)
        painter.setFont(font)
        painter.setPen(QColor(shades.accent if chosen else shades.text))
        box.adjust(22 if place[1:] else 8, 0, -18, 0)
        text = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()
