"""Keeping windows out of screen sharing, as far as the system allows."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from copilot.ui.preferences import Preferences

_WDA_NONE, _WDA_EXCLUDEFROMCAPTURE = 0, 0x11
_NS_SHARING_NONE, _NS_SHARING_READ_ONLY = 0, 1


def _on_windows(handle: int, hidden: bool) -> bool:
    affinity = _WDA_EXCLUDEFROMCAPTURE if hidden else _WDA_NONE
    set_affinity = ctypes.CDLL("user32").SetWindowDisplayAffinity
    return bool(set_affinity(ctypes.c_void_p(handle), ctypes.c_uint32(affinity)))


def _on_macos(view: int, hidden: bool) -> bool:
    """objc_msgSend must be called with each method's exact signature."""
    objc, pointer = ctypes.CDLL("/usr/lib/libobjc.A.dylib"), ctypes.c_void_p
    selector, send = objc.sel_registerName, objc.objc_msgSend
    selector.restype, selector.argtypes = pointer, [ctypes.c_char_p]
    send.restype, send.argtypes = pointer, [pointer, pointer]
    if window := send(view, selector(b"window")):
        send.restype, send.argtypes = None, [pointer, pointer, ctypes.c_ulong]
        sharing = _NS_SHARING_NONE if hidden else _NS_SHARING_READ_ONLY
        send(window, selector(b"setSharingType:"), sharing)
    return bool(window)


@dataclass(frozen=True)
class _System:
    hide: Callable[[int, bool], bool]
    caveat: str


_SYSTEMS = {
    "windows": _System(_on_windows, "Screen sharing can still show tooltips and menus."),
    "cocoa": _System(_on_macos, "macOS 15 and later may ignore hiding from screen sharing."),
}


class Shield(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._system = _SYSTEMS.get(QGuiApplication.platformName())
        self._refused: dict[QWidget, bool] = {}
        preferences.changed.connect(self._apply_to_all)

    @property
    def possible(self) -> bool:
        return self._system is not None

    @property
    def refused(self) -> bool:
        return any(self._refused.values())

    @property
    def promise(self) -> str:
        if not self._system:
            return "On Linux this window cannot be hidden from screen sharing. Share one window."
        if self.refused:
            return "The system refused, so this window shows in screen sharing. Share one window."
        return self._system.caveat if self._preferences.settings.hide_from_sharing else ""

    def cover(self, window: QWidget) -> None:
        self._refused[window] = False
        window.destroyed.connect(lambda: self._refused.pop(window, None))
        window.installEventFilter(self)
        self._apply(window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The setting belongs to the native window, which Qt may replace at any time."""
        renewed = event.type() in (QEvent.Type.WinIdChange, QEvent.Type.Show)
        if renewed and isinstance(watched, QWidget):
            self._apply(watched)
        return False

    def _apply_to_all(self) -> None:
        for window in list(self._refused):
            self._apply(window)

    def _apply(self, window: QWidget) -> None:
        if self._system and (handle := window.internalWinId()):
            hidden = self._preferences.settings.hide_from_sharing
            try:
                done = self._system.hide(handle, hidden)
            except (OSError, AttributeError):
                done = False
            self._refused[window] = hidden and not done
            self.changed.emit()
