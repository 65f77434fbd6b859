"""A drafted template in plain words, for the user to read before accepting it."""

from collections.abc import Iterator

from copilot.call.template import LETTERS, Item, Template


def described(draft: Template, base: Template | None = None) -> str:
    """All of it or, with `base`, what was added (+) and removed (–)."""
    if base is None:
        parts = ["\n".join(_about(draft))]
        for stage in draft.stages:
            parts += [stage.title.upper(), *("\n".join(_lines(item)) for item in stage.items)]
        return "\n\n".join(parts)
    parts = [_changes("The template", _about(base) + _order(base), _about(draft) + _order(draft))]
    for key, item in (base.items | draft.items).items():
        old, new = (list(_lines(t.items[key])) if key in t.items else [] for t in (base, draft))
        parts.append(_changes(item.title, old, new))
    return "\n\n".join(filter(None, parts)) or "Nothing would change."


def _changes(title: str, old: list[str], new: list[str]) -> str:
    lines = [f"– {line}" for line in old if line not in new]
    lines += [f"+ {line}" for line in new if line not in old]
    return "\n".join([title, *lines]) if lines else ""


def _about(template: Template) -> list[str]:
    return [f"Name: {template.name}", f"Goal: {template.goal}", f"Minutes: {template.minutes}"]


def _order(template: Template) -> list[str]:
    return [f"{s.title}: {', '.join(item.title for item in s.items)}" for s in template.stages]


def _lines(item: Item) -> Iterator[str]:
    yield f"○ {item.title}"
    yield f"Covered when: {item.covered_when}"
    yield from (f"Ask: {question}" for question in item.questions)
    yield from (f"Example: {example}" for example in item.examples)
    if item.speaker != "them":
        yield f"Who says it: {item.speaker}"
    if item.priority != "normal":
        yield f"Priority: {item.priority}"
    if item.meddpicc:
        yield f"MEDDPICC: {LETTERS[item.meddpicc]}"
    if item.nudge:
        yield f"Headline: {item.nudge}"
    if item.closing:
        yield "Asked last"
