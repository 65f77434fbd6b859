"""What every agent is given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from threading import Lock

from copilot.call.events import Turn
from copilot.call.state import CallState
from copilot.judges.passages import passages
from copilot.judges.reader import Reader, Scan
from copilot.review.artifact import Draft, Failure


@dataclass
class Context:
    state: CallState
    began: datetime
    """With the user's time zone, in which spoken times are read."""
    reader: Reader
    corrected_facts: dict[str, float | str | None] = field(default_factory=dict)
    setbacks: list[Failure] = field(default_factory=list)
    """Trouble that an agent worked around, and that the user should still hear of."""
    _scans: dict[int, list[Scan]] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def turns(self, span: range) -> Iterator[Turn]:
        """Those in `span`, without listening noises."""
        transcript = self.state.transcript
        return (transcript.turns[i] for i in span if i not in transcript.backchannels)

    def scans(self, turn: Turn) -> list[Scan]:
        """The local scanner's fixed labels for a turn. About 6 ms, and only once for all agents."""
        with self._lock:
            if turn.index not in self._scans:
                found = passages(self.state.transcript, turn)
                self._scans[turn.index] = [self.reader.scan(passage, []) for passage in found]
            return self._scans[turn.index]


Agent = Callable[[Context, range], list[Draft]]
"""Reports on the turns in the range, and may read any others to understand them.

What is about the whole call, such as a summary, comes from the range that holds the last turn.
"""
