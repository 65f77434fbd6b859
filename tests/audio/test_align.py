import random

import numpy as np
import pytest

from copilot.audio.align import Lane
from copilot.audio.block import BLOCK, RATE

CHUNK = 320


def run(arrivals):
    """Feeds (time, samples) pairs to a lane, and returns all that comes out."""
    lane, blocks = Lane(), []
    for now, samples in arrivals:
        lane.add(samples, now)
        while lane.ready:
            blocks.append(lane.take())
    return np.concatenate(blocks)


def chunks(count, loud_at):
    return [np.full(CHUNK, 0.5 if n == loud_at else 0.0, np.float32) for n in range(count)]


def onset_s(samples):
    return np.argmax(samples > 0.1) / RATE


def test_a_device_that_opens_late_is_placed_by_time():
    arrivals = [(0.096 + (n + 1) * 0.02, c) for n, c in enumerate(chunks(100, loud_at=50))]
    assert onset_s(run(arrivals)) == pytest.approx(1.096, abs=0.003)


@pytest.mark.parametrize("drift", [200e-6, -200e-6])
def test_a_drifting_clock_with_jitter_stays_in_time(drift):
    jitter, period = random.Random(0), 0.02 * (1 + drift)
    arrivals = [
        ((n + 1) * period + jitter.expovariate(200), chunk)
        for n, chunk in enumerate(chunks(30_000, loud_at=29_900))
    ]
    assert onset_s(run(arrivals)) == pytest.approx(29_900 * period, abs=0.005)


def test_a_stall_and_its_burst_lose_nothing_and_shift_nothing():
    times = [(n + 1) * 0.02 for n in range(600)]
    times = [7.0 + (t - 4) / 1000 if 4 < t < 7 else t for t in times]
    out = run(zip(times, chunks(600, loud_at=300), strict=True))
    assert onset_s(out) == pytest.approx(6.0, abs=0.01)
    assert (out > 0.1).sum() >= CHUNK - 1


def test_lost_sound_becomes_silence():
    arrivals = [((n + 1) * 0.02 + (n > 200), c) for n, c in enumerate(chunks(600, loud_at=500))]
    assert onset_s(run(arrivals)) == pytest.approx(11.0, abs=0.01)


def test_a_lane_with_nothing_gives_silence():
    assert Lane().take().tolist() == [0] * BLOCK
