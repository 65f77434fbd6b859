"""A sound or video file as two channels at the app's rate."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import soxr

from copilot.audio.block import RATE, Samples
from copilot.errors import CopilotError

_CONTAINERS = ".m4a", ".mp4"
SUFFIXES = ".wav", ".flac", ".ogg", ".mp3", *_CONTAINERS
MOST_HOURS = 24


@dataclass(frozen=True)
class Header:
    channels: int
    seconds: float
    created: str = ""


def read_header(path: Path) -> Header:
    with _explained(path, "is not a recording that can be read"), path.open("rb") as file:
        if path.suffix.lower() in _CONTAINERS:
            with _track(path) as track:
                container = track.container
                created = container.metadata.get("creation_time", "")
                header = Header(track.channels, (container.duration or 0) / 1e6, created)
        else:
            info = soundfile.info(file)
            header = Header(info.channels, info.duration)
    if header.seconds > MOST_HOURS * 3600:
        raise CopilotError(f"{path} is over the limit of {MOST_HOURS} hours. Split it.")
    return header


def decode(path: Path) -> Generator[Samples, None, None]:
    """Anything but two channels is mixed down, and given on both."""
    resampler = None
    with _explained(path, "is damaged part of the way through"):
        read = _from_container if path.suffix.lower() in _CONTAINERS else _from_sound_file
        for rate, chunk in read(path):
            resampler = resampler or soxr.ResampleStream(rate, RATE, 2)
            if chunk.shape[1] != 2:
                chunk = chunk.mean(axis=1, keepdims=True).repeat(2, axis=1)
            yield resampler.resample_chunk(np.ascontiguousarray(np.nan_to_num(chunk)))
    if resampler:
        yield resampler.resample_chunk(np.zeros((0, 2), np.float32), last=True)


def _from_sound_file(path: Path) -> Iterator[tuple[int, Samples]]:
    with soundfile.SoundFile(path) as file:
        while len(chunk := file.read(file.samplerate, dtype="float32", always_2d=True)):
            yield file.samplerate, chunk


def _from_container(path: Path) -> Iterator[tuple[int, Samples]]:
    import av

    with _track(path) as track:
        floats = av.AudioResampler("flt", frame_size=track.rate)
        for frame in _then_none(track.container.decode(track)):
            for second in floats.resample(frame):
                samples = second.to_ndarray().astype(np.float32).reshape(second.samples, -1)
                yield second.rate, samples


def _then_none(frames: Iterator[Any]) -> Iterator[Any]:
    yield from frames
    yield None


@contextmanager
def _track(path: Path) -> Iterator[Any]:
    """The format is fixed, so that a playlist under this name cannot open anything else."""
    import av

    try:
        with path.open("rb") as file, av.open(file, "r", "mp4", metadata_errors="replace") as box:
            if not box.streams.audio:
                raise CopilotError(f"{path} has no sound track. Choose the recording with sound.")
            yield box.streams.audio[0]
    except av.FFmpegError as error:
        raise ValueError(error.strerror) from error


@contextmanager
def _explained(path: Path, fault: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CopilotError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except (soundfile.LibsndfileError, ValueError) as error:
        cause = str(getattr(error, "error_string", error)).rstrip(".")
        raise CopilotError(f"{path} {fault} ({cause}). Export it again.") from error
