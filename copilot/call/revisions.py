"""The turns as they were heard, and what the user has changed about them since."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from copilot.call import events as ev

Revision = ev.Colleague | ev.Edit | ev.Rename | ev.Swap | ev.Trim


@dataclass
class Revisions:
    heard: list[ev.Turn] = field(default_factory=list)
    _colleague_turns: dict[int, bool] = field(default_factory=dict)
    _colleague_names: dict[str, bool] = field(default_factory=dict)

    def add(self, turn: ev.Turn) -> ev.Turn:
        """Keeps a new turn, and returns it as it now reads."""
        self.heard.append(turn)
        return self._read(turn)

    def turns(self) -> Iterator[ev.Turn]:
        return map(self._read, self.heard)

    def revise(self, event: Revision) -> None:
        heard = self.heard
        match event:
            case ev.Colleague(every_turn=True):
                who = heard[event.turn].who
                self._colleague_names[who] = event.is_colleague
                singly = self._colleague_turns.items()
                self._colleague_turns = {n: on for n, on in singly if heard[n].who != who}
            case ev.Colleague():
                self._colleague_turns[event.turn] = event.is_colleague
            case ev.Edit():
                turn = replace(heard[event.turn], text=event.text)
                if event.speaker and (event.speaker != turn.speaker or turn.voice != "known"):
                    name = next((t.name for t in heard if t.speaker == event.speaker), None)
                    turn = replace(turn, speaker=event.speaker, name=name, voice="known")
                    self._colleague_turns[event.turn] = False
                heard[event.turn] = turn
            case ev.Rename():
                named = heard[event.turn]
                same = named.speaker, named.name
                self.heard = [
                    replace(t, name=event.name or None) if (t.speaker, t.name) == same else t
                    for t in heard
                ]
                if named.who in self._colleague_names:
                    marked = self._colleague_names.pop(named.who)
                    self._colleague_names[self.heard[event.turn].who] = marked
            case ev.Swap():
                self.heard = [_swapped(turn) for turn in heard]
                self._colleague_turns, self._colleague_names = {}, {}
            case ev.Trim():
                del heard[event.turns :]
                singly = self._colleague_turns.items()
                self._colleague_turns = {n: on for n, on in singly if n < event.turns}

    def copy(self) -> "Revisions":
        return Revisions(*(value.copy() for value in vars(self).values()))

    def _read(self, turn: ev.Turn) -> ev.Turn:
        by_name = turn.speaker == "them" and self._colleague_names.get(turn.who, False)
        if self._colleague_turns.get(turn.index, by_name):
            return replace(turn, speaker="you", voice="colleague")
        return turn


def _swapped(turn: ev.Turn) -> ev.Turn:
    if turn.voice == "unattributed":
        return turn
    return replace(turn, speaker="you" if turn.speaker == "them" else "them", voice="known")
