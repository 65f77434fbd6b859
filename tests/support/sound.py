"""A private PulseAudio server with virtual devices, and sound to play into it."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import soundfile

from copilot import bundled

SCRIPT = Path(__file__).parents[1] / "tools" / "virtual-audio.sh"
SAMPLE_TURNS = [
    json.loads(line) for line in bundled.DEMO_CALL.with_suffix(".jsonl").read_text().splitlines()
]


def sample_audio(turns):
    """The sample call up to the end of its first `turns` turns, and a second of quiet."""
    audio, rate = soundfile.read(bundled.DEMO_CALL, dtype="float32")
    spoken = audio[: int((SAMPLE_TURNS[turns - 1]["end"] + 0.1) * rate)]
    return np.pad(spoken, ((0, rate), (0, 0)))


def tone(hertz, seconds):
    return (0.3 * np.sin(2 * np.pi * hertz * np.arange(int(seconds * 16_000)) / 16_000)).astype("f")


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class SoundServer:
    """Sinks `speakers` (the call's output) and `mic_feed` (heard on source `microphone`)."""

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="va"))
        self._players = []
        self.environment = {
            "PULSE_SERVER": f"unix:{self._folder}/native",
            "PULSE_COOKIE": f"{self._folder}/cookie",
        }
        self.start()
        self._modules = self.pactl("list", "short", "modules")
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        subprocess.run(["bash", SCRIPT, "start", self._folder], check=True, capture_output=True)

    def stop(self):
        for player in self._players:
            player.kill()
            player.wait()
        subprocess.run(["bash", SCRIPT, "stop", self._folder], check=True)

    def reset(self):
        self.start()
        playing = any(player.poll() is None for player in self._players)
        if playing or self.pactl("list", "short", "modules") != self._modules:
            self.stop()
            self.start()

    def pactl(self, *words):
        done = subprocess.run(
            ["pactl", *words], env=os.environ | self.environment, check=True, capture_output=True
        )
        return done.stdout.decode().strip()

    def unplug(self, name):
        modules = self.pactl("list", "short", "modules").splitlines()
        self.pactl("unload-module", next(m for m in modules if f"_name={name} " in m).split()[0])

    def play(self, sink, samples):
        """Starts playing 16 kHz mono samples, and returns the player's process."""
        path = self._folder / f"{len(self._players)}.wav"
        soundfile.write(path, samples, 16_000)
        command = ["paplay", "--latency-msec=60", "-d", sink, path]
        self._players.append(subprocess.Popen(command, env=os.environ | self.environment))
        return self._players[-1]

    def play_call(self, audio):
        return self.play("mic_feed", audio[:, 0]), self.play("speakers", audio[:, 1])
