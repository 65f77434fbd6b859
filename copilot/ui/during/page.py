"""The page of one call, from its first word until the user starts another."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from copilot.ui.device_pickers import DevicePickers
from copilot.ui.during.actions import CallActions
from copilot.ui.during.anywhere import AnywhereKeys
from copilot.ui.during.footer import Footer
from copilot.ui.during.header import Header
from copilot.ui.during.note_field import NoteField
from copilot.ui.during.strip import Strip
from copilot.ui.meters import METER_EVERY_MS
from copilot.ui.panels.board import Board
from copilot.ui.preferences import Preferences
from copilot.ui.running_call import RunningCall
from copilot.ui.sound import Sound
from copilot.ui.widgets import Panel, column

_BELOW_CAMERA_PX = 12


class CallPage(QWidget):
    left = Signal()
    """The user wants a new call."""

    def __init__(self, call: RunningCall, preferences: Preferences, sound: Sound) -> None:
        super().__init__()
        self.call, self._preferences, self._sound = call, preferences, sound
        self.controls = CallActions(call, self)
        self.header, self.board = Header(call, self.controls), Board(call.state)
        started, deck = call.state.started, self.board.deck
        engines = preferences.settings.model_copy(
            update={"speech": started.speech, "judge": started.judge}
        )
        self.note = NoteField(call)
        self.footer = Footer(call, deck, engines, self.controls.next_call)
        self.keys = AnywhereKeys(self.controls, engines.global_shortcuts)
        self._hidden: QWidget | None = None
        self.board.centre.addWidget(self.note)
        self.pickers, self._drawer = DevicePickers(preferences, sound), Panel("Devices")
        self._drawer.setLayout(column(self.pickers, margins=(16, 12, 16, 14)))
        self._drawer.hide()
        self.strip = Strip(call, self.controls, deck, engines)
        self._strip_is_placed = False
        self.destroyed.connect(self.strip.deleteLater)
        parts = self.header, self.board, self._drawer, self.keys, self.footer
        layout = column(*parts, margins=(12, 10, 12, 8))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setAccessibleName("Call")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        call.heard.connect(self.board.apply)
        call.changed.connect(self._refresh)
        self.board.checklist.marked.connect(lambda item, covered: call.live.mark(item, covered))
        self.board.checklist.skipped.connect(self.controls.skip.trigger)
        self.board.colleague.marked.connect(lambda *mark: call.live.mark_colleague(*mark))
        self.controls.hide.triggered.connect(self._hide_or_show)
        self.footer.keys.triggered.connect(lambda: self.keys.setVisible(self.keys.isHidden()))
        deck.marked.connect(lambda card, used: call.live.mark_card(card, used))
        self.strip.card.turn_chosen.connect(self._expand_at)
        self.controls.compact.triggered.connect(self._shrink)
        self.strip.back.triggered.connect(self.expand)
        self.footer.devices.triggered.connect(self._toggle_devices)
        self.footer.new_call.triggered.connect(self.left)
        preferences.changed.connect(self._use_devices)
        self._timer = QTimer(self, interval=METER_EVERY_MS)
        self._timer.timeout.connect(self._show_moment)
        self._timer.start()
        self._show_moment()

    def expand(self) -> None:
        self._unhide()
        if self.strip.isVisible():
            self.window().show()
            self.strip.hide()

    def _hide_or_show(self) -> None:
        """With no key to bring it back, the window goes only as far as the task bar."""
        if self._hidden:
            self._unhide()
        elif self.keys.can_unhide:
            self._hidden = self.strip if self.strip.isVisible() else self.window()
            self._hidden.hide()
        else:
            self.expand()
            self.window().showMinimized()

    def _unhide(self) -> None:
        """The call app keeps the focus."""
        if hidden := self._hidden:
            self._hidden = None
            # Qt reads WA_ShowWithoutActivating into this only when it first makes the window.
            hidden.windowHandle().setProperty("_q_showWithoutActivating", True)
            hidden.show()
            hidden.windowHandle().setProperty("_q_showWithoutActivating", False)

    def _expand_at(self, turn: int, quote: str) -> None:
        self.expand()
        self.board.transcript.show_turn(turn, quote)

    def _shrink(self) -> None:
        self.board.deck.close()
        if not self._strip_is_placed:
            self._strip_is_placed = True
            screen = self.screen().availableGeometry()
            left = screen.center().x() - self.strip.width() // 2
            self.strip.move(left, screen.top() + _BELOW_CAMERA_PX)
        self.strip.show()
        self.window().hide()

    def _toggle_devices(self) -> None:
        opening = self._drawer.isHidden()
        self._drawer.setVisible(opening)
        self.footer.devices.setText("Hide devices" if opening else "Devices")
        if opening:
            self._sound.list_devices()

    def _use_devices(self) -> None:
        settings = self._preferences.settings
        self.call.live.use_devices(settings.microphone, settings.call_audio)

    def _show_moment(self) -> None:
        seconds, levels = self.call.live.seconds, self.call.live.levels
        for view in (self.header, self.strip):
            view.show_time(seconds)
            view.meters.show_levels(*levels)
        self.pickers.show_levels(*levels)

    def _refresh(self) -> None:
        if self.call.ending:
            self.keys.release()
            self.keys.hide()
            self._unhide()
        if self.call.state.ended and self._timer.isActive():
            self._timer.stop()
            self._show_moment()
            self.setFocus()
            self._drawer.hide()
            self.note.hide()
