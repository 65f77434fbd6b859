"""Import time against length: `python -m tests.benchmarks.importing [TURNS...]`."""

import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from copilot.archive.importers import read_script
from copilot.archive.transcripts import read_transcript
from copilot.call.state import CallState
from copilot.live.models import Models
from copilot.services.settings import Settings
from copilot.workflows.importing import import_file
from tests.support.calls import DISCOVERY

CALLS = sorted((Path(__file__).parent / "calls").glob("*.jsonl"))


def write_call(path: Path, count: int) -> float:
    """Returns its length in hours. Each line is numbered, so that no cache has seen it."""
    turns = [turn for call in CALLS for turn in read_transcript(call)]
    cues, at = ["WEBVTT"], 0.0
    for number, turn in enumerate(islice(cycle(turns), count)):
        end = at + turn.end - turn.start
        times = " --> ".join(
            f"{t // 3600:02.0f}:{t // 60 % 60:02.0f}:{t % 60:06.3f}" for t in (at, end)
        )
        name = "You" if turn.speaker == "you" else "Bo"
        cues.append(f"{times}\n{name}: Point {number}. {turn.text}")
        at = end + 0.5
    path.write_text("\n\n".join(cues), "utf-8")
    return at / 3600


def main() -> None:
    copying, snapshot = [0.0], CallState.snapshot

    def timed_snapshot(state: CallState) -> CallState:
        began = time.thread_time()
        twin = snapshot(state)
        copying[0] += time.thread_time() - began
        return twin

    CallState.snapshot = timed_snapshot
    models = Models()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DISCOVERY_COPILOT_HOME"] = folder
        path = Path(folder) / "call.vtt"
        write_call(path, 10)
        import_file(path, Settings(), models, DISCOVERY)
        print("turns  hours  reading ms  import CPU s  snapshots s")
        for count in map(int, sys.argv[1:] or ["300", "3000"]):
            hours, copying[0], began = write_call(path, count), 0.0, time.process_time()
            read_script(path)
            read = time.process_time()
            import_file(path, Settings(), models, DISCOVERY)
            reading_ms, took = 1000 * (read - began), time.process_time() - read
            print(f"{count:5} {hours:6.1f} {reading_ms:11.0f} {took:13.1f} {copying[0]:12.2f}")


if __name__ == "__main__":
    main()
