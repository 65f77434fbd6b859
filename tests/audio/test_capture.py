import threading
from contextlib import contextmanager

import numpy as np
import pytest

from copilot.audio.block import RATE, THEM, YOU
from copilot.audio.capture import Capture
from copilot.audio.devices import list_devices
from copilot.audio.portaudio import PortAudio
from copilot.errors import CopilotError
from tests.support.sound import tone, until


class Heard:
    def __init__(self):
        self.blocks, self.faults = [], {}

    def pitch(self, channel):
        """Of the last quarter second, to 100 Hz; None in silence."""
        if len(self.blocks) < 6:
            return None
        samples = np.concatenate([block.samples[:, channel] for block in self.blocks[-6:]])
        if np.abs(samples).max() < 0.01:
            return None
        return round(np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples), -2)


@contextmanager
def capturing(*devices):
    capture, heard = Capture(*devices), Heard()

    def collect():
        for block in capture.blocks(heard.faults.__setitem__):
            heard.blocks.append(block)

    thread = threading.Thread(target=collect)
    thread.start()
    try:
        yield heard
    finally:
        capture.stop()
        thread.join()


def test_each_side_has_its_own_channel(sound_server):
    with capturing() as heard:
        sound_server.play("mic_feed", tone(400, 20))
        sound_server.play("speakers", tone(1000, 20))
        until(lambda: (heard.pitch(YOU), heard.pitch(THEM)) == (400, 1000))


def test_the_two_channels_are_aligned(sound_server):
    sound_server.pactl(
        "load-module", "module-remap-source", "source_name=twin", "master=speakers.monitor"
    )
    with capturing("pulse:twin") as heard:
        until(lambda: len(heard.blocks) > 25)
        sound_server.play("speakers", tone(1000, 20))
        until(lambda: heard.pitch(YOU) and heard.pitch(THEM))
    audio = np.concatenate([block.samples for block in heard.blocks])
    you, them = np.argmax(np.abs(audio) > 0.05, axis=0)
    assert abs(you - them) / RATE < 0.08


def test_the_call_channel_never_becomes_the_microphone(sound_server):
    with capturing("", "pulse:speakers.monitor") as heard:
        sound_server.play("mic_feed", tone(400, 30))
        until(lambda: heard.pitch(YOU) == 400 and "call audio" in heard.faults)
        sound_server.unplug("speakers")
        until(lambda: "not being heard" in heard.faults["call audio"])
        count = len(heard.blocks)
        until(lambda: len(heard.blocks) > count + 20)
        assert heard.pitch(YOU) == 400
    assert not any(np.abs(block.samples[:, THEM]).max() > 0.01 for block in heard.blocks)


def test_the_call_channel_follows_the_default_output(sound_server):
    with capturing() as heard:
        until(lambda: "call audio" in heard.faults)
        sound_server.pactl("load-module", "module-null-sink", "sink_name=headset", "norewinds=1")
        sound_server.pactl("set-default-sink", "headset")
        sound_server.play("headset", tone(700, 20))
        until(lambda: heard.pitch(THEM) == 700)


def test_both_sides_come_back_after_the_sound_server_restarts(sound_server):
    with capturing() as heard:
        until(lambda: len(heard.faults) == 2)
        sound_server.stop()
        until(lambda: all(heard.faults.values()))
        sound_server.start()
        sound_server.play("mic_feed", tone(400, 20))
        sound_server.play("speakers", tone(1000, 20))
        until(lambda: (heard.pitch(YOU), heard.pitch(THEM)) == (400, 1000))
        assert not any(heard.faults.values())


def test_an_input_device_can_be_the_call_side(sound_server):
    sound_server.pactl(
        "load-module", "module-remap-source", "source_name=cable", "master=speakers.monitor"
    )
    with capturing("", "pulse:cable") as heard:
        sound_server.play("speakers", tone(1000, 20))
        until(lambda: heard.pitch(THEM) == 1000)


def test_sounddevice_records_at_the_devices_own_rate(sound_server):
    assert "portaudio:pulse" in [device.id for device in PortAudio().devices()]
    with capturing("portaudio:pulse") as heard:
        sound_server.play("mic_feed", tone(400, 20))
        until(lambda: heard.pitch(YOU) == 400)


@pytest.mark.parametrize(
    ("devices", "cause"),
    [
        (("", "pulse:microphone"), "is your microphone"),
        (("", "pulse:nothing"), "“nothing” is not there"),
        (("", "portaudio:pulse"), "is not there"),
        (("pulse:speakers.monitor", ""), "is an output"),
    ],
)
def test_a_wrong_device_is_refused_with_its_cause(sound_server, devices, cause):
    with pytest.raises(CopilotError, match=cause):
        Capture(*devices)


def test_the_list_marks_each_sides_default(sound_server):
    defaults = [(device.name, device.plays) for device in list_devices() if device.default]
    assert sorted(defaults) == [("Microphone", False), ("Speakers", True)]
