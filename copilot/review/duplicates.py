"""Which drafts are the same finding, within one run and from one run to the next."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from copilot.call.transcript import content_words
from copilot.review.artifact import Draft
from copilot.review.kinds import FIGURES, ONE_A_CALL

_ALIKE = 0.8
"""The share of their words that two texts have in common."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:8]


def merged(drafts: Iterable[Draft]) -> list[Draft]:
    """The most confident of each finding, with what only the others knew."""
    kept: list[Draft] = []
    for draft in drafts:
        place = next((i for i, each in enumerate(kept) if is_repeat(each, draft)), None)
        if place is None:
            kept.append(draft)
        else:
            best, other = sorted((kept[place], draft), key=lambda each: -each.confidence)
            known = {k: v for k, v in other.fields.items() if best.fields.get(k) is None}
            kept[place] = replace(best, fields=best.fields | known)
    return kept


def is_repeat(one: Draft, other: Draft) -> bool:
    if not _comparable(one, other):
        return False
    if one.type in ONE_A_CALL:
        return True
    if one.type == "appointment":
        return _start(one) == _start(other)
    if one.type in FIGURES:
        return one.text == other.text
    for name in "due", "assignee":
        if (a := one.fields.get(name)) and (b := other.fields.get(name)) and a != b:
            return False
    ours, theirs = set(content_words(one.text)), set(content_words(other.text))
    return one.text == other.text or len(ours & theirs) > _ALIKE * len(ours | theirs)


def is_reworded(old: Draft, new: Draft) -> bool:
    """Another run, perhaps by another engine, may word a finding otherwise."""
    quoted = old.turn == new.turn and (old.quote in new.quote or new.quote in old.quote)
    return is_repeat(old, new) or (quoted and _comparable(old, new))


def identified(drafts: Iterable[Draft]) -> Iterator[tuple[str, Draft]]:
    """Each with an id that the same finding gets again."""
    seen: Counter[str] = Counter()
    for draft in drafts:
        about: object = draft.turn, draft.quote, draft.fields.get("category")
        if draft.type in ONE_A_CALL | FIGURES:
            about = None
        elif draft.type == "appointment":
            about = _start(draft).timestamp()
        seen[key := digest(draft.type, about)] += 1
        yield digest(key, seen[key]), draft


def _comparable(one: Draft, other: Draft) -> bool:
    return one.type == other.type and all(
        one.fields.get(name) == other.fields.get(name) for name in ("owner", "category")
    )


def _start(draft: Draft) -> datetime:
    return datetime.fromisoformat(draft.fields["start"])
