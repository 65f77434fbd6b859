"""The product as a wheel, away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import soundfile

from tests.support.command import covered, events_of, run
from tests.support.sound import sample_audio


def test_the_wheel_carries_all_that_a_call_needs(tmp_path):
    root = Path(__file__).parents[1]
    subprocess.run(["uv", "build", "--quiet", "--wheel", "-o", tmp_path, root], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = "from copilot import bundled; print(bundled.DEMO_CALL)"
    demo = Path(run(command=[sys.executable, "-c", where], **away).stdout.strip())
    assert demo.is_relative_to(tmp_path) and demo.is_file()
    soundfile.write(tmp_path / "call.flac", sample_audio(2), 16_000)
    assert "role" in covered(events_of("replay", "call.flac", **away))
