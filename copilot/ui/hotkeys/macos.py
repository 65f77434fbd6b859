"""RegisterEventHotKey, which needs no Accessibility or Input Monitoring permission."""

import ctypes
from collections.abc import Callable
from ctypes import byref, c_int32, c_uint32, c_ulong, c_void_p

_CARBON = "/System/Library/Frameworks/Carbon.framework/Carbon"
_COMMAND, _SHIFT, _OPTION = 0x100, 0x200, 0x800
_PLACES = {"B": 11, "H": 4, "K": 40, "M": 46, "P": 35}
"""Where each letter is on an American keyboard."""
_HOT_KEY_PRESSED, _NOT_HANDLED = 5, -9874
_Handler = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)


class _Pair(ctypes.Structure):
    """An EventTypeSpec or an EventHotKeyID."""

    _fields_ = [("family", c_uint32), ("number", c_uint32)]


def _code(name: bytes) -> int:
    return int.from_bytes(name, "big")


class MacKeys:
    def __init__(self, pressed: Callable[[str], None]) -> None:
        self._pressed, self._carbon = pressed, ctypes.CDLL(_CARBON)
        self._keys: dict[int, c_void_p] = {}
        self._carbon.GetApplicationEventTarget.restype = c_void_p
        self._target = c_void_p(self._carbon.GetApplicationEventTarget())
        self._handler, self._installed = _Handler(self._handle), c_void_p()
        wanted = _Pair(_code(b"keyb"), _HOT_KEY_PRESSED)
        if self._carbon.InstallEventHandler(
            self._target, self._handler, c_ulong(1), byref(wanted), None, byref(self._installed)
        ):
            raise OSError("no handler for hot keys")

    def claim(self, letter: str) -> bool:
        key, name = c_void_p(), _Pair(_code(b"DCop"), ord(letter))
        refused = self._carbon.RegisterEventHotKey(
            _PLACES[letter], _COMMAND | _OPTION | _SHIFT, name, self._target, 0, byref(key)
        )
        if not refused:
            self._keys[ord(letter)] = key
        return not refused

    def close(self) -> None:
        for key in self._keys.values():
            self._carbon.UnregisterEventHotKey(key)
        self._carbon.RemoveEventHandler(self._installed)

    def _handle(self, call: int, event: int, data: int) -> int:
        name, size = _Pair(), c_ulong(ctypes.sizeof(_Pair))
        self._carbon.GetEventParameter(
            c_void_p(event), _code(b"----"), _code(b"hkid"), None, size, None, byref(name)
        )
        if name.number not in self._keys:
            return _NOT_HANDLED
        self._pressed(chr(name.number))
        return 0
