import numpy as np
import pytest

from copilot.audio.block import RATE
from copilot.services.settings import Settings
from copilot.workflows import sound_check_advice as advice
from copilot.workflows.sound_check import LISTEN, SPEAK, SoundChecker
from copilot.workflows.sound_check_signal import chime, holds_chime, same_sound
from tests.support.sound import sample_audio

CALL = sample_audio(2)
SENTENCE = CALL[RATE * 9 // 10 : 3 * RATE, 0]
CHIME = np.pad(chime(RATE), RATE // 2)


def check(server, speak=True, **settings):
    prompts = []

    def prompted(text):
        prompts.append(text)
        if text == SPEAK and speak:
            server.play("mic_feed", SENTENCE)

    checker = SoundChecker(Settings(**settings), patience_s=8 if speak else 0.3)
    return {finding.check: finding for finding in checker.run(prompted)}, prompts


def loop(server, source, sink):
    arguments = f"source={source} sink={sink} latency_msec=80 adjust_time=0".split()
    server.pactl("load-module", "module-loopback", *arguments)
    index = server.pactl("list", "short", "sink-inputs").split()[0]
    server.pactl("set-sink-input-volume", index, "0.25")


def heard(you=SENTENCE, them=CHIME, spoke=True):
    return advice.Heard(
        np.stack([np.zeros_like(them), them], 1), np.stack([you, np.zeros_like(you)], 1), spoke
    )


def test_both_sides_and_the_loudspeakers_are_heard_and_nothing_is_written(
    sound_server, models, home
):
    models.speech()
    loop(sound_server, "speakers.monitor", "mic_feed")
    found, _ = check(sound_server)
    assert [finding.status for finding in found.values()] == ["ok"] * 3
    assert "making the time" in found["You"].text
    assert "Loudspeakers are in use" in found["Echo"].text
    assert not home.exists()


def test_a_call_side_that_carries_the_microphone_fails(sound_server):
    copy = "source_name=copy", "master=microphone"
    sound_server.pactl("load-module", "module-remap-source", *copy)
    found, _ = check(sound_server, microphone="pulse:microphone", call_audio="pulse:copy")
    assert found["Them"].status == "fail"
    assert "carries your microphone" in found["Them"].text


def test_one_microphone_mode_plays_nothing_and_needs_no_call_side(sound_server):
    found, prompts = check(sound_server, False, one_microphone=True, call_audio="pulse:gone")
    assert LISTEN not in prompts
    assert "pure silence" in found["You"].text
    assert "One-microphone" in found["Them"].text


def test_a_missing_call_side_does_not_hide_the_microphone(sound_server):
    found, _ = check(sound_server, False, call_audio="pulse:gone")
    assert "“gone” is not there" in found["Them"].text
    assert "Microphone" in found["You"].text


def test_a_cancelled_check_finds_nothing_and_lets_go_of_the_devices(sound_server):
    before = sound_server.pactl("list", "short", "source-outputs")
    checker = SoundChecker(Settings())
    assert checker.run(lambda text: checker.cancel()) == []
    assert sound_server.pactl("list", "short", "source-outputs") == before


def test_the_chime_is_known_through_a_noisy_room_and_speech_is_not_mistaken_for_it():
    random = np.random.default_rng(0)
    room = random.normal(size=RATE // 4) * np.exp(-np.arange(RATE // 4) / 800)
    echo = np.convolve(CHIME, room / np.linalg.norm(room))
    noise = random.normal(0, 0.003, len(echo))
    assert holds_chime(0.05 * echo + noise)
    assert not holds_chime(noise)
    assert not any(holds_chime(side) for side in CALL.T)
    assert not same_sound(SENTENCE, CALL[8 * RATE :, 1][: len(SENTENCE)])


@pytest.mark.parametrize(
    ("gain", "spoke", "status", "cause"),
    [
        (0.5, True, "ok", "heard you"),
        (0.01, True, "warn", "too quiet"),
        (30, True, "warn", "clips"),
        (0.001, False, "warn", "no speech"),
        (0, False, "fail", "pure silence"),
    ],
)
def test_a_microphones_level_is_named(gain, spoke, status, cause):
    found = advice.your_side(heard(np.clip(SENTENCE * gain, -1, 1), spoke=spoke), "Mic", "linux")
    assert (found.status, cause in found.text) == (status, True)


@pytest.mark.parametrize(
    ("system", "remedy"), [("linux", "pavucontrol"), ("darwin", "BlackHole"), ("win32", "VB-CABLE")]
)
def test_a_silent_call_side_gets_this_systems_remedy(system, remedy):
    found = advice.their_side(heard(them=CHIME * 0), "Out", True, system)
    assert (found.status, remedy in found.text) == ("fail", True)


def test_headphones_are_no_fault():
    assert "no echo" in advice.loudspeakers(heard()).text
