"""Plays a chime, listens to a sentence, and says how each side is heard.

The sound stays in memory and on this computer, whichever engines are chosen.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice

import numpy as np

from copilot.audio.block import BLOCK, RATE, THEM, YOU, Block, Samples
from copilot.audio.capture import Capture
from copilot.audio.devices import choose
from copilot.audio.playback import PLAYBACK_RATE, play
from copilot.errors import CopilotError
from copilot.services.models import cached_files
from copilot.services.settings import Settings
from copilot.speech.moonshine import MOONSHINE, Moonshine
from copilot.speech.voice import FRAME, VoiceDetector
from copilot.workflows import sound_check_advice as advice
from copilot.workflows.findings import Finding
from copilot.workflows.sound_check_signal import chime

LISTEN = "Playing a short chime. Stay quiet for a moment."
SPEAK = "Now say a sentence, such as “Thanks for making the time today.”"
WAIT = "Thank you. Checking what was heard…"

_SETTLE_S = 0.4
_ECHO_S = 0.6
_LEAST_SPEECH_S = 0.3
_SENTENCE_GAP_S = 0.8
_LONGEST_SENTENCE_S = 8.0
_MARGIN_S = 0.4


class SoundChecker:
    """Runs once."""

    def __init__(self, settings: Settings, patience_s: float = 8.0) -> None:
        """`patience_s` is how long it waits for the sentence to begin."""
        self._settings, self._patience_s = settings, patience_s
        self._cancelled = threading.Event()
        self._faults: dict[str, str] = {}

    def cancel(self) -> None:
        """Safe from any thread, and before `run`."""
        self._cancelled.set()

    def run(self, prompt: Callable[[str], object]) -> list[Finding]:
        """Blocks. `prompt` is told what the user should do now. Cancelled, it finds nothing."""
        settings = self._settings
        try:
            capture = Capture(settings.microphone, None)
            microphone = choose(YOU, settings.microphone)
        except CopilotError as error:
            return [Finding("You", "fail", str(error))]
        theirs, call_side = [advice.shared_microphone()], None
        if not settings.one_microphone:
            try:
                capture = Capture(settings.microphone, settings.call_audio)
                call_side = choose(THEM, settings.call_audio)
            except CopilotError as error:
                theirs = [Finding("Them", "fail", str(error))]

        detector, source = VoiceDetector(), capture.blocks(self._report)
        blocks = self._until_cancelled(source)
        try:
            played, unplayed = _joined([]), ""
            if call_side:
                prompt(LISTEN)
                output = call_side if call_side.plays else None
                played, unplayed = _during(lambda: play(chime(PLAYBACK_RATE), output), blocks)
            if not self._cancelled.is_set():
                prompt(SPEAK)
            sentence, spoke = _sentence(blocks, detector, self._patience_s)
        finally:
            capture.stop()
            for _ in source:
                pass
        if self._cancelled.is_set():
            return []

        prompt(WAIT)
        heard = advice.Heard(played, sentence, spoke, self._words(sentence) if spoke else "")
        yours = advice.your_side(heard, microphone.name, sys.platform)
        if fault := self._faults.get("microphone"):
            yours = Finding("You", "fail", fault)
        if fault := self._faults.get("call audio") or unplayed:
            theirs = [Finding("Them", "fail", fault)]
        elif call_side:
            theirs = [advice.their_side(heard, call_side.name, call_side.plays, sys.platform)]
            if "fail" not in (yours.status, theirs[0].status):
                theirs.append(advice.loudspeakers(heard))
        return [yours, *theirs]

    def _report(self, part: str, text: str) -> None:
        self._faults[part] = text

    def _until_cancelled(self, blocks: Iterator[Block]) -> Iterator[Samples]:
        while not self._cancelled.is_set() and (block := next(blocks, None)):
            yield block.samples

    def _words(self, sentence: Samples) -> str:
        """Nothing, where that would take a download or another language's model."""
        settings = self._settings
        english = settings.speech == "local" or settings.language.startswith("en")
        if english and cached_files(MOONSHINE):
            with suppress(CopilotError):
                model = Moonshine()
                return model.text(model.tokens(np.ascontiguousarray(sentence[:, YOU])))
        return ""


def _during(sound: Callable[[], None], blocks: Iterator[Samples]) -> tuple[Samples, str]:
    """What is heard while `sound` plays and echoes, and why it could not be played."""
    heard = list(islice(blocks, round(_SETTLE_S * RATE / BLOCK)))
    if not heard:
        return _joined(heard), ""
    with ThreadPoolExecutor(1, "chime") as player:
        playing = player.submit(sound)
        for samples in blocks:
            heard.append(samples)
            if playing.done():
                break
        heard += islice(blocks, round(_ECHO_S * RATE / BLOCK))
    return _joined(heard), str(playing.exception() or "")


def _sentence(
    blocks: Iterator[Samples], detector: VoiceDetector, patience_s: float
) -> tuple[Samples, bool]:
    """The first sentence on the microphone and True, or all that was heard and False."""
    heard, looked = _joined([]), 0
    voiced: list[int] = []
    for samples in blocks:
        heard = _joined([heard, samples])
        while looked + FRAME <= len(heard):
            if detector.chances(heard[looked : looked + FRAME])[YOU] >= 0.5:
                voiced.append(looked)
            looked += FRAME
        if voiced and (
            looked - voiced[-1] > _SENTENCE_GAP_S * RATE
            or looked - voiced[0] > _LONGEST_SENTENCE_S * RATE
        ):
            if len(voiced) * FRAME >= _LEAST_SPEECH_S * RATE:
                return heard[max(voiced[0] - int(_MARGIN_S * RATE), 0) :], True
            voiced = []
        if not voiced and looked > patience_s * RATE:
            break
    return heard, False


def _joined(pieces: list[Samples]) -> Samples:
    return np.concatenate([np.zeros((0, 2), np.float32), *pieces])
