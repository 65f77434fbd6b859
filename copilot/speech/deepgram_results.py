"""From Deepgram's messages to fragments. Times are socket time: the seconds of audio sent."""

from bisect import bisect_right
from collections import deque
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from copilot.call.template import Side
from copilot.speech.recogniser import Fragment, Word

_TURN_GAP_S = 1.5
"""This long with no words ends a turn, should neither of the service's own signals come."""
_ONSET_S = 0.3
"""A word may be timed this much before its first sound."""
_ROUNDING_S = 0.01


class _Message(BaseModel):
    model_config = ConfigDict(from_attributes=True, allow_inf_nan=False)


class _Word(_Message):
    word: str
    start: float
    end: float
    punctuated_word: str | None = None
    speaker: int | None = None


class _Alternative(_Message):
    words: list[_Word] | None = None


class _Alternatives(_Message):
    alternatives: list[_Alternative] = Field(min_length=1)


class Results(_Message):
    type: Literal["Results"]
    channel_index: tuple[Literal[0, 1], int]
    start: float
    duration: float
    channel: _Alternatives
    is_final: bool | None = None
    speech_final: bool | None = None
    from_finalize: bool | None = None


class UtteranceEnd(_Message):
    type: Literal["UtteranceEnd"]
    channel: tuple[Literal[0, 1], int]
    last_word_end: float


_USEFUL: TypeAdapter[Results | UtteranceEnd] = TypeAdapter(Results | UtteranceEnd)


def read_message(message: object) -> Results | UtteranceEnd | None:
    """The SDK validates nothing. None for a message that is malformed, or of no use here."""
    try:
        return _USEFUL.validate_python(message)
    except ValidationError:
        return None


class Timeline:
    """Socket time to call time. A pause moves the call's clock and not the socket's."""

    def __init__(self) -> None:
        self._starts: list[float] = []
        self._offsets: list[float] = []

    def add(self, socket_s: float, call_s: float) -> None:
        """Note where a block starts on both clocks."""
        offset = call_s - socket_s
        if not self._offsets or abs(offset - self._offsets[-1]) > _ROUNDING_S:
            self._starts.append(socket_s)
            self._offsets.append(offset)

    def call_time(self, socket_s: float) -> float:
        run = self._run_at(socket_s)
        return max(socket_s, self._starts[run]) + self._offsets[run]

    def place(self, word: Word) -> Word:
        """A word that straddles a gap stays on the side that holds most of it."""
        run = self._run_at((word.start + word.end) / 2)
        start = max(word.start, self._starts[run])
        end = max(start, min([word.end, *self._starts[run + 1 : run + 2]]))
        return replace(word, start=start + self._offsets[run], end=end + self._offsets[run])

    def _run_at(self, socket_s: float) -> int:
        return max(bisect_right(self._starts, socket_s) - 1, 0)


class Channel:
    """One side's results. The service promises no order between the two."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.final_until = 0.0
        self.guess: tuple[Word, ...] = ()
        self._last_word_end = 0.0
        self._in_turn = False
        self._sounds: deque[float] = deque()

    @property
    def owes_words(self) -> bool:
        return bool(self.guess or self._sounds)

    def note_sound(self, at: float) -> None:
        self._sounds.append(at)

    def settled(self, sent_s: float) -> float:
        """Finals for silence come seconds apart, but no words can come of it meanwhile."""
        return max(self.final_until, (self._sounds[0] if self._sounds else sent_s) - _ONSET_S)

    def take_results(self, results: Results) -> list[Fragment]:
        until = results.start + results.duration
        words = tuple(
            Word(
                word.punctuated_word or word.word,
                word.start,
                word.end,
                word.speaker if self.side == "them" else None,
            )
            for word in results.channel.alternatives[0].words or ()
            # Words that `finish` took from a guess may still come again as final ones.
            if (word.start + word.end) / 2 >= self._last_word_end
        )
        latest = words[-1].end if words else self._last_word_end
        stopped = until - latest >= _TURN_GAP_S
        if results.is_final or results.speech_final:
            ends_turn = bool(results.speech_final or results.from_finalize or stopped)
            return self._final(words, until, ends_turn)
        if stopped and not words:
            return self._final((), self.final_until, ends_turn=True)
        changed, self.guess = words != self.guess, words
        return [Fragment(self.side, words, final=False)] if changed else []

    def take_utterance_end(self, last_word_end: float) -> list[Fragment]:
        """It can be stale, or -1 for a turn that has ended already."""
        if self.guess or last_word_end < self._last_word_end - _ROUNDING_S:
            return []
        return self._final((), self.final_until, ends_turn=True)

    def finish(self, sent_s: float) -> list[Fragment]:
        """Nothing more is coming for the audio sent, so the last guess stands."""
        return self._final(self.guess, sent_s, ends_turn=True)

    def _final(self, words: tuple[Word, ...], until: float, ends_turn: bool) -> list[Fragment]:
        had_guess, self.guess = bool(self.guess), ()
        self.final_until = max(self.final_until, until)
        while self._sounds and self._sounds[0] < self.final_until:
            self._sounds.popleft()
        if words:
            self._last_word_end, self._in_turn = words[-1].end, True
        if ends_turn := ends_turn and self._in_turn:
            self._in_turn = False
        if words or ends_turn or had_guess:
            return [Fragment(self.side, words, final=True, ends_turn=ends_turn)]
        return []
