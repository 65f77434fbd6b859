"""The compact strip, which stays on top of the call app, just under the camera."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QFrame

from copilot.call.transcript import clock
from copilot.services.settings import Settings
from copilot.ui.during.actions import OWN_MUTE, CallActions
from copilot.ui.during.notice import notice
from copilot.ui.meters import Meters
from copilot.ui.panels.card import CardView
from copilot.ui.panels.deck import Deck
from copilot.ui.panels.status import coverage, outlook
from copilot.ui.running_call import RunningCall
from copilot.ui.text import Label, Wrapped, tabular
from copilot.ui.theme import scaled
from copilot.ui.whereabouts import what_leaves, what_leaves_briefly
from copilot.ui.widgets import ActionButton, boxed, column, row, shortcut

_WIDTH_PX = 660


class Strip(QFrame):
    def __init__(
        self, call: RunningCall, actions: CallActions, deck: Deck, engines: Settings
    ) -> None:
        super().__init__()
        self._call = call
        self.setWindowFlags(Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self.setWindowTitle("Discovery Copilot")
        self.setAccessibleName("Compact view")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocus()
        self.back = shortcut(self, "Back", "Ctrl+Shift+C")
        self.back.setShortcuts([self.back.shortcut(), QKeySequence("Esc")])
        self.back.setToolTip("Back to the full window")
        actions.share_with(self)
        self.addActions([deck.used, deck.dismiss])
        self.card = CardView(deck)
        self.leaves = Wrapped(what_leaves_briefly(engines), "small", lines=1)
        self.leaves.detail = what_leaves(engines)
        self.caption = Wrapped(role="caption", lines=1)
        self.question = Wrapped(role="question", lines=2)
        self.advice = Wrapped(role="small", lines=2)
        self.meters, self._progress = Meters(call.state.started.one_microphone), Label(role="small")
        self._progress.setFont(tabular(self._progress.font()))
        self.question.setFixedHeight(self.question.height_of(2))
        self.advice.setFixedHeight(self.advice.height_of(2))
        buttons = [ActionButton(action) for action in (actions.mute, actions.pause, self.back)]
        top = row(self.caption, self.meters, self._progress, gap=18)
        bottom = row(self.advice, *buttons, gap=6)
        top.setStretch(0, 1)
        bottom.setStretch(0, 1)
        facts = row(self.leaves, Label(OWN_MUTE, "small"), margins=(0, 2, 0, 0))
        facts.setStretch(0, 1)
        held = boxed(column(top, self.question, bottom, facts, gap=2, margins=(12, 0, 6, 2)))
        held.setFixedHeight(held.sizeHint().height())
        self.setLayout(column(held, self.card, None, gap=6, margins=(6, 12, 6, 6)))
        self._fit()
        call.changed.connect(self._refresh)
        self._refresh()

    def show_time(self, seconds: float) -> None:
        self._progress.setText(f"{coverage(self._call.state)} · {clock(seconds)}")

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._fit()
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.windowHandle().startSystemMove()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Closing the strip must not leave a call running with nothing on screen."""
        if event.spontaneous():
            event.ignore()
            self.back.trigger()

    def _fit(self) -> None:
        """A card lengthens the strip downwards, and the question stays where it is."""
        width = scaled(_WIDTH_PX)
        self.setFixedSize(width, self.heightForWidth(width))

    def _refresh(self) -> None:
        state = self._call.state
        shown, (trouble, tone) = outlook(state), notice(self._call)
        if state.question and not state.paused and not state.ended:
            item = state.template.items[state.question.item]
            self.caption.say(f"Ask next · {item.title}".upper(), "accent")
            self.question.setText(state.question.text)
            advice = shown.nudge
        else:
            self.caption.say(shown.caption.upper(), shown.tone)
            self.question.setText(shown.nudge)
            advice = shown.note
        self.advice.say(trouble or advice, tone)
        self.meters.show_muted(state.muted)
