"""The checklist as a call will show it, with the selected item as the next question."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from copilot.call.progress import Progress
from copilot.call.template import Item
from copilot.plan.template_edits import Edit, part_at
from copilot.ui.panels.item_row import ItemRow
from copilot.ui.text import Wrapped
from copilot.ui.widgets import Panel, boxed, column, row, scrolling

_ROWS_AT_ONCE = 3
_Key = tuple[str, str]


class Preview(Panel):
    """Keeps its rows between edits, and makes new ones a few at a time, so typing never waits."""

    def __init__(self) -> None:
        super().__init__("Preview")
        self._edit: Edit | None = None
        self._rows: dict[_Key, QWidget] = {}
        self._list = column(None, gap=0, margins=(6, 0, 6, 4))
        self._area = scrolling(boxed(self._list))
        self.setLayout(column(self._area, margins=(0, 6, 2, 6)))
        self._chosen: QWidget | None = None
        self._build_timer = QTimer(self, singleShot=True, interval=0)
        self._build_timer.timeout.connect(self._build)
        self._reveal_timer = QTimer(self, singleShot=True, interval=0)
        self._reveal_timer.timeout.connect(self._reveal)

    @property
    def settled(self) -> bool:
        return not (self._build_timer.isActive() or self._reveal_timer.isActive())

    @property
    def rows(self) -> list[ItemRow]:
        rows = sorted(self._rows.values(), key=self._list.indexOf)
        return [each for each in rows if isinstance(each, ItemRow)]

    def show_edit(self, edit: Edit) -> None:
        self._edit = edit
        self._build_timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._build_timer.start()

    def _build(self) -> None:
        if not self._edit or not self.isVisible():
            return
        wanted: dict[_Key, Item | str] = {}
        for at, stage in enumerate(self._edit.template.stages):
            wanted["stage", str(at)] = stage.title
            wanted |= {("item", item.id): item for item in stage.items}
        selected = part_at(self._edit.template, self._edit.place)
        self._chosen = None
        for key in self._rows.keys() - wanted.keys():
            gone = self._rows.pop(key)
            self._list.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        made = at = 0
        for key, part in wanted.items():
            if key not in self._rows:
                if (made := made + 1) > _ROWS_AT_ONCE:
                    self._build_timer.start()
                    continue
                self._rows[key] = _heading() if isinstance(part, str) else _item_row(part)
            widget = self._rows[key]
            if self._list.indexOf(widget) != at:
                self._list.removeWidget(widget)
                self._list.insertWidget(at, widget)
            at += 1
            self._fill(widget, part, part is selected)
        self._reveal_timer.start()

    def _fill(self, widget: QWidget, part: Item | str, selected: bool) -> None:
        if isinstance(widget, ItemRow) and isinstance(part, Item):
            question = part.questions[0] if selected and part.questions else ""
            widget.title.setText(part.title or "New item")
            widget.show_progress(Progress(), question, editable=False)
            widget.skip.hide()
            self._chosen = widget if selected else self._chosen
        elif title := widget.findChild(Wrapped):
            title.setText(str(part).upper())

    def _reveal(self) -> None:
        if self._chosen:
            self._area.ensureWidgetVisible(self._chosen, 0, 60)


def _heading() -> QWidget:
    return boxed(row(Wrapped(role="caption", lines=1), margins=(10, 12, 8, 4)))


def _item_row(item: Item) -> QWidget:
    item_row = ItemRow(replace(item, title="Item"))
    item_row.box.setToolTip("")
    item_row.box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return item_row
