import av
import numpy as np
import pytest
import soundfile

from copilot.audio.block import RATE
from copilot.audio.decoding import decode, read_header
from copilot.audio.recording import channel_use
from copilot.errors import CopilotError

TONE = (0.3 * np.sin(np.arange(4 * RATE) * 0.2)).astype(np.float32)
FIRST = TONE * (np.arange(len(TONE)) < 2 * RATE)
SECOND = TONE - FIRST


def write_aac(path, channels):
    layout = "stereo" if len(channels) == 2 else "mono"
    with av.open(path, "w", "mp4") as file:
        track = file.add_stream("aac", RATE, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.array(channels), "fltp", layout)
        frame.rate = RATE
        file.mux([*track.encode(frame), *track.encode(None)])


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".m4a", ".mp4"])
@pytest.mark.parametrize(
    ("channels", "use"),
    [
        ([FIRST, SECOND], "two sides"),
        ([FIRST + SECOND / 2, SECOND], "two sides"),
        ([TONE], "mixed"),
        ([FIRST, FIRST], "mixed"),
        ([FIRST, np.roll(FIRST, 20) / 2], "mixed"),
        ([TONE, TONE * 0], "one silent"),
    ],
)
def test_only_channels_that_take_turns_are_two_sides(tmp_path, suffix, channels, use):
    path = tmp_path / f"call{suffix}"
    if suffix in (".m4a", ".mp4"):
        write_aac(path, channels)
    else:
        soundfile.write(path, np.transpose(channels), RATE)
    assert channel_use(path) == use
    sound = np.concatenate(list(decode(path)))
    assert len(sound) / RATE == pytest.approx(4, abs=0.2)
    assert sound[:RATE, 0].std() == pytest.approx(TONE.std(), rel=0.2)


def test_a_broken_or_overlong_recording_is_refused_from_its_header(tmp_path):
    (tmp_path / "junk.m4a").write_text("junk")
    soundfile.write(tmp_path / "long.wav", np.zeros(25 * 3600), 1)
    for name, cause in ("junk.m4a", "not a recording"), ("long.wav", "limit of 24 hours"):
        with pytest.raises(CopilotError, match=cause):
            read_header(tmp_path / name)
