import ctypes
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from copilot.services.settings import change_settings
from copilot.ui.hotkeys import claim, macos, windows

CALL_APP = """
from PySide6.QtWidgets import QApplication, QLineEdit
app, field = QApplication([]), QLineEdit()
field.textEdited.connect(lambda text: print(text, flush=True))
field.show()
app.processEvents()
print(field.winId(), flush=True)
app.exec()
"""


def pretend(monkeypatch, platform):
    monkeypatch.setattr(claim, "QGuiApplication", Mock(platformName=lambda: platform))
    monkeypatch.delenv("XDG_SESSION_TYPE", raising=False)


def xdotool(*words):
    subprocess.run(["xdotool", *words], check=True, timeout=20)


@pytest.fixture
def call_app(qapp, monkeypatch):
    """A private X server, on which another program's window has the focus."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            pretend(monkeypatch, "xcb")
            command, env = [sys.executable, "-c", CALL_APP], os.environ | {"QT_QPA_PLATFORM": "xcb"}
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as other:
                try:
                    xdotool("windowfocus", "--sync", other.stdout.readline().strip())
                    yield other
                finally:
                    other.kill()
        finally:
            server.terminate()


def test_only_the_five_keys_are_taken_from_another_app_and_only_in_a_call(qtbot, call_app, call):
    state, asked = call.state, call.state.question.item
    xdotool("key", "Num_Lock", *(f"ctrl+alt+shift+{letter}" for letter in "kbmph"), "m")
    qtbot.waitUntil(lambda: state.paused and not call.window.isVisible())
    assert state.items[asked].skipped and len(state.notes) == 1 and state.muted
    assert call_app.stdout.readline() == "m\n"
    xdotool("key", "ctrl+alt+shift+h")
    qtbot.waitUntil(call.window.isVisible)
    rival = claim.Claim("P", print)
    rival.release()
    assert "Ctrl+Alt+Shift+P" in rival.trouble

    call.page.controls.hide.trigger()
    call.page.call.end()
    assert call.window.isVisible()
    again = claim.Claim("PMKBH", print)
    assert not again.trouble
    again.release()


def test_wayland_is_told_the_truth_and_hiding_leaves_a_way_back(qtbot, monkeypatch, begin_call):
    pretend(monkeypatch, "xcb")
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    call = begin_call()
    call.page.footer.keys.trigger()
    assert call.page.keys.reach.isVisible() and "On Wayland" in call.page.keys.reach.text()
    call.page.controls.hide.trigger()
    assert not call.window.isHidden()


def test_nothing_is_registered_when_the_setting_is_off(monkeypatch, begin_call):
    change_settings(global_shortcuts=False)
    monkeypatch.setattr("copilot.ui.during.anywhere.Claim", None)
    assert "only in this window" in begin_call().page.keys.reach.text()


def test_windows_delivers_a_claimed_key_and_gets_it_back(qapp, monkeypatch):
    user32, pressed = Mock(), []
    monkeypatch.setattr(ctypes, "CDLL", lambda name: user32)
    keys = windows.WindowsKeys(pressed.append)
    assert keys.claim("P")
    user32.RegisterHotKey.assert_called_once_with(None, 0x50, 0x4007, 0x50)
    for message in (windows.Message(None, 0x312, 0x50), windows.Message(None, 0x100, 0x50)):
        keys.nativeEventFilter(b"windows_dispatcher_MSG", ctypes.addressof(message))
    keys.close()
    assert pressed == ["P"]
    user32.UnregisterHotKey.assert_called_once_with(None, 0x50)


def test_macos_delivers_a_claimed_key_and_gets_it_back(monkeypatch):
    carbon, pressed = Mock(), []
    carbon.GetApplicationEventTarget.return_value = 1
    carbon.InstallEventHandler.return_value = carbon.RegisterEventHotKey.return_value = 0
    carbon.GetEventParameter.side_effect = lambda *given: setattr(given[-1]._obj, "number", 77)
    monkeypatch.setattr(ctypes, "CDLL", lambda name: carbon)
    keys = macos.MacKeys(pressed.append)
    assert keys.claim("M")
    carbon.InstallEventHandler.call_args.args[1](1, 2, 3)
    keys.close()
    assert pressed == ["M"] and carbon.UnregisterEventHotKey.call_count == 1
