"""Notes what each side promises, so that the next call can show what is still owed."""

import re
from collections.abc import Callable, Iterator

from copilot.call.events import Promise, Turn
from copilot.call.transcript import Transcript
from copilot.errors import explained
from copilot.judges.passages import passages
from copilot.judges.reader import Reader
from copilot.live.record import Record
from copilot.live.repeater import EveryTurn

_MAY_PROMISE = re.compile(r"['’]ll\b|\b(will|let me|can|going to|gonna|shall)\b", re.IGNORECASE)
_PROMISES = 0.7


class Promising(EveryTurn):
    def __init__(self, record: Record, reader: Callable[[], Reader]) -> None:
        self._record, self._reader = record, reader
        self._next_turn = 0
        super().__init__("promises", self._listen)

    def _listen(self) -> None:
        state = self._record.snapshot()
        first, self._next_turn = self._next_turn, len(state.turns)
        try:
            for turn in state.transcript.said_since(first):
                if _MAY_PROMISE.search(turn.text):
                    self._record.add(list(self._promises(state.transcript, turn)))
        except Exception as error:
            self._record.report("promises", str(explained(error, "Noting promises")))

    def _promises(self, transcript: Transcript, turn: Turn) -> Iterator[Promise]:
        for passage in passages(transcript, turn):
            scan = self._reader().scan(passage, [])
            if scan.chance("+commit") >= _PROMISES:
                said = scan.quote("+commit")
                if said.turn == turn.index:
                    yield Promise(said.turn, said.quote)
