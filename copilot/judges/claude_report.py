"""The tool through which Claude answers. A bad part of a report is dropped, and the rest kept."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    Field,
    ValidatorFunctionWrapHandler,
    model_validator,
)

from copilot.call.proposal import Advice, Ask, Finding, Proposal, Topic
from copilot.call.template import Template
from copilot.judges.claude_fields import NUMBER, TEXT, Droppable, Line, holds_mask, object_of
from copilot.services.claude import Tool
from copilot.toml_files import AnyCase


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
    title: Annotated[Line, Field(max_length=80)]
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

    def proposal(self, template: Template, original: Callable[[str, int | None], str]) -> Proposal:
        """`original` undoes a quote's masks. Checking it is left to the rules, for every judge."""
        ids = {item.lower(): item for item in template.items}
        findings = tuple(
            Finding(
                ids[change.id.lower()],
                change.status,
                original(change.quote, change.turn),
                change.turn,
            )
            for change in self.items or ()
            if change and change.id.lower() in ids
        )
        ask, status, chapter = self.next, self.status, self.chapter
        item = ids.get(ask.item.lower()) if ask else None
        if status and holds_mask(status.nudge, status.note):
            status = None
        return Proposal(
            findings,
            Ask(item, ask.question) if ask and item and not holds_mask(ask.question) else None,
            Advice(status.on_track, status.nudge, status.note) if status else None,
            Topic(chapter.title, chapter.first_turn)
            if chapter and not holds_mask(chapter.title)
            else None,
        )


_STATUS = {"type": "string", "enum": ["mentioned", "covered", "corrected"]}

REPORT_COVERAGE = Tool(
    "report_coverage",
    "Report what should change on the user's screen. Leave out whatever stays as it is.",
    object_of(
        items={
            "type": "array",
            "items": object_of(id=TEXT, status=_STATUS, turn=NUMBER, quote=TEXT),
        },
        next=object_of(item=TEXT, question=TEXT),
        status=object_of(on_track={"type": "boolean"}, nudge=TEXT, note=TEXT),
        chapter=object_of(title=TEXT, first_turn=NUMBER),
    )
    | {"required": ["items"]},
    Report,
)
