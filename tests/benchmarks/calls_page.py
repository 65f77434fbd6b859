"""How soon the Calls page draws: `python -m tests.benchmarks.calls_page DATA_FOLDER`.

`tests.benchmarks.library` makes a folder of 2,000 calls. Each time runs from the click or the key
to the end of the repaint. The first visit includes importing and building the page.
"""

import os
import statistics
import sys
import time

from PySide6.QtWidgets import QApplication

from copilot.ui.app import open_window
from copilot.ui.launcher import Launcher


def idle(app, seconds):
    """QTest.qWait would keep the interpreter's lock from the workers."""
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        app.processEvents()
        time.sleep(0.01)


def timed(app, act, view, is_ready):
    began = time.perf_counter()
    act()
    while not (view().isVisible() and is_ready()):
        app.processEvents()
        time.sleep(0.001)
    view().repaint()
    app.processEvents()
    spent_ms = 1000 * (time.perf_counter() - began)
    idle(app, 1)
    return spent_ms


def measure(app, window):
    def page():
        return window.findChild(sys.modules["copilot.ui.calls.page"].CallsPage)

    def visit():
        return timed(
            app, lambda: window.visit("Calls"), lambda: page().listing, lambda: rows().calls
        )

    def rows():
        return page().listing.table.rows

    def revisit():
        window.visit("Call")
        idle(app, 1)
        rows().fill([])
        return visit()

    def search(word):
        hits = page().hits
        hits.rows.fill([])
        return timed(app, lambda: page().search.setText(word), lambda: hits, lambda: hits.rows.hits)

    print(f"first visit {visit():.0f} ms, {len(rows().calls)} calls")
    print(f"later visits {statistics.median(revisit() for _ in range(5)):.0f} ms")
    print(f"search {statistics.median(map(search, ['the', 'we', 'you', 'and', 'what'])):.0f} ms")
    trends = timed(app, lambda: page().tabs.setCurrentIndex(1), lambda: page().charts, lambda: True)
    print(f"trends {trends:.0f} ms")


def main():
    os.environ["DISCOVERY_COPILOT_HOME"] = sys.argv[1]
    os.environ["PULSE_SERVER"] = "unix:/nonexistent"
    Launcher.warm = lambda self: None
    app = QApplication([])
    window = open_window(app, {"retention_days": 0})
    window.resize(1400, 900)
    idle(app, 4)
    measure(app, window)
    window.close()
    window.shut_down()


if __name__ == "__main__":
    main()
