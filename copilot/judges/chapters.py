"""Where the topic changes and what to call it, with no cloud model."""

from collections import Counter

from copilot.call.proposal import Topic
from copilot.call.state import CallState
from copilot.call.template import Item
from copilot.judges.reader import Scan

_SHORTEST_S = 30.0
_LONG_S = 180.0
_LEAST_PARAGRAPHS = 4
_ON_TOPIC = 0.6
_OPENING = "Introductions"


class Chapters:
    """A chapter starts where the talk turns to another stage, or the scanner hears a new topic.

    It is named after the items that it dwelt on.
    """

    def __init__(self) -> None:
        self._first_turn = 0
        self._items: Counter[Item] = Counter()
        self._concern = False

    def hear(self, state: CallState, scan: Scan, items: list[Item]) -> None:
        transcript, turn = state.transcript, scan.passage.pieces[-1].turn
        if state.chapters and state.chapters[-1].first_turn > self._first_turn:
            self._begin(state.chapters[-1].first_turn)
        item = max(items, key=scan.raised)
        on_topic = scan.raised(item) >= _ON_TOPIC
        concern = turn.speaker == "them" and scan.chance("!") > 0.8
        place, began = transcript.paragraph_of[turn.index], state.turns[self._first_turn]
        age_s = turn.start - began.start
        if (
            age_s >= _SHORTEST_S
            and place - transcript.paragraph_of[began.index] >= _LEAST_PARAGRAPHS
        ):
            stages = {state.template.stage_of(each.id).id for each, _ in self._items.most_common(2)}
            new_item = on_topic and item not in self._items
            change = scan.chance("#start") + 0.3 * min(age_s / _LONG_S, 2) * (new_item or concern)
            if new_item and state.template.stage_of(item.id).id not in stages:
                change += 0.55
            if change >= 0.6:
                # An answer's chapter begins with its question.
                before = transcript.paragraphs[place - 1].turns[-1]
                asked = turn.speaker == "them" and "?" in before.text and not concern
                self._begin(before.index if asked else transcript.paragraphs[place].turns[0].index)
        self._concern |= concern
        if on_topic:
            # An answer counts for more than any amount of asking.
            self._items[item] += 1 + 4 * (scan.chance(item) > 0.5)

    def topic(self) -> Topic | None:
        """None while a new chapter has nothing yet to be named after."""
        main = {item for item, _ in self._items.most_common(2)}
        titles = [item.title for item in self._items if item in main]
        if self._concern:
            titles = [*titles[:1], "Concerns"]
        if not titles and self._first_turn:
            return None
        return Topic(" · ".join(titles) or _OPENING, self._first_turn)

    def _begin(self, first_turn: int) -> None:
        self._first_turn, self._concern = first_turn, False
        self._items.clear()
