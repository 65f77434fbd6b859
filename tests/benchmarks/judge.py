"""CPU time of the local judge's pass for one turn, on small and large templates and calls.

python -m tests.benchmarks.judge FOLDER_OF_TRANSCRIPTS
"""

import sys
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from copilot.archive.transcripts import read_transcript
from copilot.call.template import Stage
from copilot.judges.local import LocalJudge
from copilot.judges.reader import Reader
from copilot.live.judging import Judging
from copilot.live.record import Record
from tests.support.calls import DISCOVERY, started


def with_items(count):
    items = islice(cycle(DISCOVERY.items.values()), count)
    items = [
        replace(i, id=f"{i.id}{n}", title=f"{i.title} {n}", follows=()) for n, i in enumerate(items)
    ]
    return replace(DISCOVERY, stages=(Stage("all", "All", tuple(items)),))


def pass_times_ms(reader, template, turns):
    record = Record(started(template))
    judging, times = Judging(record, LocalJudge(reader, template)), []
    for index, turn in enumerate(turns):
        record.add([replace(turn, index=index, start=8.0 * index, end=8.0 * index + 7)])
        began = time.thread_time()
        judging.turn_closed()
        times.append(1000 * (time.thread_time() - began))
    return times


def main():
    calls, reader = (
        [read_transcript(p) for p in sorted(Path(sys.argv[1]).glob("*.jsonl"))],
        Reader(),
    )
    long = list(islice(cycle(turn for call in calls for turn in call), 1000))
    for name, times in {
        "20 items": [t for call in calls for t in pass_times_ms(reader, with_items(20), call)],
        "100 items": [
            t for call in calls[:3] for t in pass_times_ms(reader, with_items(100), call)
        ],
        "20 items, turns 900-1000": pass_times_ms(reader, with_items(20), long)[900:],
    }.items():
        print(f"{name}: median {np.median(times):.0f} ms, p95 {np.percentile(times, 95):.0f} ms")


if __name__ == "__main__":
    main()
