"""GrabKey, on a connection of its own. XCB reports a refusal where Xlib would end the process."""

import ctypes
import struct
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_int, c_uint8, c_uint16, c_uint32, c_void_p
from typing import Any

from PySide6.QtCore import QSocketNotifier

_SHIFT, _CAPS_LOCK, _CONTROL, _ALT, _NUM_LOCK = 1, 2, 4, 8, 16
_LOCKS = 0, _CAPS_LOCK, _NUM_LOCK, _CAPS_LOCK | _NUM_LOCK
_PRESS, _RELEASE, _ASYNC = 2, 3, 1
_EVENT = struct.Struct("BBHI")


class _Screens(ctypes.Structure):
    """xcb_screen_iterator_t. A screen begins with its root window."""

    _fields_ = [("root", POINTER(c_uint32)), ("remaining", c_int), ("index", c_int)]


def _bind(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments
    return function


class X11Keys:
    def __init__(self, pressed: Callable[[str], None]) -> None:
        self._pressed = pressed
        self._letters: dict[int, str] = {}
        self._released_at = -1
        self._xcb, self._keysyms = ctypes.CDLL("libxcb.so.1"), ctypes.CDLL("libxcb-keysyms.so.1")
        self._free = _bind(ctypes.CDLL(None), "free", None, c_void_p)
        self._link = _bind(self._xcb, "xcb_connect", c_void_p, c_char_p, c_void_p)(None, None)
        if self._ask("xcb_connection_has_error", c_int):
            self._ask("xcb_disconnect", None)
            raise OSError("no X server")
        screens = _bind(self._xcb, "xcb_setup_roots_iterator", _Screens, c_void_p)
        self._root = screens(self._ask("xcb_get_setup", c_void_p)).root[0]
        socket = self._ask("xcb_get_file_descriptor", c_int)
        self._notifier = QSocketNotifier(socket, QSocketNotifier.Type.Read)
        self._notifier.activated.connect(self._read)

    def claim(self, letter: str) -> bool:
        if not (code := self._code_of(letter)):
            return False
        types = c_void_p, c_uint8, c_uint32, c_uint16, c_uint8, c_uint8, c_uint8
        grab = _bind(self._xcb, "xcb_grab_key_checked", c_uint32, *types)
        check = _bind(self._xcb, "xcb_request_check", c_void_p, c_void_p, c_uint32)
        for locks in _LOCKS:
            held = _CONTROL | _ALT | _SHIFT | locks
            request = grab(self._link, 0, self._root, held, code, _ASYNC, _ASYNC)
            if error := check(self._link, request):
                self._free(error)
                return False
        self._letters[code] = letter
        return True

    def close(self) -> None:
        """The grabs go first and are waited for, so that the next call can have them at once."""
        self._notifier.setEnabled(False)
        types = c_void_p, c_uint8, c_uint32, c_uint16
        any_key, any_modifier = 0, 0x8000
        ungrab = _bind(self._xcb, "xcb_ungrab_key_checked", c_uint32, *types)
        check = _bind(self._xcb, "xcb_request_check", c_void_p, c_void_p, c_uint32)
        self._free(check(self._link, ungrab(self._link, any_key, self._root, any_modifier)))
        self._ask("xcb_disconnect", None)
        self._link = None

    def _ask(self, name: str, result: Any) -> Any:
        return _bind(self._xcb, name, result, c_void_p)(self._link)

    def _code_of(self, letter: str) -> int:
        table = _bind(self._keysyms, "xcb_key_symbols_alloc", c_void_p, c_void_p)(self._link)
        find = _bind(self._keysyms, "xcb_key_symbols_get_keycode", c_void_p, c_void_p, c_uint32)
        codes = find(table, ord(letter.lower()))
        code = ctypes.string_at(codes, 1)[0] if codes else 0
        self._free(codes)
        _bind(self._keysyms, "xcb_key_symbols_free", None, c_void_p)(table)
        return code

    def _read(self) -> None:
        while self._link and (event := self._ask("xcb_poll_for_event", c_void_p)):
            kind, code, _, time = _EVENT.unpack(ctypes.string_at(event, _EVENT.size))
            self._free(event)
            if kind == _RELEASE:
                self._released_at = time
            # A key that is held down repeats as a release and a press with one time.
            elif kind == _PRESS and code in self._letters and time != self._released_at:
                self._pressed(self._letters[code])
