"""The checklist by stage, with the next question anchored to its item."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.ui.panels.item_row import ItemRow
from copilot.ui.recall import owed_line
from copilot.ui.text import Label, Wrapped
from copilot.ui.widgets import Panel, boxed, column, row, scrolling

_CHANGES = ev.Tick | ev.Correction | ev.Mark | ev.Question | ev.Skip | ev.Colleague | ev.Ended
_AROUND_QUESTION_PX = 56


class Checklist(Panel):
    marked = Signal(str, bool)
    skipped = Signal()
    quote_chosen = Signal(int, str)

    def __init__(self, state: CallState) -> None:
        super().__init__("Checklist")
        self._state = state
        self._editable: bool | None = None
        """None: until the call ends."""
        memory, items = state.started.memory, state.template.items.values()
        self.rows = {item.id: ItemRow(item, left_open=item.id in memory.gaps) for item in items}
        self.owed = [Wrapped(owed_line(promise), "small", lines=3) for promise in memory.owed]
        self.counts = {stage: Label(role="small") for stage in state.template.stages}
        stages = column(gap=0, margins=(6, 0, 6, 4))
        if self.owed:
            caption = Label("STILL OWED", "caption")
            stages.addLayout(column(caption, *self.owed, gap=4, margins=(10, 12, 8, 2)))
        for stage, count in self.counts.items():
            title = Wrapped(stage.title.upper(), "caption", lines=1)
            stages.addLayout(row(title, None, count, margins=(10, 12, 8, 4)))
            for item in stage.items:
                stages.addWidget(self.rows[item.id])
        stages.addStretch(1)
        for item_row in self.rows.values():
            item_row.marked.connect(self.marked)
            item_row.skip.clicked.connect(self.skipped)
            item_row.quote_chosen.connect(self.quote_chosen)
        self._list = boxed(stages)
        self.area = scrolling(self._list)
        self.setLayout(column(self.area, margins=(0, 6, 2, 6)))
        # A row has its final place only after the layout has run.
        self._reveal_timer = QTimer(self, singleShot=True, interval=0)
        self._reveal_timer.timeout.connect(self._reveal_question)
        self._list.installEventFilter(self)
        self.area.installEventFilter(self)
        self._refresh()

    def apply(self, event: ev.Event | ev.Partial) -> None:
        if isinstance(event, _CHANGES):
            self._refresh()

    def show_state(self, state: CallState, editable: bool) -> None:
        self._state, self._editable = state, editable
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._reveal_timer.start()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._step(event.key())
        return False

    def _step(self, key: int) -> bool:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}.get(key)
        boxes = [item_row.box for item_row in self.rows.values()]
        place = next((place for place, box in enumerate(boxes) if box.hasFocus()), None)
        if step is None or place is None:
            return False
        box = boxes[min(max(place + step, 0), len(boxes) - 1)]
        box.setFocus(Qt.FocusReason.TabFocusReason)
        self.area.ensureWidgetVisible(box)
        return True

    def _refresh(self) -> None:
        state = self._state
        asked = None if state.ended else state.question
        editable = not state.ended if self._editable is None else self._editable
        for item, item_row in self.rows.items():
            question = asked.text if asked and asked.item == item else ""
            item_row.show_progress(state.items[item], question, editable)
        for stage, count in self.counts.items():
            covered = sum(not state.items[item.id].is_open for item in stage.items)
            count.setText(f"{covered} of {len(stage.items)}")
        if self.isVisible():
            self._close_up()
        self._reveal_timer.start()

    def _close_up(self) -> None:
        """Qt would take three rounds of events, and paint a gap where the question was."""
        for item_row in self.rows.values():
            QCoreApplication.sendPostedEvents(item_row, QEvent.Type.LayoutRequest)
        for part in (self._list, self.area.viewport(), self.area):
            QCoreApplication.sendPostedEvents(part, QEvent.Type.LayoutRequest)

    def _reveal_question(self) -> None:
        if self._state.question and not self._state.ended:
            asked = self.rows[self._state.question.item]
            middle = asked.mapTo(self._list, QPoint(0, asked.height() // 2))
            margin = min(asked.height() // 2 + _AROUND_QUESTION_PX, self.area.height() // 2)
            self.area.ensureVisible(0, middle.y(), 0, margin)
