"""What every judge offers."""

from collections.abc import Callable
from typing import Protocol

from copilot.call.events import Usage
from copilot.call.proposal import Proposal
from copilot.call.state import CallState

Spent = Callable[[Usage], None]
"""Told of every paid request that got a reply, whether or not the reply could be used."""


class Judge(Protocol):
    name: str
    paid: bool
    """A paid judge is not run for listening noises alone."""

    def judge(self, state: CallState, first: int) -> Proposal:
        """Consider the turns from index `first` on. Raises CopilotError when the pass fails."""

    def close(self) -> None: ...
