"""The bottom of the live page: the notice, what leaves, the cost, and what follows a call."""

from pathlib import Path

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from copilot.services.settings import Settings
from copilot.ui.during.actions import OWN_MUTE
from copilot.ui.during.notice import notice
from copilot.ui.during.usage import usage_detail, usage_line
from copilot.ui.opening import open_file
from copilot.ui.panels.deck import Deck
from copilot.ui.running_call import RunningCall
from copilot.ui.text import Label, Message, Wrapped, set_tip, tabular
from copilot.ui.whereabouts import what_leaves
from copilot.ui.widgets import ActionButton, Button, boxed, column, row, shortcut

_ONE_ROW_FROM_PX = 1000
_LINKS_PX = 560
"""Room for the figures to grow without rewrapping the line beside them."""


class Footer(QWidget):
    def __init__(
        self, call: RunningCall, deck: Deck, engines: Settings, next_call: QAction
    ) -> None:
        super().__init__()
        self._call, self._what_leaves = call, what_leaves(engines)
        self.notice, self.earlier = Message(lines=4), Message(lines=3)
        self.leaves, self.usage = Wrapped(role="small"), Label(role="small")
        self.usage.setFont(tabular(self.usage.font()))
        self.cards = ActionButton(deck.browse, "link")
        self.devices = shortcut(self, "Devices", "Ctrl+Shift+D")
        self.devices.setToolTip("Change the microphone or the call audio")
        self.keys = shortcut(self, "Keys", "Ctrl+/")
        self.keys.setToolTip("The keys that work while another app has the focus")
        self._keys, self._next = ActionButton(self.keys, "link"), ActionButton(next_call, "link")
        self.new_call = shortcut(self, "New call", "Ctrl+N")
        self._devices = ActionButton(self.devices, "link")
        self._new_call = ActionButton(self.new_call, "primary")
        self.open_page, self.open_folder = Button("Open Markdown"), Button("Open folder")
        outcome = row(self.notice, self.open_page, self.open_folder, self._new_call, gap=6)
        outcome.setStretch(0, 1)
        links = boxed(
            row(self.usage, None, self.cards, self._keys, self._devices, self._next, gap=2)
        )
        links.setFixedHeight(self.cards.sizeHint().height())
        self._facts = row(self.leaves, links, gap=2)
        self._facts.setStretch(0, 1)
        self.setLayout(column(self.earlier, outcome, self._facts, gap=4, margins=(8, 0, 0, 0)))
        self._uses_claude = engines.judge == "claude"
        self.usage.setVisible(self._uses_claude)
        if self._uses_claude:
            links.setMinimumWidth(_LINKS_PX)
        if journal := call.live.journal:
            self.open_page.clicked.connect(lambda: self._open(journal.with_suffix(".md")))
            self.open_folder.clicked.connect(lambda: self._open(journal.parent))
        call.changed.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        stacked = self._uses_claude and self.width() < _ONE_ROW_FROM_PX
        ways = QBoxLayout.Direction
        self._facts.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)
        self._facts.setSpacing(2 if stacked else 20)

    def _refresh(self) -> None:
        call = self._call
        is_saved = call.live.journal is not None and call.finished
        hears_you = not call.is_replay and not call.state.ended
        self.leaves.setText(self._what_leaves + f" {OWN_MUTE}." * hears_you)
        self.usage.setText(usage_line(call.state.usage))
        set_tip(self.usage, usage_detail(call.state.usage))
        self.cards.setVisible(bool(call.state.offers))
        self.notice.say(*notice(call))
        self.devices.setEnabled(not call.is_replay and not call.ending)
        self._devices.setVisible(self.devices.isEnabled())
        self._next.setVisible(self.devices.isEnabled())
        self.keys.setEnabled(not call.ending)
        self._keys.setVisible(not call.ending)
        self.new_call.setEnabled(call.state.ended)
        self._new_call.setVisible(call.state.ended)
        self.open_page.setVisible(is_saved)
        self.open_folder.setVisible(is_saved)

    def _open(self, path: Path) -> None:
        if problem := open_file(path):
            self.notice.say(problem, "warn")
