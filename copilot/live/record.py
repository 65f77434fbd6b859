"""The one place where a running call's events are applied and passed on."""

import threading
from collections.abc import Callable, Iterable

from copilot.call import events as ev
from copilot.call.cards import Dealer, Sources
from copilot.call.rules import Rules
from copilot.call.state import CallState

Listener = Callable[[ev.Event | ev.Partial], None]
"""Called in order, from any of the call's threads. It must return quickly."""


class Record:
    def __init__(self, started: ev.Started, sources: Sources = lambda _: None) -> None:
        self._state = CallState(started)
        self._lock = threading.RLock()
        self.rules = Rules(self._state)
        self.dealer = Dealer(self._state, sources)
        self.listeners: list[Listener] = []
        self.now = 0.0
        """Seconds of the call so far."""

    def add(self, events: Iterable[ev.Event | ev.Partial]) -> None:
        """Apply each event before the next is drawn from `events`, as the rules need."""
        with self._lock:
            if not self._state.ended:
                self.amend(events)

    def amend(self, events: Iterable[ev.Event | ev.Partial]) -> None:
        """Like `add`, but for what the user may still change after the end."""
        with self._lock:
            for event in events:
                if not isinstance(event, ev.Partial):
                    self._state.apply(event)
                for listener in self.listeners:
                    listener(event)

    def snapshot(self) -> CallState:
        with self._lock:
            return self._state.snapshot()

    def report(self, part: str, text: str) -> None:
        """Note trouble with one part, or with no text its end. Repeats are left out."""
        with self._lock:
            if self._state.faults.get(part, "") != text:
                # Saving goes on after the end, and so can its trouble.
                (self.amend if part == "saving" else self.add)([ev.Fault(self.at, part, text)])

    @property
    def turn_count(self) -> int:
        return len(self._state.turns)

    @property
    def at(self) -> float:
        return round(self.now, 2)
