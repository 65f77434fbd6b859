"""Turning the user's corrections into lessons, and lessons into a nudge of the local judge."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from copilot.call.progress import Evidence
from copilot.call.state import CallState
from copilot.call.template import Item
from copilot.call.transcript import words
from copilot.judges.passages import passages
from copilot.judges.reader import Reader
from copilot.plan.lessons import Lesson
from copilot.privacy.conversation import mask, mask_lines

_LOOK_BACK_TURNS = 8
_PLAUSIBLE = 0.15
_ALIKE = 80
_WEIGHT = 12.0
"""In logits: a near repeat of an example outweighs both models."""


def lessons_from(state: CallState, reader: Reader) -> list[Lesson]:
    """A tick or untick that the user took back again teaches nothing."""
    taught: list[tuple[str, Evidence, bool]] = []
    for item in state.template.items.values():
        progress = state.items[item.id]
        if progress.by != "user":
            taught += [(item.id, evidence, False) for evidence in progress.refused]
        elif not progress.refused and (found := _likeliest(state, item, reader)):
            taught.append((item.id, found, True))
    if not taught:
        return []
    # A detail is often known only by the question before it, so mask the quote in its place.
    lessons = []
    for item_id, evidence, covers in taught:
        lines = [turn.text for turn in state.turns[max(evidence.turn - 6, 0) : evidence.turn + 3]]
        place = min(evidence.turn, 6)
        masked = mask_lines(lines)[place]
        text = evidence.quote if evidence.quote in masked else masked
        lessons.append(Lesson(item_id, mask(text), covers))
    return lessons


def _likeliest(state: CallState, item: Item, reader: Reader) -> Evidence | None:
    """What the user most likely heard just before ticking the item, if anything fits at all."""
    until = state.items[item.id].first_valid_turn
    scans = [
        reader.scan(passage, [item])
        for turn in state.transcript.said_since(max(until - _LOOK_BACK_TURNS, 0))
        if turn.index < until and turn.can_cover(item)
        for passage in passages(state.transcript, turn)
    ]
    best = max(scans, key=lambda scan: scan.raised(item), default=None)
    return best.quote(item) if best and best.raised(item) >= _PLAUSIBLE else None


def with_lessons(item: Item, lessons: Sequence[Lesson]) -> Item:
    learned = [lesson.text for lesson in lessons if lesson.item == item.id and lesson.covers]
    return replace(item, examples=(*learned, *item.examples))


def lean(item: Item, text: str, lessons: Sequence[Lesson]) -> float:
    """How far words that nearly repeat an example move the belief that they cover the item."""
    examples = [
        (lesson.text, lesson.covers) for lesson in reversed(lessons) if lesson.item == item.id
    ]
    examples += [(example, True) for example in item.examples]
    said = " ".join(words(text)) if examples else ""
    for example, covers in examples:
        known = " ".join(words(example))
        # A few words ("about forty") mean nothing without their question.
        long_enough = known.count(" ") >= 3 and len(said) >= 0.8 * len(known)
        if long_enough and fuzz.partial_ratio(known, said) >= _ALIKE:
            return _WEIGHT if covers else -_WEIGHT
    return 0.0
