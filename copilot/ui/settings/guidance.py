"""Which types of call get guidance cards."""

from typing import get_args

from PySide6.QtWidgets import QGridLayout, QWidget

from copilot.call.template import CallType
from copilot.ui.preferences import Preferences
from copilot.ui.settings.controls import hint
from copilot.ui.widgets import Switch, column

_COLUMNS = 4


class GuidanceSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.switches: dict[str, Switch] = {}
        grid = QGridLayout()
        for place, kind in enumerate(get_args(CallType)):
            self.switches[kind] = switch = Switch("QBR" if kind == "qbr" else kind.title())
            switch.setAccessibleName(f"Guidance on {switch.text()} calls")
            switch.clicked.connect(self._take)
            grid.addWidget(switch, *divmod(place, _COLUMNS))
        self.setLayout(column(hint("Show cards with what to say on these types of call."), grid))
        preferences.changed.connect(self._show)
        self._show()

    def _take(self) -> None:
        off = tuple(kind for kind, switch in self.switches.items() if not switch.isChecked())
        self._preferences.change(guidance_off=off)

    def _show(self) -> None:
        for kind, switch in self.switches.items():
            switch.setChecked(kind not in self._preferences.settings.guidance_off)
