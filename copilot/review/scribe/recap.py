"""What the summary, the e-mail and the notes all draw on."""

import re
from dataclasses import dataclass
from datetime import datetime

from copilot.call.progress import Evidence
from copilot.call.state import CallState
from copilot.call.template import Item
from copilot.judges.passages import sentences
from copilot.review.artifact import Draft
from copilot.review.scribe.actions import Task
from copilot.review.scribe.wording import capital, day, tidy

_WHOLE_CLAUSE = re.compile(
    r"(?:I|we|it|they|s?he|you|there|the|our|my)\b(?! (?:same|other)\b)|(?-i:[A-Z])", re.I
)
_DODGE = re.compile(r"\brather not (?:say|get into|discuss|share)|\bcan't (?:discuss|share)\b")
_MOST_WORDS = 32


@dataclass(frozen=True)
class Answer:
    item: Item
    said: Evidence
    text: str
    is_theirs: bool


@dataclass(frozen=True)
class Recap:
    state: CallState
    began: datetime
    tasks: list[Task]
    meetings: list[Draft]
    answers: list[Answer]

    def appointments(self) -> list[str]:
        """Such as "Thursday, January 14 at 10:00 AM (UTC-06:00)"."""
        starts = (m.fields["start"] for m in self.meetings if m.type == "appointment")
        return [_written(datetime.fromisoformat(start), self.began) for start in sorted(starts)]

    def open_topics(self) -> list[str]:
        answered = {answer.item.id for answer in self.answers}
        return [
            item.title
            for item in self.state.template.items.values()
            if not item.closing
            and item.id not in answered
            and (self.state.items[item.id].is_open or self.state.items[item.id].evidence)
        ]

    @property
    def needs_date(self) -> bool:
        return any(meeting.type == "needs_date" for meeting in self.meetings)

    def draft(self, type: str, blocks: list[str], confidence: float, **fields: str) -> Draft:
        """About the whole call, so it cites the weightiest thing said."""
        ranked = sorted(self.answers, key=lambda answer: answer.item.priority != "high")
        turn = max(self.state.turns, key=lambda turn: len(turn.text))
        said = ranked[0].said if ranked else Evidence(turn.index, sentences(turn)[0].text)
        text = "\n\n".join(filter(None, blocks))
        return Draft("scribe", type, text, said.turn, said.quote, confidence, dict(fields))


def answers_of(state: CallState) -> list[Answer]:
    """What this call established, in the template's order, with corrections in place."""
    found = []
    for item in state.template.items.values():
        progress = state.items[item.id]
        said = progress.answer if progress.status == "covered" or progress.correction else None
        if said and not _DODGE.search(said.quote):
            is_theirs = state.turns[said.turn].speaker == "them"
            found.append(Answer(item, said, _readable(state, said), is_theirs))
    return found


def with_due(text: str, task: Task) -> str:
    return f"{text} (by {day(task.due)})" if task.due else text


def _readable(state: CallState, said: Evidence) -> str:
    """A fragment is given with the start of its sentence."""
    turn, text = state.turns[said.turn], tidy(said.quote)
    start = turn.text.find(said.quote)
    around = [piece for piece in sentences(turn) if piece.start <= start < piece.end]
    if around and not _WHOLE_CLAUSE.match(text):
        longer = turn.text[around[0].start : start + len(said.quote)]
        text = tidy(longer) if len(longer.split()) <= _MOST_WORDS else text
    return capital(text or said.quote)


def _written(start: datetime, began: datetime) -> str:
    """The zone is named only where it is not the user's own."""
    own = start.utcoffset() == start.astimezone(began.tzinfo).utcoffset()
    clock = f"{start.hour % 12 or 12}:{start:%M} {'AM' if start.hour < 12 else 'PM'}"
    return f"{day(start.date())} at {clock}" + ("" if own else f" ({start.tzname()})")
