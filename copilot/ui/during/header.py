"""The top of the live page: whose call it is, its meters and clock, and its buttons."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from copilot.call.transcript import clock
from copilot.ui.during.actions import CallActions
from copilot.ui.during.notice import saving
from copilot.ui.meters import Meters
from copilot.ui.running_call import RunningCall
from copilot.ui.text import Label, Wrapped, restyle, tabular
from copilot.ui.theme import scaled
from copilot.ui.whereabouts import where_it_runs
from copilot.ui.widgets import ActionButton, boxed, row

_ONE_ROW_FROM_PX = 1080
_SUBTITLE_FROM_PX = 780


class Header(QWidget):
    def __init__(self, call: RunningCall, actions: CallActions) -> None:
        super().__init__()
        self._call = call
        template = call.state.template.name
        self.title = Wrapped(call.title or template, "title", lines=1)
        self._subtitle = Wrapped(template if call.title else "", tone="quiet", lines=1)
        self.meters = Meters(call.state.started.one_microphone)
        self.clock, self.where = Label(role="strong"), Label(role="small")
        self.clock.setFont(tabular(self.clock.font()))
        self.mute, self.pause = ActionButton(actions.mute), ActionButton(actions.pause)
        self.compact, self.end = ActionButton(actions.compact), ActionButton(actions.end)
        restyle(self.end, tone="bad")
        for button in (self.mute, self.compact, self.pause, self.end):
            button.setMinimumWidth(76)
        names = boxed(row(self.title, self._subtitle, None, gap=10, margins=(8, 0, 0, 0)))
        names.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._facts = boxed(
            row(self.meters, self.clock, None, self.where, gap=20, margins=(8, 0, 8, 0))
        )
        buttons = self.mute, self.compact, self.pause, self.end
        self._buttons = boxed(row(*buttons, gap=6))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(names, 0, 0)
        self._grid.addWidget(self._buttons, 0, 2)
        self._grid.setColumnStretch(0, 1)
        self._grid.setRowMinimumHeight(0, 32)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._one_row: bool | None = None
        self._arrange(one_row=True)
        call.changed.connect(self._refresh)
        self._refresh()

    def show_time(self, seconds: float) -> None:
        planned_s = self._call.state.minutes * 60
        over = seconds > planned_s
        self.clock.say(f"{clock(seconds)} / {clock(planned_s)}", "warn" if over else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._subtitle.setVisible(self.width() >= scaled(_SUBTITLE_FROM_PX))
        self._arrange(self.width() >= scaled(_ONE_ROW_FROM_PX))

    def _arrange(self, one_row: bool) -> None:
        if one_row != self._one_row:
            self._one_row = one_row
            self._grid.removeWidget(self._facts)
            self._grid.addWidget(self._facts, *((0, 1, 1, 1) if one_row else (1, 0, 1, 3)))

    def _refresh(self) -> None:
        state = self._call.state
        saved, tone = saving(self._call)
        self.where.say(
            f"{where_it_runs(state.started.speech, state.started.judge)} · {saved}", tone
        )
        self.meters.show_muted(state.muted)
        self.meters.setVisible(not state.ended)
        self._buttons.setVisible(not state.ended)
