"""The panels together: three columns, or two in a narrow window."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.ui.panels.chapters import Chapters
from copilot.ui.panels.checklist import Checklist
from copilot.ui.panels.status import StatusPanel
from copilot.ui.panels.transcript import TranscriptPanel
from copilot.ui.widgets import boxed, column

_THREE_COLUMNS_FROM_PX = 940
_GAP_PX = 10


class Board(QWidget):
    def __init__(self, state: CallState) -> None:
        super().__init__()
        self.checklist, self.status = Checklist(state), StatusPanel(state)
        transcript = TranscriptPanel(state)
        self.transcript, self.chapters = transcript.view, Chapters(state)
        self.centre = column(self.status, transcript, gap=_GAP_PX)
        self.centre.setStretch(1, 1)
        centre = boxed(self.centre)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP_PX)
        self._grid.addWidget(centre, 0, 1, 2, 1)
        for part in (self.checklist, centre, self.chapters):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._wide: bool | None = None
        self._arrange(wide=True)
        self.checklist.quote_chosen.connect(self.transcript.show_turn)
        self.chapters.chosen.connect(self.transcript.show_turn)

    def apply(self, event: ev.Event | ev.Partial) -> None:
        """After the state has taken it in."""
        for panel in (self.checklist, self.status, self.transcript, self.chapters):
            panel.apply(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.width() >= _THREE_COLUMNS_FROM_PX)

    def _arrange(self, wide: bool) -> None:
        if wide == self._wide:
            return
        self._wide, grid = wide, self._grid
        grid.removeWidget(self.checklist)
        grid.removeWidget(self.chapters)
        grid.addWidget(self.checklist, 0, 0, 2 if wide else 1, 1)
        grid.addWidget(self.chapters, *((0, 2, 2, 1) if wide else (1, 0, 1, 1)))
        for place, share in enumerate((30, 50, 20) if wide else (43, 57, 0)):
            grid.setColumnStretch(place, share)
        grid.setRowStretch(0, 3)
        grid.setRowStretch(1, 1)
