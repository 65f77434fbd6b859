"""Reviewing a half-hour loan call with all six agents: `python -m tests.benchmarks.agents`."""

import os
import statistics
import tempfile
import time
from itertools import cycle, islice

from assets.judge.corpus import FOLDER, Corpus, read_file
from copilot.live.models import Models
from copilot.services.settings import Settings
from copilot.workflows.reviewing import review_call
from tests.support.reviews import save_call

TURNS = 300
RUNS = 5


def main() -> None:
    corpus = Corpus()
    for path in sorted(FOLDER.glob("loan-*.txt")):
        read_file(path, corpus)
    said = [line for call in corpus.calls if call.whole for line in call.lines]
    lines = cycle(f"{line.speaker[0].upper()}: {line.text}" for line in said)
    (models := Models()).reader()
    seconds = []
    with tempfile.TemporaryDirectory() as os.environ["DISCOVERY_COPILOT_HOME"]:
        for run in range(RUNS):
            # Each run has other turns, so that no cache has seen them.
            path = save_call(*(call := list(islice(lines, TURNS))), id=f"call-{run}")
            began, used = time.perf_counter(), time.process_time()
            review = review_call(path, Settings(), models)
            seconds.append(time.perf_counter() - began)
            print(
                f"{sum(len(line.split()) - 1 for line in call)} words: {seconds[-1]:.2f} s"
                f" ({time.process_time() - used:.2f} s of CPU), {len(review.artifacts)} artifacts,"
                f" {len(review.failures)} failures"
            )
    print(f"Median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
