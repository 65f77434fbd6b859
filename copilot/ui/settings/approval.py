"""Which artifacts approve themselves."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from copilot.errors import CopilotError
from copilot.review.kinds import TYPES
from copilot.review.rules import Rules, read_rules, save_rules
from copilot.ui.preferences import Preferences
from copilot.ui.settings.controls import hint
from copilot.ui.text import Message
from copilot.ui.widgets import Picker, column

_LEVELS = 0.95, 0.9, 0.8, 0.7, 0.5, 0.0
_ACROSS = 3


class ApprovalSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._files, self.problem = preferences.files, Message()
        self.pickers = {kind: Picker(f"Approval of: {title}") for kind, title in TYPES.items()}
        grid = QGridLayout()
        for place, (kind, picker) in enumerate(self.pickers.items()):
            grid.addLayout(column(hint(TYPES[kind]), picker, gap=3), *divmod(place, _ACROSS))
            grid.setColumnStretch(place % _ACROSS, 1)
            picker.picked.connect(partial(self._choose, kind))
        about = (
            "How confident an agent must be for its finding to approve itself, in calls reviewed"
            " from now on. A note about money or risk always waits."
        )
        self.setLayout(column(hint(about), grid, self.problem))

    def showEvent(self, event: QShowEvent) -> None:
        self._files.run(read_rules, self._show, self._failed)

    def _choose(self, kind: str, level: str) -> None:
        def save() -> Rules:
            save_rules(rules := read_rules() | {kind: float(level) if level else None})
            return rules

        self._files.run(save, self._show, self._failed)

    def _show(self, rules: Rules) -> None:
        self.problem.say("")
        for kind, picker in self.pickers.items():
            least = rules.get(kind)
            levels = sorted({*_LEVELS, least or 0.0}, reverse=True)
            named = {str(n): f"From {n:.0%} confident" if n else "Always approve" for n in levels}
            picker.offer({"": "Waits for me"} | named, "" if least is None else str(least))

    def _failed(self, error: CopilotError) -> None:
        self.problem.say(str(error))
