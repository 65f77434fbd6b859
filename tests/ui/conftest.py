import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from copilot.live.call import LiveCall
from copilot.live.record import Record
from copilot.services import folders
from copilot.ui.app import open_window
from copilot.ui.launcher import Launcher, Request
from copilot.ui.review.page import ReviewPage
from tests.support.calls import started


class Silence:
    """Stands in for hearing and judging, so that a test writes the call's events itself."""

    def __init__(self):
        self._stopped = threading.Event()

    def turns(self, record, switches, levels):
        self._stopped.wait()
        return ()

    def stop(self):
        self._stopped.set()


class ScriptedCall:
    """A real LiveCall, with its rules and autosave, on screen in a window."""

    def __init__(self, qtbot, window, account="Acme", kept=True, **fields):
        self.window = window
        self.record = Record(started(account=account, **fields))
        self.journal = folders.calls() / "call.jsonl" if kept else None
        self.live = LiveCall(self.record, Silence(), [], self.journal, True)
        window.run_call(self.live, Request(account))
        qtbot.waitUntil(lambda: bool(window.call_page and window.call_page.call.state.question))
        self.page, self.board = window.call_page, window.call_page.board
        self.state = self.page.call.state

    def play(self, *events):
        self.record.add(events)
        self.settle()

    def settle(self):
        """Events, then layouts, then the timers that wait for layouts."""
        for _ in range(5):
            QCoreApplication.processEvents()

    def lines(self):
        rows = self.board.transcript.rows
        return [rows.index(place).data() for place in range(rows.rowCount())]


@pytest.fixture
def launch(qtbot, qapp, monkeypatch):
    """Opens a window. Unless `warm`, it loads no model before Start."""
    windows = []

    def launch(overrides=None, replay=None, warm=False, brief=None):
        if not warm:
            monkeypatch.setattr(Launcher, "warm", lambda self: None)
        windows.append(window := open_window(qapp, overrides, replay, brief))
        window.activateWindow()
        qtbot.waitUntil(lambda: window.isActiveWindow())
        qtbot.waitUntil(lambda: window.start_page.templates.picker.count() > 0)
        return window

    yield launch
    for window in windows:
        if window.call_page:
            window.call_page.call.end()
            qtbot.waitUntil(lambda call=window.call_page.call: call.finished)
        window.close()
        window.shut_down()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def reviews(monkeypatch):
    """The path and turn of each review that is opened."""
    opened, open_review = [], ReviewPage.open

    def note(page, path, turn=None):
        opened.append((path, turn))
        open_review(page, path, turn)

    monkeypatch.setattr(ReviewPage, "open", note)
    return opened


@pytest.fixture
def begin_call(qtbot, launch):
    return lambda **fields: ScriptedCall(qtbot, launch(), **fields)


@pytest.fixture
def call(begin_call):
    return begin_call()
