"""What stops a template from being saved, field by field, in the editor's words."""

from copilot.call.template import Item, Template
from copilot.plan import templates as limits
from copilot.plan.template_edits import Place

Faults = dict[Place, dict[str, str]]


def faults_of(template: Template) -> Faults:
    """In the template's order."""
    count = len(template.items)
    found: Faults = {
        (): {
            "name": _text(template.name, "Give the template a name."),
            "goal": _text(template.goal, "Say what a good call achieves."),
            "minutes": ""
            if 1 <= template.minutes <= limits.MOST_MINUTES
            else f"From 1 to {limits.MOST_MINUTES:,}.",
            "stages": _over(count, limits.MOST_ITEMS, "items") if count else "Add an item.",
        }
    }
    for at, stage in enumerate(template.stages):
        found[at,] = {
            "title": _text(stage.title, "Give the stage a title."),
            "items": "" if stage.items else "Add an item to this stage, or remove the stage.",
        }
        for inner, item in enumerate(stage.items):
            found[at, inner] = _of_item(item)
    return {
        place: {name: fault for name, fault in fields.items() if fault}
        for place, fields in found.items()
        if any(fields.values())
    }


def _of_item(item: Item) -> dict[str, str]:
    return {
        "title": _text(item.title, "Give the item a title."),
        "covered_when": _text(item.covered_when, "Say what counts as covered."),
        "questions": _lines(item.questions, limits.MOST_QUESTIONS)
        if item.questions
        else "Add a question to ask.",
        "examples": _lines(item.examples, limits.MOST_EXAMPLES),
        "nudge": _over(len(item.nudge), limits.MOST_NUDGE_LETTERS, "characters"),
    }


def _text(text: str, if_empty: str) -> str:
    return _over(len(text), limits.MOST_LETTERS, "characters") if text.strip() else if_empty


def _lines(lines: tuple[str, ...], most: int) -> str:
    longest = max(map(len, lines), default=0)
    return _over(len(lines), most, "lines") or _over(
        longest, limits.MOST_LETTERS, "characters in a line"
    )


def _over(count: int, most: int, what: str) -> str:
    return f"{count:,} {what} is over the limit of {most:,}." if count > most else ""
