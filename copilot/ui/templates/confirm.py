"""A question asked on the page, before something that cannot be undone."""

from collections.abc import Callable

from copilot.ui.text import Wrapped, restyle
from copilot.ui.widgets import Button, Panel, row


class Confirm(Panel):
    def __init__(self) -> None:
        super().__init__("Confirm")
        self.question, self.yes, self.no = Wrapped(), Button("Yes"), Button("Cancel")
        self._then: Callable[[], object] | None = None
        layout = row(self.question, self.yes, self.no, margins=(14, 8, 8, 8))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        restyle(self, tone="warn")
        restyle(self.yes, tone="bad")
        self.yes.clicked.connect(self._agree)
        self.no.clicked.connect(self.hide)
        self.hide()

    def ask(self, question: str, yes: str, then: Callable[[], object]) -> None:
        self._then = then
        self.question.setText(question)
        self.yes.setText(yes)
        self.yes.setAccessibleName(yes)
        self.show()
        self.no.setFocus()

    def _agree(self) -> None:
        self.hide()
        if self._then:
            self._then()
