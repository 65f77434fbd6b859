"""The eight MEDDPICC letters, filled in from the brief and then from the call."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from copilot.call import events as ev
from copilot.call.progress import Evidence
from copilot.call.state import CallState
from copilot.call.template import LETTERS, Letter
from copilot.ui.panels.item_row import Quote, TickBox
from copilot.ui.recall import day
from copilot.ui.text import Label, restyle, set_tip
from copilot.ui.widgets import Panel, column, row

_SHORT: dict[Letter, str] = {
    "economic_buyer": "Buyer",
    "decision_criteria": "Criteria",
    "decision_process": "Process",
    "paper_process": "Paper",
    "competition": "Rivals",
}
_THREE_ACROSS_FROM_PX = 270


class LetterMark(QWidget):
    def __init__(self, letter: Letter) -> None:
        super().__init__()
        self._letter = letter
        self.box, self.name = TickBox(LETTERS[letter]), Quote(lines=1)
        layout = row(self.box, self.name, gap=3)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.box.clicked.connect(self.name.choose)

    def show_known(
        self, known: dict[Letter, Evidence | None], briefed: bool, recalled: ev.Recalled | None
    ) -> None:
        letter, evidence = self._letter, known.get(self._letter)
        if evidence:
            mark, said = Qt.CheckState.Checked, f"“{evidence.quote}”"
        elif recalled:
            mark = Qt.CheckState.PartiallyChecked
            said = f"“{recalled.quote}” on {day(recalled.date)}"
        elif briefed:
            mark, said = Qt.CheckState.PartiallyChecked, "in your brief; no quote from this call"
        elif letter in known:
            mark, said = Qt.CheckState.Checked, "ticked by you"
        else:
            mark, said = Qt.CheckState.Unchecked, "not known yet"
        self.box.setCheckState(mark)
        self.box.setAccessibleDescription(said)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus if evidence else Qt.FocusPolicy.NoFocus)
        self.name.link(_SHORT.get(letter, LETTERS[letter]), evidence)
        restyle(self.name, tone="plain" if letter in known else "")
        self.name.detail = f"{LETTERS[letter]}: {said}"
        set_tip(self.box, self.name.detail)


class Meddpicc(Panel):
    quote_chosen = Signal(int, str)

    def __init__(self, state: CallState) -> None:
        super().__init__("MEDDPICC")
        self._state = state
        self.marks = {letter: LetterMark(letter) for letter in LETTERS}
        self.count, self._grid = Label(role="small"), QGridLayout()
        self._grid.setSpacing(2)
        heading = row(Label("MEDDPICC", "caption"), None, self.count, margins=(3, 0, 6, 0))
        self.setLayout(column(heading, self._grid, gap=6, margins=(13, 12, 8, 10)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for mark in self.marks.values():
            mark.name.chosen.connect(self.quote_chosen)
        self._across = 0
        self._arrange(2)
        self._refresh()

    def apply(self, event: ev.Event | ev.Partial) -> None:
        if isinstance(event, ev.LetterFound | ev.Tick | ev.Correction | ev.Mark | ev.Colleague):
            self._refresh()

    def show_state(self, state: CallState) -> None:
        self._state = state
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(3 if self.width() >= _THREE_ACROSS_FROM_PX else 2)

    def _arrange(self, across: int) -> None:
        if across != self._across:
            self._across = across
            for place, mark in enumerate(self.marks.values()):
                self._grid.removeWidget(mark)
                self._grid.addWidget(mark, *divmod(place, across))

    def _refresh(self) -> None:
        state, known = self._state, self._state.letters
        recalled = {
            state.template.items[item].meddpicc: progress.recalled
            for item, progress in state.items.items()
            if progress.status == "known"
        }
        for letter, mark in self.marks.items():
            mark.show_known(known, letter in state.brief.meddpicc, recalled.get(letter))
        self.count.setText(f"{len(known)} of {len(LETTERS)}")
