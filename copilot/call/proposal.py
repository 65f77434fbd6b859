"""What a judge suggests. Only the rules turn it into events."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["mentioned", "covered", "corrected"]


@dataclass(frozen=True)
class Finding:
    item: str
    status: Verdict
    quote: str
    turn: int | None = None
    """Where to look for the quote first."""


@dataclass(frozen=True)
class Ask:
    item: str
    text: str


@dataclass(frozen=True)
class Advice:
    on_track: bool
    nudge: str
    note: str


@dataclass(frozen=True)
class Topic:
    """The open chapter. A later `first_turn` than the open chapter's starts a new one."""

    title: str
    first_turn: int


@dataclass(frozen=True)
class Proposal:
    """A part that is None stays as it is on screen."""

    findings: tuple[Finding, ...] = ()
    ask: Ask | None = None
    advice: Advice | None = None
    topic: Topic | None = None


@dataclass(frozen=True)
class Pass:
    """One run of one judge, over the turns from `first` to `heard` inclusive."""

    judge: str
    sequence: int
    first: int
    heard: int
