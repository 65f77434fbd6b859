"""The tool through which Claude answers. A bad part of a report is dropped, and the rest kept."""

import json
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from copilot.call.proposal import Advice, Ask, Finding, Proposal, Topic
from copilot.call.template import Template
from copilot.services.claude import Tool
from copilot.toml_files import AnyCase

Part = TypeVar("Part")


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        # Small models often write a nested value as a string of JSON.
        return validate(json.loads(value) if isinstance(value, str) else value)
    except (ValueError, RecursionError):
        return None


def _one_line(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return " ".join("".join(c if c.isprintable() else " " for c in value).split())


Droppable = Annotated[Part | None, WrapValidator(_or_none)]
Line = Annotated[str, Field(min_length=1, max_length=240), BeforeValidator(_one_line)]


class _Change(BaseModel):
    id: Line
    status: AnyCase[Literal["mentioned", "covered", "corrected"]]
    turn: Droppable[int] = None
    quote: str = Field(min_length=1)


class _Next(BaseModel):
    item: Line
    question: Line


class _Status(BaseModel):
    on_track: bool
    nudge: Line
    note: Line


class _Chapter(BaseModel):
    title: Annotated[str, Field(min_length=1, max_length=80), BeforeValidator(_one_line)]
    first_turn: int = Field(ge=0)


class Report(BaseModel):
    items: Droppable[list[Droppable[_Change]]] = None
    next: Droppable[_Next] = None
    status: Droppable[_Status] = None
    chapter: Droppable[_Chapter] = None

    @model_validator(mode="wrap")
    @classmethod
    def _holds_something(cls, given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        """Nonsense must fail the pass, or its turns would count as heard."""
        report = validate(given)
        if all(part is None for _, part in report) and any(given.values()):
            raise ValueError("no part is usable")
        return report

    def proposal(self, template: Template) -> Proposal:
        """Quotes and turn numbers are left to the rules, which check them for every judge."""
        ids = {item.lower(): item for item in template.items}
        findings = tuple(
            Finding(ids[change.id.lower()], change.status, change.quote, change.turn)
            for change in self.items or ()
            if change and change.id.lower() in ids
        )
        ask, status, chapter = self.next, self.status, self.chapter
        item = ids.get(ask.item.lower()) if ask else None
        return Proposal(
            findings,
            Ask(item, ask.question) if ask and item else None,
            Advice(status.on_track, status.nudge, status.note) if status else None,
            Topic(chapter.title, chapter.first_turn) if chapter else None,
        )


def _object(**fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


_TEXT, _NUMBER = {"type": "string"}, {"type": "integer"}
_STATUS = {"type": "string", "enum": ["mentioned", "covered", "corrected"]}

REPORT_COVERAGE = Tool(
    "report_coverage",
    "Report what should change on the user's screen. Leave out whatever stays as it is.",
    _object(
        items={
            "type": "array",
            "items": _object(id=_TEXT, status=_STATUS, turn=_NUMBER, quote=_TEXT),
        },
        next=_object(item=_TEXT, question=_TEXT),
        status=_object(on_track={"type": "boolean"}, nudge=_TEXT, note=_TEXT),
        chapter=_object(title=_TEXT, first_turn=_NUMBER),
    )
    | {"required": ["items"]},
    Report,
)
