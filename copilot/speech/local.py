"""Speech recognition on this computer: Silero finds speech, and Moonshine writes it down."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from copilot.audio.block import RATE, Block, Samples
from copilot.call.template import SIDES, Side
from copilot.speech.moonshine import Moonshine
from copilot.speech.recogniser import Fragment, Word
from copilot.speech.voice import FRAME, VoiceDetector

FRAME_S = FRAME / RATE
_STARTS, _HOLDS = 0.5, 0.35
# Lengths in frames of 32 ms.
_MARGIN = 6
"""Kept on each side of speech. A silence this long starts decoding, before the turn is over."""
_TURN_SILENCE = 15
_CUT_AT_PAUSE = 160
_CUT_AT_BREATH = 280
_CUT_ANYWHERE = 380
"""Decoding time grows faster than length, so the longer a stretch, the less of a gap ends it."""
_GUESS_EVERY = 48
_LEAST_VOICED = 2


class _Channel:
    def __init__(self, side: Side, model: Moonshine) -> None:
        self._side, self._model = side, model
        self._frames: list[Samples] = []
        self._chances: list[float] = []
        self.start = 0.0
        """The call time of the first frame that is kept."""
        self._speaking = self._turn_open = False
        self._silent = 0
        self._tokens: list[int] = []
        self._decoded = 0
        """How many frames `_tokens` came from."""

    def hear(self, frame: Samples, chance: float, at: float, guess: bool) -> Iterator[Fragment]:
        if not self._frames:
            self.start = at
        self._frames.append(frame)
        self._chances.append(chance)
        voiced = chance >= (_HOLDS if self._speaking else _STARTS)
        self._silent = 0 if voiced else self._silent + 1
        self._speaking |= voiced
        length = len(self._frames)
        if self._silent == _TURN_SILENCE:
            yield from self.finish()
        elif not self._speaking:
            self._drop(length - _MARGIN)
        elif self._silent == _MARGIN and length >= _CUT_AT_PAUSE:
            yield self._commit(length)
        elif self._silent == _MARGIN:
            self._decode(length)
            if guess:
                yield Fragment(self._side, self._words(length), final=False)
        elif voiced and length >= _CUT_AT_BREATH and self._chances[-2] < _HOLDS:
            yield self._commit(length - 2)
        elif voiced and length >= _CUT_ANYWHERE:
            power = [float(frame @ frame) for frame in self._frames[-60:]]
            yield self._commit(
                length - 60 + int(np.convolve(power, [1, 1, 1], "valid").argmin()) + 1
            )
        elif guess and voiced and length - self._decoded >= _GUESS_EVERY:
            self._decode(length)
            yield Fragment(self._side, self._words(length)[:-1], final=False)

    def finish(self) -> Iterator[Fragment]:
        if self._speaking:
            yield self._commit(len(self._frames) - max(self._silent - _MARGIN, 0))
        if self._turn_open:
            self._turn_open = False
            yield Fragment(self._side, (), final=True, ends_turn=True)

    def forget(self) -> None:
        self._drop(len(self._frames))

    def _commit(self, length: int) -> Fragment:
        self._decode(length)
        fragment = Fragment(self._side, self._words(length), final=True)
        self._drop(length)
        self._tokens, self._decoded, self._turn_open = [], 0, True
        self._speaking = any(chance >= _HOLDS for chance in self._chances)
        return fragment

    def _decode(self, length: int) -> None:
        if length != self._decoded and len(self._voiced(length)) >= _LEAST_VOICED:
            self._tokens = self._model.tokens(np.concatenate(self._frames[:length]), self._tokens)
        self._decoded = length

    def _voiced(self, length: int) -> list[int]:
        return [i for i, chance in enumerate(self._chances[:length]) if chance >= _HOLDS]

    def _words(self, length: int) -> tuple[Word, ...]:
        """Moonshine gives no times, so the words share the voiced frames by their letters."""
        texts, voiced = self._model.text(self._tokens).split(), self._voiced(length)
        if not voiced or not any(letter.isalnum() for text in texts for letter in text):
            return ()
        edges = [0, *accumulate(len(text) + 1 for text in texts)]
        frames = [voiced[edge * (len(voiced) - 1) // edges[-1]] for edge in edges]
        times = [self.start + FRAME_S * frame for frame in frames]
        return tuple(Word(text, times[i], times[i + 1]) for i, text in enumerate(texts))

    def _drop(self, count: int) -> None:
        if count > 0:
            del self._frames[:count], self._chances[:count]
            self.start += count * FRAME_S


class LocalRecogniser:
    name = "local"

    def __init__(self, model: Moonshine) -> None:
        self._detector = VoiceDetector()
        self._channels = {side: _Channel(side, model) for side in SIDES}
        self._waiting = np.zeros((0, 2), np.float32)

    def feed(self, block: Block, *, guess: bool) -> list[Fragment]:
        self._waiting = np.concatenate([self._waiting, block.samples])
        fragments: list[Fragment] = []
        while len(self._waiting) >= FRAME:
            at = block.end - len(self._waiting) / RATE
            frame, self._waiting = self._waiting[:FRAME], self._waiting[FRAME:]
            chances = self._detector.chances(frame)
            for index, channel in enumerate(self._channels.values()):
                fragments += channel.hear(frame[:, index], chances[index], at, guess)
        return fragments

    def poll(self) -> list[Fragment]:
        return []

    def flush(self) -> list[Fragment]:
        fragments = [each for channel in self._channels.values() for each in channel.finish()]
        self._waiting = self._waiting[:0]
        for channel in self._channels.values():
            channel.forget()
        return fragments

    def settled(self, side: Side) -> float:
        return self._channels[side].start

    def close(self) -> None:
        """Nothing is held open."""
