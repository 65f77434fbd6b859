"""What one account's saved calls add up to."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.template import Item, Letter, Template
from copilot.errors import CopilotError
from copilot.plan.fields import folded

_NUMBERED = re.compile(r"\d$")


@dataclass(frozen=True)
class Topic:
    """An item as a call last had it, and its answer, or None if that call left it open."""

    item: Item
    answer: ev.Recalled | None


class History:
    def __init__(self, journals: Iterable[Path]) -> None:
        """`journals` are oldest first."""
        self.calls = 0
        self.promises: dict[str, ev.Recalled] = {}
        """By a name that holds none of the promise's words."""
        self.problems: list[str] = []
        self._topics: dict[str, list[Topic]] = {}
        self._letters: dict[Letter, ev.Recalled] = {}
        for path in journals:
            try:
                self._add(*open_call(path))
            except CopilotError as error:
                self.problems.append(str(error))

    @property
    def topics(self) -> list[Topic]:
        return [topic for topics in self._topics.values() for topic in topics]

    @property
    def letters(self) -> set[Letter]:
        return set(self.letter_quotes)

    @property
    def letter_quotes(self) -> dict[Letter, ev.Recalled]:
        """The known letters, each with the latest words for it."""
        answered = [
            (t.item.meddpicc, t.answer) for t in self.topics if t.item.meddpicc and t.answer
        ]
        return dict(sorted([*answered, *self._letters.items()], key=lambda pair: pair[1].date))

    def memory(self, template: Template, kept: Collection[str]) -> ev.Memory:
        """`kept` names the promises that are no longer owed."""
        known, gaps = [], []
        for item in template.items.values():
            topic = self._topic(item) if _lasts(item) else None
            if topic and topic.answer:
                known.append(topic.answer)
            elif topic:
                gaps.append(item.id)
        owed = tuple(promise for name, promise in self.promises.items() if name not in kept)
        return ev.Memory(tuple(known), tuple(gaps), owed)

    def _topic(self, item: Item) -> Topic | None:
        topics = reversed(self._topics.get(item.id, []))
        return next((topic for topic in topics if _mean_the_same(topic.item, item)), None)

    def _add(self, state: CallState, events: list[ev.Event]) -> None:
        """What a call only inherited is left out, so that it goes with the call that heard it."""
        self.calls += 1
        said = ev.Recalled("", state.started.started[:10], state.started.id)
        unticked = {each.item for each in events if isinstance(each, ev.Mark) and not each.covered}
        for item in filter(_lasts, state.template.items.values()):
            progress = state.items[item.id]
            if progress.is_open and item.id in unticked:
                self._letters = {k: v for k, v in self._letters.items() if k != item.meddpicc}
                self._note(item, None)
            elif progress.is_open:
                if state.turns and not self._topic(item):
                    self._note(item, None)
            elif progress.status == "covered" or progress.answer:
                quote = progress.answer.quote if progress.answer else ""
                self._note(item, replace(said, quote=quote, item=item.id))
        self._letters |= {k: replace(said, quote=v.quote) for k, v in state.letters.items() if v}
        for place, promise in enumerate(state.promises):
            turn = state.turns[promise.turn]
            owner = None if turn.voice == "unattributed" else turn.speaker
            self.promises[f"{said.call}/{place}"] = replace(said, quote=promise.quote, owner=owner)

    def _note(self, item: Item, answer: ev.Recalled | None) -> None:
        others = [t for t in self._topics.get(item.id, []) if not _mean_the_same(t.item, item)]
        self._topics[item.id] = [*others, Topic(item, answer)]


def _lasts(item: Item) -> bool:
    """A next step, or something that you must say, is due again on every call."""
    return not item.closing and item.speaker != "you"


def _mean_the_same(one: Item, other: Item) -> bool:
    """Of two items with one id. A numbered id may be generated, and its wording a default."""
    same_wording = folded(one.covered_when) == folded(other.covered_when)
    return folded(one.title) == folded(other.title) or (
        same_wording and not _NUMBERED.search(one.id)
    )
