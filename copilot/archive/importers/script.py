"""What a transcript file says, before anyone is put on a side."""

import hashlib
import json
from dataclasses import dataclass
from datetime import datetime

from copilot.call.events import Event, Turn


class Unreadable(Exception):
    """The cause and the remedy. The caller adds the file's name."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f", line {line}: {cause}" if line else f": {cause}")


@dataclass(frozen=True)
class Line:
    name: str | None
    text: str
    start: float | None = None
    end: float | None = None


@dataclass(frozen=True)
class Script:
    turns: list[Turn]
    """Unless `has_sides`, all are filed under Them, with the names that the file gives."""
    started: datetime | None = None
    has_sides: bool = False
    estimated: bool = False
    """Some turns had no start time of their own."""
    journal: tuple[Event, ...] = ()
    """Every event, if the file is a saved call."""

    @property
    def speakers(self) -> list[str]:
        """In the order in which they first speak."""
        return list(dict.fromkeys(turn.name for turn in self.turns if turn.name))

    @property
    def digest(self) -> str:
        """The same for the same talk, however the file was saved."""
        said = sorted((float(t.start), t.name or t.speaker, t.text.split()) for t in self.turns)
        return hashlib.sha256(json.dumps(said).encode()).hexdigest()
