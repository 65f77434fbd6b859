"""What a live capture and a recording have in common."""

from collections.abc import Callable, Iterator
from typing import Protocol

from copilot.audio.block import Block

Report = Callable[[str, str], None]
"""Told a part's name and its trouble with the remedy; then, when it is over, no text."""


class Source(Protocol):
    def blocks(self, report: Report) -> Iterator[Block]:
        """Sound from the start of the call, with no gaps, until it ends or `stop` is called."""

    def stop(self) -> None:
        """Safe from any thread, and before `blocks`."""
