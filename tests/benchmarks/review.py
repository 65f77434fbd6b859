"""Opening and scrubbing a 2-hour call: `python -m tests.benchmarks.review`.

Each time runs from the request to the end of the repaint.
"""

import os
import statistics
import tempfile
import time
from dataclasses import replace
from itertools import cycle

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from copilot.archive.journal import write_journal
from copilot.call import events as ev
from copilot.services import folders
from copilot.ui.app import open_window
from copilot.ui.launcher import Launcher
from tests.support.calls import DISCOVERY, started

TURNS, TURN_S = 1200, 6.0
WORDS = "so we close the books by hand every month and it takes the three of us a week"


def two_hours(name):
    yield replace(started(account="Acme"), id=name)
    items = cycle(list(DISCOVERY.items)[:12])
    for n in range(TURNS):
        side = "them" if n % 3 else "you"
        yield ev.Turn(n, side, n * TURN_S, n * TURN_S + 5.5, f"{WORDS} {name} {n}")
        if n % 3 == 1:
            yield ev.Status(True, "Ask what that costs them.", f"Heard {n} turns.", n)
            yield ev.Question(next(items), "What does that cost you?", n)
        if n % 100 == 1:
            yield ev.Tick(list(DISCOVERY.items)[n // 100], "covered", n, WORDS[:30], n)
        if n % 40 == 1:
            yield ev.Chapter(n // 40, f"Topic {n // 40}", n)
            yield ev.Note(n * TURN_S, "Follow this up")
            about = WORDS[:30], "Ask who else it affects.", "A pain.", "turn 1", "pain"
            yield ev.Guidance(n // 40, "discovery_question", "low", n, *about, None, n, n * TURN_S)
    yield ev.Ended(TURNS * TURN_S)


def timed(app, window, act, ready=lambda: True):
    began = time.perf_counter(), time.process_time()
    act()
    while not ready():
        app.processEvents()
        time.sleep(0.001)
    app.processEvents()
    app.processEvents()
    window.repaint()
    return 1000 * (time.perf_counter() - began[0]), 1000 * (time.process_time() - began[1])


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["DISCOVERY_COPILOT_HOME"] = home
        os.environ["PULSE_SERVER"] = "unix:/nonexistent"
        Launcher.warm = lambda self: None
        paths = [folders.calls() / f"call-{n}.jsonl" for n in range(2)]
        for path in paths:
            write_journal(path, two_hours(path.stem))
        app = QApplication([])
        window = open_window(app)
        window.resize(1400, 900)
        ready_at = time.monotonic() + 3
        timed(app, window, lambda: None, lambda: time.monotonic() > ready_at)

        def opening(path):
            return timed(
                app, window, lambda: window.review(path), lambda: window.review_page.call.state
            )

        first, later = opening(paths[1]), [opening(path) for path in paths * 5]
        timeline = window.review_page.timeline
        scrubs = [
            timed(app, window, lambda: QTest.keyClick(timeline, Qt.Key.Key_PageUp))
            for _ in range(30)
        ]
        for name, times in (("first opening", [first]), ("later ones", later), ("scrub", scrubs)):
            wall, cpu = zip(*times, strict=True)
            print(
                f"{name:14} median {statistics.median(wall):4.0f} ms, worst {max(wall):4.0f} ms"
                f" (CPU: median {statistics.median(cpu):.0f})"
            )
        window.close()
        window.shut_down()


if __name__ == "__main__":
    main()
