"""Which item to ask about next, with no cloud model."""

from dataclasses import dataclass, field

from copilot.call.proposal import Ask
from copilot.call.state import CallState
from copilot.call.template import Item

# Distances in paragraphs; two make one exchange.
_FRESH = 4
_REST = 12
"""An item that was asked, or perhaps answered, waits this long before it comes back."""
_BETTER_BY = 6.0
"""The shown question gives way only to one that scores this much more."""
_ECHO_WORDS = range(4, 11)
_PRIORITY = {"high": 2.0, "normal": 0.0, "low": -20.0}


@dataclass
class Touches:
    """For each item, the latest paragraph in which the conversation touched it."""

    asked: dict[str, int] = field(default_factory=dict)
    """You raised it."""
    raised: dict[str, int] = field(default_factory=dict)
    """They raised it, or dodged it."""
    perhaps_answered: dict[str, int] = field(default_factory=dict)


def time_is_short(state: CallState) -> bool:
    """In the last sixth of the planned time."""
    return state.seconds >= state.minutes * 50


def next_question(state: CallState, touches: Touches) -> Ask | None:
    wanted = [item for item in state.open_items() if not state.items[item.id].skipped]
    if not wanted:
        return None
    scorer = _Scorer(state, touches)
    scores = {item.id: scorer.score(item, place) for place, item in enumerate(wanted)}
    best = max(wanted, key=lambda item: scores[item.id])
    shown = state.question
    if shown and shown.item in scores and scores[best.id] - scores[shown.item] < _BETTER_BY:
        return Ask(shown.item, shown.text)
    return Ask(best.id, scorer.wording(best))


class _Scorer:
    def __init__(self, state: CallState, touches: Touches) -> None:
        self._state, self._touches = state, touches
        self._now = len(state.transcript.paragraphs) - 1
        self._covered_at = {
            item: state.transcript.paragraph_of[progress.evidence.turn]
            for item, progress in state.items.items()
            if progress.status == "covered" and progress.evidence
        }
        latest = max(self._covered_at, key=self._covered_at.__getitem__, default=None)
        stages = state.template.stages
        self._stage = stages.index(state.template.stage_of(latest)) if latest else 0
        self._stage_of = {item.id: i for i, stage in enumerate(stages) for item in stage.items}

    def score(self, item: Item, place: int) -> float:
        touches, short = self._touches, time_is_short(self._state)
        score = _PRIORITY[item.priority] * (4 if short else 1) - 16 * place / len(self._stage_of)
        if item.closing:
            score += 60 if short else -30
        if self._just_before(item):
            score += 20
        elif self._stage_of[item.id] == self._stage:
            score += 3
        if any(self._state.items[other].status == "covered" for other in item.follows):
            score += 3
        elif item.follows:
            score -= 4
        rest = _FRESH if short and item.closing else _REST
        if self._within(touches.perhaps_answered, item, rest):
            return score - 100
        if self._within(touches.asked, item, rest):
            return score - 100
        if self._within(touches.raised, item, 1):
            return score + 10
        return score + (3 if self._state.items[item.id].status == "mentioned" else 0)

    def wording(self, item: Item) -> str:
        """Other words for a second try; and their own, where it follows from what they said."""
        if item.id in self._touches.asked:
            return item.questions[1 % len(item.questions)]
        for other in self._just_before(item):
            said = self._state.items[other].answer
            theirs = said and self._state.turns[said.turn].speaker == "them"
            if said and theirs and len(said.quote.split()) in _ECHO_WORDS:
                return f"You said “{said.quote.rstrip('.!?')}”. {item.questions[0]}"
        return item.questions[0]

    def _just_before(self, item: Item) -> list[str]:
        return [o for o in item.follows if self._now - self._covered_at.get(o, -_FRESH) < _FRESH]

    def _within(self, touched: dict[str, int], item: Item, paragraphs: int) -> bool:
        return item.id in touched and self._now - touched[item.id] < paragraphs
