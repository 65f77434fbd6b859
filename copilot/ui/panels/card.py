"""One guidance card: what to say, why, and where it came from."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from copilot.call.progress import Evidence
from copilot.ui.panels import card_words
from copilot.ui.panels.deck import Deck
from copilot.ui.panels.item_row import Quote
from copilot.ui.text import Label, Wrapped, restyle
from copilot.ui.widgets import ActionButton, boxed, column, row

_FULL_TYPE_FROM_PX = 480


class CardView(QFrame):
    """Claude's wording goes last, so that its arrival moves neither a word nor a button."""

    turn_chosen = Signal(int, str)

    def __init__(self, deck: Deck) -> None:
        super().__init__()
        self._deck = deck
        self.setAccessibleName("Guidance card")
        self.caption, self.trigger = Wrapped(role="caption", lines=1), Quote(lines=1)
        self.text, self.reason = Wrapped(role="question"), Wrapped(role="small", lines=2)
        self.source, self.tailored = Quote(), Wrapped(role="speech", lines=8)
        self.used, self.dismiss = ActionButton(deck.used), ActionButton(deck.dismiss)
        restyle(self.dismiss, tone="quiet")
        self.place, self.use = Label(role="small"), Label(role="caption")
        earlier, later = (
            ActionButton(action, "link", face)
            for action, face in ((deck.earlier, "Earlier"), (deck.later, "Later"))
        )
        self._pager = boxed(
            row(self.use, None, earlier, self.place, later, gap=4, margins=(0, 0, 0, 4))
        )
        rule = QFrame()
        rule.setObjectName("rule")
        rule.setFixedHeight(1)
        caption = Label("IN THEIR TERMS · CLAUDE", "caption")
        self._beneath = boxed(column(rule, 4, caption, self.tailored, gap=3, margins=(0, 4, 0, 2)))
        top = row(self.caption, self.trigger, gap=12)
        top.setStretch(1, 1)
        bottom = row(self.source, self.used, self.dismiss, gap=6)
        bottom.setStretch(0, 1)
        parts = self._pager, top, self.text, self.reason, bottom, self._beneath
        self.setLayout(column(*parts, gap=5, margins=(12, 11, 12, 10)))
        self.trigger.chosen.connect(self.turn_chosen)
        self.source.chosen.connect(self.turn_chosen)
        deck.changed.connect(self._refresh)
        self.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        restyle(self.text, role="question" if self.width() >= _FULL_TYPE_FROM_PX else "title")

    def _refresh(self) -> None:
        deck = self._deck
        if offer := deck.shown:
            card = offer.card
            self.caption.say(*card_words.heading(card))
            self.caption.setMinimumWidth(min(self.caption.sizeHint().width(), 240))
            self.trigger.show_evidence(Evidence(card.turn, card.trigger))
            self.text.setText(card.text)
            self.reason.setText(card.rationale)
            self.source.link(*card_words.source(card, deck.state))
            self.tailored.setText(offer.tailored)
            self._beneath.setVisible(bool(offer.tailored))
            self.place.setText(f"{card.id + 1} of {len(deck.state.offers)}")
            use, tone = card_words.use(offer)
            self.use.say(use.upper(), tone)
            self._pager.setVisible(deck.shows_use)
            self.setAccessibleDescription(f"{self.caption.text()}. {card.text} {offer.tailored}")
        self.setVisible(offer is not None)
