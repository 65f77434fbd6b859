"""The slowest keystroke in a 100-item template: `python -m tests.benchmarks.editor`.

Each time runs from the key to the end of the preview's update and the repaint.
"""

import os
import statistics
import tempfile
import time
from dataclasses import replace
from itertools import cycle, islice

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from copilot.call.template import Stage
from copilot.ui.app import open_window
from copilot.ui.launcher import Launcher
from tests.support.calls import DISCOVERY

SENTENCE = "and who else has a say in it before the end of the year"
KEY, HELD = Qt.Key, Qt.KeyboardModifier


def large():
    items = islice(cycle(DISCOVERY.items.values()), 100)
    items = [replace(item, id=f"item{at}", follows=()) for at, item in enumerate(items)]
    stages = [Stage(f"s{n}", f"Stage {n}", tuple(items[n * 10 :][:10])) for n in range(10)]
    return replace(DISCOVERY, stages=tuple(stages))


def measure(app, page):
    def settle():
        app.processEvents()
        while not page.editor.preview.settled:
            app.processEvents()
        app.processEvents()

    def timed(name, presses):
        settle()
        wall, cpu = [], []
        for press in presses:
            began = time.perf_counter(), time.thread_time()
            QTest.keyClick(app.focusWidget(), *press)
            settle()
            wall.append(1000 * (time.perf_counter() - began[0]))
            cpu.append(1000 * (time.thread_time() - began[1]))
            QTest.qWait(20)
        print(
            f"{name:14} median {statistics.median(wall):5.1f} ms, worst {max(wall):5.1f} ms"
            f" (UI thread's CPU: median {statistics.median(cpu):4.1f}, worst {max(cpu):4.1f})"
        )

    page.desk.add(large())
    for place, field in [((), "name"), ((5, 5), "title"), ((5, 5), "questions")]:
        page.desk.select(place)
        page.editor.focus(field)
        timed(field, [(letter,) for letter in SENTENCE])
    page.editor.outline.setFocus()
    timed("select", [(KEY.Key_Down,)] * 15)
    page.desk.select((5, 5))
    timed("move item", [(KEY.Key_Up, HELD.AltModifier)] * 15)
    page.desk.select((8,))
    timed("move stage", [(KEY.Key_Up, HELD.AltModifier)] * 5)
    timed("undo", [(KEY.Key_Z, HELD.ControlModifier)] * 20)
    timed("remove item", [(KEY.Key_Delete,)] * 5)
    timed("add item", [(KEY.Key_I, HELD.ControlModifier)] * 5)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["DISCOVERY_COPILOT_HOME"] = home
        os.environ["PULSE_SERVER"] = "unix:/nonexistent"
        Launcher.warm = lambda self: None
        app = QApplication([])
        window = open_window(app)
        window.resize(1400, 900)
        window.activateWindow()
        page = window.visit("Templates")
        while not page.desk.template:
            QTest.qWait(50)
        QTest.qWait(1000)
        measure(app, page)
        window.close()
        window.shut_down()


if __name__ == "__main__":
    main()
