"""What a judge suggests. Only the rules turn it into events."""

from dataclasses import dataclass
from typing import Literal

from copilot.call.events import CardPriority, CardType
from copilot.call.template import Letter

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
class Card:
    type: CardType
    priority: CardPriority
    turn: int
    trigger: str
    """The words of that turn that call for it."""
    text: str
    """To be said as it stands."""
    rationale: str
    source: str
    """ "turn N", a key of Brief.sources(), or the name of a playbook or document passage."""
    subject: str = ""
    """What it is about: a kind of objection, a MEDDPICC letter or a competitor."""
    competitor: str | None = None


@dataclass(frozen=True)
class LetterFinding:
    letter: Letter
    turn: int
    quote: str


@dataclass(frozen=True)
class Pass:
    """One run of one judge, over the turns from `first` to `heard` inclusive."""

    judge: str
    sequence: int
    first: int
    heard: int
