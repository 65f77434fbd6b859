"""The gaps, statistics, guidance and notes, as tabs. Only the one in view is filled."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from copilot.ui.review.findings import Gaps, Guidance, Statistics
from copilot.ui.review.notes import Notes
from copilot.ui.review.saved_call import SavedCall
from copilot.ui.widgets import Panel, column


class Tabs(Panel):
    quote_chosen = Signal(int, str)

    def __init__(self, call: SavedCall) -> None:
        super().__init__("What came of the call")
        self._call = call
        self.gaps, self.statistics = Gaps(), Statistics()
        self.guidance, self.notes = Guidance(), Notes(call)
        self._sheets = self.gaps, self.statistics, self.guidance, self.notes
        self.bar = QTabWidget()
        self.bar.tabBar().setAccessibleName("Gaps, statistics, guidance and notes")
        for sheet in self._sheets:
            self.bar.addTab(sheet, sheet.area.accessibleName())
            sheet.quote_chosen.connect(self.quote_chosen)
        self.setLayout(column(self.bar, margins=(8, 2, 2, 8)))
        self.bar.currentChanged.connect(self.refresh)

    def refresh(self) -> None:
        if state := self._call.state:
            counts = len(state.open_items()), 0, len(state.offers), len(state.notes)
            for place, (sheet, count) in enumerate(zip(self._sheets, counts, strict=True)):
                name = sheet.area.accessibleName()
                self.bar.setTabText(place, f"{name} {count}" if count else name)
            self._sheets[self.bar.currentIndex()].show_state(state)
