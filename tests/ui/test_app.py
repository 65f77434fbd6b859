import signal
import subprocess
import sys

import pytest

from copilot import bundled

_ANNOUNCING = """
import sys
from pathlib import Path
from copilot.ui import app
from copilot.ui.window import Window

def announce(name, say):
    method = getattr(Window, name)
    setattr(Window, name, lambda *args: (print(say(), flush=True), method(*args))[1])

heavy = "numpy", "onnxruntime", "copilot.live", "copilot.audio"
announce("_begin", lambda: [name for name in heavy if name in sys.modules])
announce("_show_call", lambda: "running")
opened = app.open_window

def open_window(*args):
    window = opened(*args)
    window.launcher.failed.connect(lambda problem: (print(problem), window.close()))
    return window

app.open_window = open_window
app.run({}, Path(sys.argv[1]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_it_paints_before_the_engine_loads_and_a_signal_quits_it_cleanly(number):
    command = [sys.executable, "-c", _ANNOUNCING, bundled.DEMO_CALL.with_suffix(".jsonl")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert [process.stdout.readline() for _ in range(2)] == ["[]\n", "running\n"]
            process.send_signal(number)
            assert process.wait(20) == 0
        finally:
            process.kill()
