"""One of the window's pages, on its own."""

import threading

from PySide6.QtCore import QCoreApplication

from copilot.ui.preferences import Preferences


def shown(qtbot, kind):
    preferences = Preferences({})
    page = kind(preferences, None, None)
    page.preferences = preferences
    qtbot.addWidget(page)
    page.setMinimumSize(683, 660)
    page.show()
    settle(page)
    yield page
    page.shut_down()
    preferences.files.close()


def settle(page):
    """Waits for its file jobs, and for those that their answers start."""
    for _ in range(3):
        done = threading.Event()
        page.preferences.files.run(done.set, lambda _: None, print)
        assert done.wait(30)
        QCoreApplication.processEvents()
