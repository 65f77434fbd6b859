"""Notes what each side promises, so that the next call can show what is still owed."""

import re
from collections.abc import Callable

from copilot.call.events import Promise
from copilot.call.quotes import find_quote
from copilot.errors import explained
from copilot.judges.passages import passages
from copilot.judges.reader import Reader
from copilot.live.record import Record
from copilot.live.repeater import Repeater

_MAY_PROMISE = re.compile(r"['’]ll\b|\b(will|let me|can|going to|gonna|shall)\b", re.IGNORECASE)
_PROMISES = 0.7


class Promising:
    def __init__(self, record: Record, reader: Callable[[], Reader]) -> None:
        self._record, self._reader = record, reader
        self._next_turn = 0
        self._repeater = Repeater("promises", self._listen)

    def work_in_background(self) -> None:
        self._repeater.work_in_background()

    def turn_closed(self) -> None:
        self._repeater.wake()

    def close(self) -> None:
        self._repeater.close()
        self._listen()

    def _listen(self) -> None:
        state = self._record.snapshot()
        first, self._next_turn = self._next_turn, len(state.turns)
        try:
            for turn in state.transcript.said_since(first):
                for passage in (
                    passages(state.transcript, turn) if _MAY_PROMISE.search(turn.text) else ()
                ):
                    scan = self._reader().scan(passage, [])
                    if scan.chance("+commit") >= _PROMISES:
                        if said := find_quote(
                            state.transcript, scan.quote("+commit").quote, [turn]
                        ):
                            self._record.add([Promise(said.turn, said.quote)])
        except Exception as error:
            self._record.report("promises", str(explained(error, "Noting promises")))
