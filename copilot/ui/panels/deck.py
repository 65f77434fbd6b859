"""Which guidance card is shown, and what the user can do with it."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from copilot.call import events as ev
from copilot.call.progress import Offer
from copilot.call.state import CallState
from copilot.ui.panels.card_words import mark_after
from copilot.ui.widgets import shortcut


class Deck(QObject):
    """The live card, or an earlier one that the user has turned to. A new card comes first."""

    changed = Signal()
    marked = Signal(int, object)
    """A card's id, and True, False, or None for unknown."""

    def __init__(self, state: CallState, owner: QWidget, saved: bool = False) -> None:
        super().__init__(owner)
        self.state, self._saved = state, saved
        self._turned_to: int | None = None
        self.used = shortcut(owner, "Used", "Ctrl+U")
        self.dismiss = shortcut(owner, "Dismiss", "Ctrl+D")
        self.browse = shortcut(owner, "Cards", "Ctrl+G")
        self.earlier = shortcut(owner, "Earlier card", "Ctrl+[")
        self.later = shortcut(owner, "Later card", "Ctrl+]")
        self.browse.setToolTip("Look through this call’s cards")
        self.used.triggered.connect(lambda: self._mark(True))
        self.dismiss.triggered.connect(lambda: self._mark(False))
        self.browse.triggered.connect(lambda: self.close() if self.browsing else self._step(-1))
        self.earlier.triggered.connect(lambda: self._step(-1))
        self.later.triggered.connect(lambda: self._step(1))
        self._refresh()

    @property
    def browsing(self) -> bool:
        return self._turned_to is not None

    @property
    def shown(self) -> Offer | None:
        return self.state.card if self._turned_to is None else self.state.offers[self._turned_to]

    def apply(self, event: ev.Event | ev.Partial) -> None:
        if isinstance(event, ev.Guidance):
            self.close()
        elif isinstance(event, ev.Tailored | ev.Use | ev.Clear | ev.Ended):
            self._refresh()

    def show_state(self, state: CallState) -> None:
        self.state = state
        self.close()

    def close(self) -> None:
        """Back to the live card, if there is one."""
        self._turned_to = None
        self._refresh()

    @property
    def shows_use(self) -> bool:
        return self.browsing or self._saved

    def _place(self) -> int:
        return self.shown.card.id if self.shown else len(self.state.offers)

    def _step(self, by: int) -> None:
        self._turned_to = max(self._place() + by, 0)
        self._refresh()

    def _mark(self, used: bool) -> None:
        if offer := self.shown:
            self.marked.emit(offer.card.id, mark_after(offer, used))

    def _refresh(self) -> None:
        count = len(self.state.offers)
        self.used.setEnabled(self.shown is not None)
        self.dismiss.setEnabled(self.shown is not None)
        self.dismiss.setText("Not used" if self.shows_use else "Dismiss")
        self.browse.setEnabled(count > 0)
        self.browse.setText("Close cards" if self.browsing else f"Cards ({count})")
        self.earlier.setEnabled(self._place() > 0)
        self.later.setEnabled(self._place() < count - 1)
        self.changed.emit()
