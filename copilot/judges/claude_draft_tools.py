"""The tools through which Claude writes a template."""

from typing import Annotated, Any, Generic, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, Field

from copilot.call.template import Priority
from copilot.judges.claude_fields import NUMBER, TEXT, Droppable, Line, holds_mask, object_of
from copilot.services.claude import Tool
from copilot.toml_files import AnyCase


def _unmasked(text: str) -> str:
    if holds_mask(text):
        raise ValueError("it holds a mask")
    return text


Plain = Annotated[Line, AfterValidator(_unmasked)]
Short = Annotated[Plain, Field(max_length=80)]
Several = Annotated[list[Plain], Field(min_length=1, max_length=5)]


class Numbered(BaseModel):
    number: int


class NewItem(BaseModel):
    title: Short
    covered_when: Plain
    questions: Several
    nudge: Short


class Worded(Numbered, NewItem):
    pass


class Tailored(Numbered):
    questions: Several
    nudge: Short
    priority: AnyCase[Priority]


class Examples(Numbered):
    examples: list[Line]


class Frame(BaseModel):
    name: Short
    goal: Plain
    additions: list[Droppable[NewItem]] = []


Change = TypeVar("Change", bound=Numbered)


class Changes(BaseModel, Generic[Change]):
    items: list[Droppable[Change]]


def _list_of(schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": schema}


def _changes(**fields: dict[str, Any]) -> dict[str, Any]:
    return object_of(items=_list_of(object_of(number=NUMBER, **fields)))


_ASKING = {"questions": _list_of(TEXT), "nudge": TEXT}
_ITEM = {"title": TEXT, "covered_when": TEXT, **_ASKING}

WORD_ITEMS = Tool("word_items", "Word each item well.", _changes(**_ITEM), Changes[Worded])
TAILOR_ITEMS = Tool(
    "tailor_items",
    "Fit the items to the brief.",
    _changes(**_ASKING, priority=TEXT | {"enum": list(get_args(Priority))}),
    Changes[Tailored],
)
WRITE_EXAMPLES = Tool(
    "write_examples",
    "Give things that someone might say to cover each item.",
    _changes(examples=_list_of(TEXT)),
    Changes[Examples],
)
FRAME_CALL = Tool(
    "frame_call",
    "Name the checklist, state its goal, and add what it lacks.",
    object_of(name=TEXT, goal=TEXT, additions=_list_of(object_of(**_ITEM))),
    Frame,
)
