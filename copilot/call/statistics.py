"""How a whole call went: who held the floor, who cut in, and where the questions fell."""

from dataclasses import dataclass

from copilot.call.state import CallState
from copilot.call.talk import questions_in
from copilot.call.template import SIDES, Side
from copilot.call.transcript import Transcript

_LEAST_OVERLAP_S = 0.5
"""Less is an ordinary handover, or an error in the times."""
_BREATH_S = 1.0
"""Someone who speaks again so soon never stopped."""
_SILENCE_S = 10.0
"""A longer one ends a monologue."""


@dataclass(frozen=True)
class Monologue:
    speaker: Side
    who: str
    turn: int
    """Its first."""
    start: float
    seconds: float


@dataclass(frozen=True)
class Statistics:
    talk_share: float | None
    """Yours, from 0 to 1. None with one microphone, or with no speech."""
    longest_monologue: Monologue | None
    pace: dict[Side, int | None]
    """Words a minute. With one microphone, everyone's is under Them."""
    interruptions: dict[Side, int] | None
    """By the side that cut in. None with one microphone."""
    questions: dict[str, int]
    """Yours, or with one microphone everyone's, by stage id in the template's order."""


def statistics(state: CallState) -> Statistics:
    return Statistics(
        state.your_talk_share,
        max(_monologues(state.transcript), key=lambda each: each.seconds, default=None),
        {side: state.talk[side].words_a_minute for side in SIDES},
        None if state.started.one_microphone else _interruptions(state.transcript),
        _questions(state),
    )


def _monologues(transcript: Transcript) -> list[Monologue]:
    found: list[Monologue] = []
    for paragraph in transcript.paragraphs:
        first, end = paragraph.turns[0], paragraph.start
        for turn in paragraph.turns:
            if turn.start - end > _SILENCE_S:
                first = turn
            end = max(end, turn.end)
            found.append(
                Monologue(first.speaker, first.who, first.index, first.start, end - first.start)
            )
    return found


def _interruptions(transcript: Transcript) -> dict[Side, int]:
    counts = dict.fromkeys(SIDES, 0)
    ends = dict.fromkeys(SIDES, -_BREATH_S)
    for turn in sorted(transcript.said_since(0), key=lambda each: each.start):
        other_ends = ends["them" if turn.speaker == "you" else "you"]
        begins = turn.start - ends[turn.speaker] >= _BREATH_S
        counts[turn.speaker] += begins and other_ends - turn.start > _LEAST_OVERLAP_S
        ends[turn.speaker] = max(ends[turn.speaker], turn.end)
    return counts


def _questions(state: CallState) -> dict[str, int]:
    """A question takes the stage of what its answer covered or raised, else the one under way."""
    counts = {stage.id: 0 for stage in state.template.stages}
    transcript, stages = state.transcript, _stages_by_paragraph(state)
    paragraphs = transcript.paragraphs
    under_way = next(iter(counts), "")
    for place, paragraph in enumerate(paragraphs if counts else ()):
        under_way = stages.get(place, under_way)
        if paragraph.speaker == "you" or paragraph.turns[0].voice == "unattributed":
            answer = range(place + 1, place + 2)
            while (
                paragraph.speaker == "you"
                and answer.stop < len(paragraphs)
                and paragraphs[answer.stop].speaker == "them"
            ):
                answer = range(answer.start, answer.stop + 1)
            stage = next((stages[each] for each in answer if each in stages), under_way)
            counts[stage] += sum(questions_in(turn.text) for turn in paragraph.turns)
    return counts


def _stages_by_paragraph(state: CallState) -> dict[int, str]:
    """Where a paragraph touches several items, the first that it covered counts."""
    touched = sorted(
        (state.items[item.id].is_open, said.turn, place, stage.id)
        for place, stage in enumerate(state.template.stages)
        for item in stage.items
        for said in (state.items[item.id].evidence, state.items[item.id].correction)
        if said
    )
    return {state.transcript.paragraph_of[turn]: stage for _, turn, _, stage in reversed(touched)}
