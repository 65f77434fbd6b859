"""A template from pasted questions or an agenda, with no model."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from itertools import count

from copilot.call.template import Item, Stage, Template
from copilot.errors import CopilotError
from copilot.plan.drafted_items import word
from copilot.plan.fields import MOST_CHARACTERS
from copilot.plan.outline import Outline, read_outline
from copilot.plan.templates import MOST_ITEMS, MOST_MINUTES, speaker_of

NO_NAME, NO_GOAL = "New template", "Cover every point on the list."
MOST_PASTED_CHARACTERS = 50_000
_MOST_POINT_CHARACTERS = MOST_CHARACTERS - 100
"""Leaves room for the words that a point is wrapped in."""
_ID_CHARACTERS = 40


def draft_template(text: str) -> Template:
    outline = _checked_outline(text)
    stages: list[Stage] = []
    items: dict[str, Item] = {}
    closers: list[Item] = []
    for section in outline.sections:
        own = []
        for point in dict.fromkeys(section.points):
            title, covered_when, question, closes = word(point)
            item_id = id_from(title, items)
            item = Item(item_id, title, covered_when, (question,), speaker_of(covered_when))
            items[item_id] = item
            own.append(item)
            if closes:
                closers.append(item)
        title = section.heading or ("Opening" if len(outline.sections) > 1 else "Questions")
        stages.append(Stage(id_from(title, [stage.id for stage in stages]), title, tuple(own)))
    # An agreed next step outranks a "wrap-up" that comes after it.
    closer = max(reversed(closers), key=lambda item: item.speaker == "either", default=None)
    stages = [
        replace(stage, items=tuple(replace(i, closing=i is closer) for i in stage.items))
        for stage in stages
    ]
    name = outline.title or NO_NAME
    goal = outline.goal or NO_GOAL
    minutes = min(outline.minutes, MOST_MINUTES) or Template.minutes
    return Template(id_from(name, ()), name, goal, tuple(stages), minutes)


def id_from(title: str, taken: Collection[str]) -> str:
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    stem = "_".join(re.findall(r"[a-z0-9]+", plain))[:_ID_CHARACTERS].rstrip("_") or "item"
    ids = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(each for each in ids if each not in taken)


def _checked_outline(text: str) -> Outline:
    if len(text) > MOST_PASTED_CHARACTERS:
        raise CopilotError(
            f"That is {len(text):,} characters, and the limit is {MOST_PASTED_CHARACTERS:,}. "
            "Paste only the questions or the agenda."
        )
    outline = read_outline(text)
    points = [point for section in outline.sections for point in section.points]
    if not points:
        raise CopilotError("There is nothing to draft from. Paste questions or an agenda.")
    if len(points) > MOST_ITEMS:
        raise CopilotError(
            f"That makes {len(points)} items, and the limit is {MOST_ITEMS}. Remove some."
        )
    for part in outline.title, outline.goal, *(s.heading for s in outline.sections), *points:
        if len(part) > _MOST_POINT_CHARACTERS:
            raise CopilotError(
                f"The line that starts “{part[:40]}” is over the limit of "
                f"{_MOST_POINT_CHARACTERS} characters. Put each point on a line of its own."
            )
    return outline
