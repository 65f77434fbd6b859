"""What the user can do to a running call. The page and the strip share these."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from copilot.ui.running_call import RunningCall
from copilot.ui.widgets import shortcut

OWN_MUTE = "Muting the call app does not mute this one"


class CallActions(QObject):
    def __init__(self, call: RunningCall, page: QWidget) -> None:
        super().__init__(page)
        self._call = call
        self.pause = shortcut(page, "Pause", "Ctrl+P")
        self.mute = shortcut(page, "Mute", "Ctrl+Shift+M")
        self.skip = shortcut(page, "Skip the question", "Ctrl+Shift+S")
        self.tick = shortcut(page, "Tick the question’s item", "Ctrl+Shift+T")
        self.bookmark = shortcut(page, "Bookmark", "Ctrl+Shift+B")
        self.compact = shortcut(page, "Compact", "Ctrl+Shift+C")
        self.end = shortcut(page, "End call", "Ctrl+Shift+E")
        self.hide = shortcut(page, "Hide or show", "Ctrl+Shift+H")
        self.next_call = shortcut(page, "Next call", "Ctrl+Shift+N")
        self.next_call.setToolTip("End this call and start another at once")
        self._of_a_running_call = page.actions()
        self.pause.setToolTip("While paused, nothing is heard, sent or stored")
        self.mute.setToolTip(f"Stops this app hearing you. {OWN_MUTE}")
        self.compact.setToolTip("Shrink to a strip that stays on top")
        self.pause.setCheckable(True)
        self.mute.setCheckable(True)
        self.pause.toggled.connect(self._pause)
        self.mute.toggled.connect(self._mute)
        self.skip.triggered.connect(lambda: call.live.skip_question())
        self.tick.triggered.connect(self._tick)
        self.bookmark.triggered.connect(lambda: call.live.note())
        self.end.triggered.connect(call.end)
        call.changed.connect(self._refresh)
        self._refresh()

    def share_with(self, window: QWidget) -> None:
        window.addActions([a for a in self._of_a_running_call if a is not self.compact])

    def _pause(self, paused: bool) -> None:
        self._call.live.pause(paused)
        self.pause.setText("Resume" if paused else "Pause")

    def _mute(self, muted: bool) -> None:
        self._call.live.mute(muted)
        self.mute.setText("Unmute" if muted else "Mute")

    def _tick(self) -> None:
        if question := self._call.state.question:
            self._call.live.mark(question.item, True)

    def _refresh(self) -> None:
        for action in self._of_a_running_call:
            action.setEnabled(not self._call.ending)
        self.next_call.setEnabled(not self._call.is_replay and not self._call.ending)
