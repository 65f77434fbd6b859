"""The recogniser that streams both sides to Deepgram Nova-3."""

import math
import queue
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from copilot.audio.block import RATE, Block
from copilot.call.template import SIDES, Side
from copilot.errors import CopilotError
from copilot.services.settings import Settings
from copilot.speech.deepgram_results import Channel, Results, Timeline, UtteranceEnd, read_message
from copilot.speech.deepgram_socket import RETRY_S, DeepgramSocket
from copilot.speech.recogniser import Fragment

_MOST_TERMS = 100
_MOST_TERM_TOKENS = 500
_BYTES_PER_TOKEN = 3
_SILENT_PEAK = 0.002
"""-54 dBFS: no speech is recognised below this."""
_USUAL_LAG_S = 3.0
"""Results come about once a second, so this much unanswered audio is no sign of trouble."""
_WAKE_S = 0.02


@dataclass(frozen=True)
class Patience:
    keep_alive_s: float = 3.0
    """The service hangs up after 10 idle seconds."""
    finalize_s: float = 2.0
    """A guess that has stood still for this long is stuck."""
    flush_s: float = 1.5
    """A Finalize may get no answer when little audio is waiting."""
    stall_s: float = 7.0
    """A dead link would otherwise go unnoticed for about 40 seconds."""
    ahead_s: float = 30.0
    """How far a file may be sent ahead of the service, which takes only 1.25 times real time."""


def key_terms(terms: Sequence[str]) -> list[str]:
    """As many of the first distinct terms as fit the service's limits."""
    kept: dict[str, str] = {}
    room = _MOST_TERM_TOKENS
    for part in ",".join(terms).split(","):
        term = " ".join(part.split())
        tokens = math.ceil(len(term.encode()) / _BYTES_PER_TOKEN) + 1
        if term and term.lower() not in kept and tokens <= room and len(kept) < _MOST_TERMS:
            kept[term.lower()] = term
            room -= tokens
    return list(kept.values())


class DeepgramRecogniser:
    """After a failure, `settled` still works, and counts only the words that were returned."""

    name = "deepgram"

    def __init__(
        self, settings: Settings, terms: Sequence[str], patience: Patience | None = None
    ) -> None:
        self._patience = patience or Patience()
        self._socket = DeepgramSocket(settings, key_terms(terms), self._patience.keep_alive_s)
        self._timeline = Timeline()
        self._channels = [Channel(side) for side in SIDES]
        self._fragments: list[Fragment] = []
        self._settled: dict[Side, float] = {}
        self._guessing = False
        self._sent_s = self._answered_s = self._finalized_s = 0.0
        self._opened_at = self._fed_at = self._answered_at = self._healthy_at = time.monotonic()
        self._guess_moved_at = [self._opened_at] * len(SIDES)

    def feed(self, block: Block, *, guess: bool) -> list[Fragment]:
        self._guessing = guess
        # The service closes on an empty frame.
        if len(block.samples):
            self._settled = self._settled or dict.fromkeys(SIDES, block.start)
            self._receive()
            self._send(block)
        while self._too_far_ahead():
            self._receive(_WAKE_S)
        return self._hand_over()

    def poll(self) -> list[Fragment]:
        self._receive()
        if time.monotonic() - self._fed_at > self._patience.finalize_s:
            self._finalize()
        return self._hand_over()

    def flush(self) -> list[Fragment]:
        self._receive()
        self._finalize()
        asked_at = time.monotonic()
        while any(channel.owes_words for channel in self._channels):
            quiet_s = time.monotonic() - max(asked_at, self._answered_at)
            if quiet_s > self._patience.flush_s and self._unanswered_s <= _USUAL_LAG_S:
                break
            self._receive(_WAKE_S)
        for channel in self._channels:
            self._fragments += channel.finish(self._sent_s)
        return self._hand_over()

    def settled(self, side: Side) -> float:
        return self._settled.get(side, 0.0)

    def close(self) -> None:
        self._socket.close()

    @property
    def _unanswered_s(self) -> float:
        return self._sent_s - self._answered_s

    def _too_far_ahead(self) -> bool:
        """Of both the service and the clock, which only a file can be."""
        ahead_of_clock_s = self._sent_s - (time.monotonic() - self._opened_at)
        return min(self._unanswered_s, ahead_of_clock_s) > self._patience.ahead_s

    def _send(self, block: Block) -> None:
        start = self._socket.send_audio(block.samples)
        self._timeline.add(start, block.start)
        self._sent_s = start + len(block.samples) / RATE
        self._fed_at = time.monotonic()
        for channel, peak in zip(self._channels, np.abs(block.samples).max(axis=0), strict=True):
            if peak > _SILENT_PEAK:
                channel.note_sound(start)

    def _finalize(self) -> None:
        if self._finalized_s < self._sent_s:
            self._finalized_s = self._sent_s
            self._socket.finalize()

    def _receive(self, wait_s: float = 0.0) -> None:
        if self._socket.failure:
            raise self._socket.failure
        try:
            while True:
                self._take(read_message(self._socket.messages.get(timeout=wait_s)))
                wait_s = 0.0
        except queue.Empty:
            self._watch_timers()

    def _take(self, message: Results | UtteranceEnd | None) -> None:
        if isinstance(message, UtteranceEnd):
            channel = self._channels[message.channel[0]]
            self._fragments += channel.take_utterance_end(message.last_word_end)
        elif message:
            index = message.channel_index[0]
            channel = self._channels[index]
            before = [word.text for word in channel.guess]
            self._fragments += channel.take_results(message)
            self._answered_s = max(self._answered_s, message.start + message.duration)
            self._answered_at = self._healthy_at = time.monotonic()
            if before != [word.text for word in channel.guess]:
                self._guess_moved_at[index] = self._answered_at

    def _watch_timers(self) -> None:
        now = time.monotonic()
        if self._unanswered_s <= _USUAL_LAG_S:
            self._healthy_at = now
        elif now - self._healthy_at > self._patience.stall_s:
            raise CopilotError(
                "Deepgram has stopped answering. Check the network.", retry_after_s=RETRY_S
            )
        for index, channel in enumerate(self._channels):
            if channel.guess and now - self._guess_moved_at[index] > self._patience.finalize_s:
                self._guess_moved_at[index] = now
                self._socket.finalize(index)

    def _hand_over(self) -> list[Fragment]:
        fragments, self._fragments = self._fragments, []
        if not self._sent_s:
            return []
        for channel in self._channels:
            self._settled[channel.side] = self._timeline.call_time(channel.settled(self._sent_s))
        return [
            replace(fragment, words=tuple(map(self._timeline.place, fragment.words)))
            for fragment in fragments
            if fragment.final or self._guessing
        ]
