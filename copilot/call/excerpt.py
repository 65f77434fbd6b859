"""Parts of a call as calls of their own."""

from dataclasses import replace

from copilot.call import events as ev
from copilot.call.state import CallState


def split_time(state: CallState, turn: int) -> int:
    return int(state.turns[turn].start)


def events_from(state: CallState, first: int, started: ev.Started) -> list[ev.Event]:
    """The turns from `first` on and the notes made then, on a clock that starts with them."""
    zero = split_time(state, first)

    def shifted(seconds: float) -> float:
        return round(max(seconds - zero, 0), 2)

    turns = [
        replace(turn, index=index, start=shifted(turn.start), end=shifted(turn.end))
        for index, turn in enumerate(state.turns[first:])
    ]
    notes = [ev.Note(shifted(note.at), note.text) for note in state.notes if note.at >= zero]
    return [started, *turns, *notes, ev.Ended(shifted(state.seconds))]
