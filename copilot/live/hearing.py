"""The two ways in which turns reach a call: from sound, or from a written transcript."""

import queue
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Protocol

from copilot.audio.block import THEM, Block
from copilot.audio.echo import Canceller
from copilot.audio.levels import Levels
from copilot.audio.source import Source
from copilot.call.events import Partial, Turn
from copilot.call.template import SIDES
from copilot.live.record import Record
from copilot.speech.recogniser import Recogniser
from copilot.speech.turns import TurnAssembler

Heard = Turn | Partial | None
"""None only says that time has passed."""

_POLL_S = 0.25
_GUESS_WITHIN_S = 0.15
"""Partial text is shed whenever recognition is further behind the sound than this."""


class Switches:
    """What the user has turned off."""

    paused = False
    muted = False


class Hearing(Protocol):
    def turns(self, record: Record, switches: Switches, levels: Levels) -> Iterator[Heard]:
        """Until the input ends or `stop` is called. Keeps `record.now` moving."""

    def stop(self) -> None: ...


class SoundHearing:
    def __init__(self, source: Source, recogniser: Recogniser, live: bool, guess: bool) -> None:
        self.source, self._recogniser, self._live, self._guess = source, recogniser, live, guess

    def turns(self, record: Record, switches: Switches, levels: Levels) -> Iterator[Heard]:
        blocks = self._allowed(record, switches, levels)
        if record.snapshot().started.one_microphone:
            yield from map(_unattributed, self._turns(blocks, record))
        else:
            yield from self._turns(blocks, record)

    def _turns(self, blocks: Iterator[Block | str], record: Record) -> Iterator[Heard]:
        recogniser, assembler, canceller = self._recogniser, TurnAssembler(), Canceller()
        flowing = False
        try:
            for block in _buffered(blocks) if self._live else blocks:
                if isinstance(block, Block):
                    flowing = True
                    guess = self._guess and record.now - block.end < _GUESS_WITHIN_S
                    fragments = recogniser.feed(canceller.clean(block), guess=guess)
                elif flowing and block == "paused":
                    flowing = False
                    yield from assembler.finish(recogniser.flush(), canceller.speakers)
                    continue
                else:
                    fragments = recogniser.poll()
                settled = {side: recogniser.settled(side) for side in SIDES}
                yield from assembler.take(fragments, settled, canceller.speakers)
                yield None
        finally:
            self.source.stop()
            try:
                yield from assembler.finish(recogniser.flush(), canceller.speakers)
            finally:
                recogniser.close()

    def stop(self) -> None:
        self.source.stop()

    def _allowed(self, record: Record, switches: Switches, levels: Levels) -> Iterator[Block | str]:
        """The source's sound, less what is paused or muted at the moment that it is captured."""
        for block in self.source.blocks(record.report):
            record.now = block.end
            if switches.paused:
                levels.now = 0.0, 0.0
                yield "paused"
                continue
            if switches.muted:
                samples = block.samples.copy()
                samples[:, :THEM] = 0
                block = replace(block, samples=samples)
            levels.hear(block)
            yield block


def _unattributed(heard: Heard) -> Heard:
    if isinstance(heard, Turn):
        return replace(heard, speaker="them", name=None, voice="unattributed")
    return heard and replace(heard, speaker="them")


def _buffered(blocks: Iterable[Block | str]) -> Iterator[Block | str]:
    """Draws on `blocks` from a thread of its own, so that capture never waits for recognition."""
    waiting: queue.SimpleQueue[Block | str | Exception | None] = queue.SimpleQueue()

    def pump() -> None:
        try:
            for block in blocks:
                waiting.put(block)
        except Exception as error:
            waiting.put(error)
        waiting.put(None)

    threading.Thread(target=pump, name="capture", daemon=True).start()
    while True:
        try:
            block = waiting.get(timeout=_POLL_S)
        except queue.Empty:
            block = "waiting"
        if block is None:
            return
        if isinstance(block, Exception):
            raise block
        yield block


class WrittenHearing:
    def __init__(self, turns: list[Turn], live: bool) -> None:
        self._turns, self._live = turns, live
        self._stopped = threading.Event()

    def turns(self, record: Record, switches: Switches, levels: Levels) -> Iterator[Heard]:
        began, index = time.monotonic(), 0
        for turn in self._turns:
            while self._live and record.now < turn.end and not self._stopped.is_set():
                self._stopped.wait(min(turn.end - record.now, _POLL_S))
                record.now = time.monotonic() - began
                yield None
            if self._stopped.is_set():
                return
            record.now = max(record.now, turn.end)
            if not switches.paused and not (switches.muted and turn.speaker == "you"):
                yield replace(turn, index=index)
                index += 1

    def stop(self) -> None:
        self._stopped.set()
