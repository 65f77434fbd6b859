"""What Claude is asked to report after a call."""

from typing import Literal

from pydantic import BaseModel

from copilot.call.template import Side


class Finding(BaseModel):
    turn: int
    quote: str


class Action(Finding):
    text: str
    owner: Side
    assignee: str | None = None
    due: str | None = None


class Minutes(BaseModel):
    actions: list[Action]
    overview: str | None = None
    email: str | None = None


class Plan(Finding):
    kind: Literal["demo", "site_visit", "meeting", "follow_up_call"]
    day: str | None = None
    time: str | None = None
    length: str | None = None


class Diary(BaseModel):
    meetings: list[Plan]


class Praise(Finding):
    story: str | None = None
    idea: str | None = None


class Material(BaseModel):
    praise: list[Praise]


class Risk(Finding):
    category: Literal["credit", "income", "employment", "property", "compliance", "assets", "dti"]
    severity: Literal["low", "medium", "high", "critical"]
    text: str
    mitigation: str


class Risks(BaseModel):
    risks: list[Risk]
