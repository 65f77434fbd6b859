"""The keys that work while the call app has the focus, and the panel that lists them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout

from copilot.ui.during.actions import CallActions
from copilot.ui.hotkeys.claim import Claim, combination, spelled
from copilot.ui.text import Label, Wrapped
from copilot.ui.widgets import Panel, column

_ACROSS = 3


class AnywhereKeys(Panel):
    _pressed = Signal(str)

    def __init__(self, actions: CallActions, wanted: bool) -> None:
        super().__init__("Keys that work from any app")
        self._actions = {
            "P": actions.pause,
            "M": actions.mute,
            "K": actions.skip,
            "B": actions.bookmark,
            "H": actions.hide,
        }
        keys = QGridLayout()
        for place, (letter, action) in enumerate(self._actions.items()):
            action.setShortcuts([*action.shortcuts(), combination(letter)])
            entry = column(Wrapped(action.text()), Wrapped(spelled(letter), "small"), gap=0)
            keys.addLayout(entry, *divmod(place, _ACROSS))
        self.reach = Wrapped(role="small")
        caption = Label("KEYS FOR A CALL", "caption")
        self.setLayout(column(caption, keys, self.reach, margins=(16, 12, 16, 12)))
        self._pressed.connect(self._trigger, Qt.ConnectionType.QueuedConnection)
        self._claim = claim = Claim(list(self._actions), self._pressed.emit) if wanted else None
        if not claim:
            self.reach.say("They work only in this window. Settings can let them work in any app.")
        elif claim.trouble:
            self.reach.say(claim.trouble, "warn")
        else:
            self.reach.say(f"They work from any app until the call ends. {claim.caveat}".strip())
        self.hide()

    @property
    def can_unhide(self) -> bool:
        return bool(self._claim and "H" in self._claim.held)

    def release(self) -> None:
        if self._claim:
            self._claim.release()

    def _trigger(self, letter: str) -> None:
        self._actions[letter].trigger()
