"""The panels together: three columns, or two in a narrow window."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.ui.panels.chapters import Chapters
from copilot.ui.panels.checklist import Checklist
from copilot.ui.panels.deck import Deck
from copilot.ui.panels.meddpicc import Meddpicc
from copilot.ui.panels.status import StatusPanel
from copilot.ui.panels.transcript import TranscriptPanel
from copilot.ui.widgets import column

_THREE_COLUMNS_FROM_PX = 940
_CHAPTERS_AND_MEDDPICC_FROM_PX = 520
_GAP_PX = 10


class _Slot(QWidget):
    """Takes its share of the board whatever it holds, so that no panel can squeeze the question."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)

    def hasHeightForWidth(self) -> bool:
        return False


class Board(QWidget):
    def __init__(self, state: CallState, saved: bool = False) -> None:
        """A `saved` call can be corrected though it has ended, and shown at any moment."""
        super().__init__()
        self.deck = Deck(state, self, saved)
        self.checklist, self.status = Checklist(state), StatusPanel(state, self.deck)
        self.transcript_panel = transcript = TranscriptPanel(state, saved)
        self.transcript, self.chapters = transcript.view, Chapters(state, saved)
        self.colleague = transcript.colleague
        self.meddpicc = Meddpicc(state)
        side = column(self.chapters, self.meddpicc, gap=_GAP_PX)
        side.setStretch(0, 1)
        self._side = _Slot(side)
        self.meddpicc.setVisible(state.uses_meddpicc)
        self._narrow_rows = (3, 2) if state.uses_meddpicc else (3, 1)
        self.centre = column(self.status, transcript, gap=_GAP_PX)
        self.centre.setStretch(1, 1)
        centre = _Slot(self.centre)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP_PX)
        self._grid.addWidget(centre, 0, 1, 2, 1)
        for part in (self.checklist, centre, transcript, self.chapters.list, self._side):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._wide: bool | None = None
        self._arrange(wide=True)
        self.checklist.quote_chosen.connect(self.transcript.show_turn)
        self.status.card.turn_chosen.connect(self.transcript.show_turn)
        self.meddpicc.quote_chosen.connect(self.transcript.show_turn)
        self.chapters.chosen.connect(self.transcript.show_turn)

    def apply(self, event: ev.Event | ev.Partial) -> None:
        """After the state has taken it in."""
        self.deck.apply(event)
        self.colleague.apply(event)
        for panel in (self.checklist, self.status, self.transcript, self.chapters, self.meddpicc):
            panel.apply(event)

    def show_call(self, state: CallState) -> None:
        """A saved call with the same template, or this one after a change."""
        self.transcript.show_state(state)
        self.chapters.show_state(state)

    def rewind(self) -> None:
        """To the top, for another saved call."""
        self.transcript.point_at(None)
        self.transcript.clearSelection()
        for view in (self.checklist.area, self.transcript, self.chapters.list):
            view.verticalScrollBar().setValue(0)
        self.transcript.following = False

    def show_moment(self, moment: CallState, editable: bool) -> None:
        """The transcript and the chapters stay whole, to find the way by."""
        self.checklist.show_state(moment, editable)
        self.chapters.show_open(-1 if moment.ended else len(moment.chapters) - 1)
        for panel in (self.deck, self.status, self.meddpicc):
            panel.show_state(moment)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(self.width() >= _THREE_COLUMNS_FROM_PX)
        roomy = self._wide or self.height() >= _CHAPTERS_AND_MEDDPICC_FROM_PX
        self.chapters.setVisible(roomy or self.meddpicc.isHidden())
        alone = self.chapters.isHidden()
        sizes = QSizePolicy.Policy
        self._side.setSizePolicy(sizes.Ignored, sizes.Fixed if alone else sizes.Ignored)
        for place, share in enumerate((1, 0) if alone else self._narrow_rows):
            self._grid.setRowStretch(place, share)

    def _arrange(self, wide: bool) -> None:
        if wide == self._wide:
            return
        self._wide, grid = wide, self._grid
        grid.removeWidget(self.checklist)
        grid.removeWidget(self._side)
        grid.addWidget(self.checklist, 0, 0, 2 if wide else 1, 1)
        grid.addWidget(self._side, *((0, 2, 2, 1) if wide else (1, 0, 1, 1)))
        for place, share in enumerate((30, 50, 20) if wide else (43, 57, 0)):
            grid.setColumnStretch(place, share)
