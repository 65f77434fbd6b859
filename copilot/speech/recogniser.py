"""What every speech engine offers."""

from dataclasses import dataclass
from typing import Protocol

from copilot.audio.block import Block
from copilot.call.template import Side


@dataclass(frozen=True)
class Word:
    text: str
    """With its capitals and punctuation."""
    start: float
    end: float
    voice: int | None = None
    """Which of several people on this channel said it, from 0, where the engine can tell."""


@dataclass(frozen=True)
class Fragment:
    """Words on one channel, in call time. It may have none, and only carry its flags."""

    side: Side
    words: tuple[Word, ...]
    final: bool
    """False for a guess at what follows the final words; the next fragment replaces it."""
    ends_turn: bool = False
    """The speaker stopped after these words."""


class Recogniser(Protocol):
    """Used from one thread. A method raises CopilotError when the engine can go no further."""

    name: str

    def feed(self, block: Block, *, guess: bool) -> list[Fragment]:
        """Take more sound; return what is newly recognised. `guess` asks for partial text too."""

    def poll(self) -> list[Fragment]:
        """Called a few times a second while no sound comes, as in a pause."""

    def flush(self) -> list[Fragment]:
        """Finish all sound fed so far, and wait for its words. More may be fed afterwards."""

    def settled(self, side: Side) -> float:
        """The call time before which this side will get no more final words."""

    def close(self) -> None: ...
