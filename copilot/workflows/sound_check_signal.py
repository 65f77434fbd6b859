"""The sound check's chime, and what can be measured in what was heard."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from copilot.audio.block import RATE, Samples

_NOTES_HZ = 523.25, 659.26, 783.99, 1046.5, 1318.5
"""A rising C major chord, in the range that small loudspeakers can play."""
_NOTE_EVERY_S = 0.16
_CHIME_S = 1.3
_CHIME_PEAK = 0.3
_WINDOW, _HOP = 1280, 320
_NEIGHBOURS = 12
_STANDS_OUT = 12
"""In power, over both the neighbouring pitches and the same pitch a moment earlier."""
_FAINTEST = 1e-4
"""An amplitude; anything less is rounding."""
_LONGEST_LAG = RATE * 7 // 10
_ALIKE = 0.35
_FULL_SCALE = 0.97
_CLIPPED_SHARE = 0.002


def chime(rate: int) -> Samples:
    times = np.arange(int(_CHIME_S * rate)) / rate
    sound = np.zeros_like(times)
    for place, hertz in enumerate(_NOTES_HZ):
        age = np.maximum(times - place * _NOTE_EVERY_S, 0)
        sound += np.minimum(age / 0.008, 1) * np.exp(-5 * age) * np.sin(2 * np.pi * hertz * age)
    sound *= np.minimum((_CHIME_S - times) / 0.2, 1)
    return np.asarray(sound * _CHIME_PEAK / np.abs(sound).max(), np.float32)


def holds_chime(samples: Samples) -> bool:
    """Whether all of its notes but one begin in time. A room changes phases, but not that."""
    step, width = round(_NOTE_EVERY_S * RATE / _HOP), _WINDOW // _HOP
    padded = np.pad(samples, (0, int(_CHIME_S * RATE)))
    power = np.abs(np.fft.rfft(sliding_window_view(padded, _WINDOW)[::_HOP] * np.hanning(_WINDOW)))
    power **= 2
    starts = len(power) - width - step * len(_NOTES_HZ)
    notes = np.zeros(starts, int)
    for place, hertz in enumerate(_NOTES_HZ):
        pitch = round(hertz * _WINDOW / RATE)
        around = np.median(power[:, pitch - _NEIGHBOURS : pitch + _NEIGHBOURS + 1], axis=1)
        floor = np.maximum(around[width:], power[:-width, pitch])
        begins = power[width:, pitch] > _STANDS_OUT * floor + (_FAINTEST * _WINDOW / 4) ** 2
        # It must also be the highest of the nearby pitches, which a voice's harmonics seldom are.
        begins &= power[width:, pitch] >= 0.7 * power[width:, pitch - 3 : pitch + 4].max(axis=1)
        notes += begins[place * step :][:starts]
    return bool(notes.max() >= len(_NOTES_HZ) - 1)


def same_sound(one: Samples, other: Samples) -> bool:
    """Whether one is mostly a copy of the other, a little earlier or later."""
    size = len(one) + _LONGEST_LAG
    by_lag = np.abs(np.fft.irfft(np.fft.rfft(one, size) * np.fft.rfft(other, size).conj(), size))
    best = max(by_lag[:_LONGEST_LAG].max(), by_lag[-_LONGEST_LAG:].max())
    return bool(best > _ALIKE * np.linalg.norm(one) * np.linalg.norm(other) > 0)


def peak(samples: Samples) -> float:
    return float(np.abs(samples).max(initial=0))


def clips(samples: Samples) -> bool:
    return bool(np.count_nonzero(np.abs(samples) > _FULL_SCALE) > _CLIPPED_SHARE * len(samples))
