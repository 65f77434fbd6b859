"""Real sound through the real echo canceller and the real local models."""

import numpy as np
import pytest
import soundfile
import soxr
from rapidfuzz.distance import Levenshtein

from copilot.audio.levels import Levels
from copilot.audio.recording import Recording
from copilot.call.events import Partial, Turn
from copilot.call.transcript import words
from copilot.live.hearing import SoundHearing, Switches
from copilot.live.record import Record
from copilot.speech.local import LocalRecogniser
from tests.support.calls import started
from tests.support.sound import SAMPLE_TURNS, sample_audio


@pytest.fixture
def hear(models, tmp_path):
    def hear(audio, rate=16_000, switches=None, guess=False):
        soundfile.write(tmp_path / "call.wav", audio, rate)
        source = Recording(tmp_path / "call.wav", realtime=False)
        hearing = SoundHearing(source, LocalRecogniser(models.speech()), live=False, guess=guess)
        record = Record(started())
        heard = hearing.turns(record, switches(record) if switches else Switches(), Levels())
        return [each for each in heard if isinstance(each, Turn) or (guess and each)]

    return hear


def error_rate(heard, side, turns):
    wanted = words(" ".join(t["text"] for t in SAMPLE_TURNS[:turns] if t["speaker"] == side))
    got = words(" ".join(t.text for t in heard if isinstance(t, Turn) and t.speaker == side))
    return Levenshtein.distance(wanted, got) / len(wanted)


def with_echo(audio, gain):
    tail = 0.1 * np.random.default_rng(1).standard_normal(3000) * np.logspace(0, -3, 3000)
    room = np.concatenate([np.zeros(1500), [1], tail])
    echo = np.convolve(audio[:, 1], gain * room / np.linalg.norm(room))[: len(audio)]
    return np.stack([audio[:, 0] + echo, audio[:, 1]], axis=1)


def test_a_recording_at_any_rate_becomes_timed_turns(hear):
    heard = hear(soxr.resample(sample_audio(3), 16_000, 44_100), 44_100)
    assert error_rate(heard, "you", 3) < 0.15 and error_rate(heard, "them", 3) < 0.15
    theirs = [turn for turn in heard if turn.speaker == "them"]
    assert theirs[0].start == pytest.approx(SAMPLE_TURNS[1]["start"], abs=0.2)
    assert theirs[-1].end == pytest.approx(SAMPLE_TURNS[1]["end"], abs=0.2)


def test_loud_speakers_put_none_of_their_words_on_your_side(hear):
    assert error_rate(hear(with_echo(sample_audio(7), 0.5)), "you", 7) < 0.12


def test_talking_over_them_on_speakers_survives(hear):
    audio = sample_audio(7)
    question = slice(*(int(SAMPLE_TURNS[6][edge] * 16_000) for edge in ("start", "end")))
    audio[question.start - 48_000 : question.stop - 48_000, 0] = audio[question, 0].copy()
    audio[question, 0] = 0
    yours = [turn.text for turn in hear(with_echo(audio, 0.25)) if turn.speaker == "you"]
    assert "software behind that" in yours[-1]


def test_partial_text_comes_before_the_turn(hear):
    heard = hear(sample_audio(1), guess=True)
    assert isinstance(heard[0], Partial) and error_rate(heard, "you", 1) < 0.15


def test_noise_makes_no_words(hear):
    assert hear(0.02 * np.random.default_rng(0).standard_normal((160_000, 2))) == []


def test_nothing_said_in_a_pause_is_heard_and_the_clock_runs_on(hear):
    def switches(record):
        class PausedForTheirAnswer(Switches):
            paused = property(
                lambda _: SAMPLE_TURNS[0]["end"] + 0.2 < record.now < SAMPLE_TURNS[1]["end"] + 0.1
            )

        return PausedForTheirAnswer()

    heard = hear(sample_audio(3), switches=switches)
    assert {turn.speaker for turn in heard} == {"you"}
    assert heard[-1].start == pytest.approx(SAMPLE_TURNS[2]["start"], abs=0.3)


def test_mute_silences_your_side_alone(hear):
    muted = Switches()
    muted.muted = True
    assert {turn.speaker for turn in hear(sample_audio(3), switches=lambda _: muted)} == {"them"}
