"""RegisterHotKey. Its messages come through Qt's own event loop."""

import ctypes
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractNativeEventFilter, QCoreApplication

_ALT, _CONTROL, _SHIFT, _NO_REPEAT = 1, 2, 4, 0x4000
_WM_HOTKEY = 0x0312


class Message(ctypes.Structure):
    """The start of a MSG."""

    _fields_ = [("window", ctypes.c_void_p), ("kind", ctypes.c_uint32), ("id", ctypes.c_size_t)]


class WindowsKeys(QAbstractNativeEventFilter):
    def __init__(self, pressed: Callable[[str], None]) -> None:
        super().__init__()
        self._pressed, self._user32 = pressed, ctypes.CDLL("user32")
        self._ids: list[int] = []
        """A capital's code is its virtual key, and serves as its id too."""
        if app := QCoreApplication.instance():
            app.installNativeEventFilter(self)

    def claim(self, letter: str) -> bool:
        held = _CONTROL | _ALT | _SHIFT | _NO_REPEAT
        if claimed := bool(self._user32.RegisterHotKey(None, ord(letter), held, ord(letter))):
            self._ids.append(ord(letter))
        return claimed

    def close(self) -> None:
        for each in self._ids:
            self._user32.UnregisterHotKey(None, each)
        if app := QCoreApplication.instance():
            app.removeNativeEventFilter(self)

    def nativeEventFilter(self, kind: Any, address: int) -> tuple[bool, int]:
        message = Message.from_address(int(address))
        if ours := message.kind == _WM_HOTKEY and message.id in self._ids:
            self._pressed(chr(message.id))
        return ours, 0
