"""What the agents produce, and how far each piece has got. docs/agents.md lists the types."""

from dataclasses import dataclass, field
from typing import Any, Literal

from copilot.call.template import AgentName as AgentName

State = Literal[
    "created",
    "redacted",
    "validated",
    "auto_approved",
    "pending_review",
    "approved",
    "rejected",
    "delivered",
]
CallStatus = Literal["active", "processing", "review_pending", "completed", "failed"]


@dataclass(frozen=True)
class Draft:
    """One finding of one agent, in the transcript's own words: nothing is masked yet."""

    agent: AgentName
    type: str
    text: str
    """What a person reads. Plain text; it may have several lines."""
    turn: int
    quote: str
    """An exact substring of that turn."""
    confidence: float
    fields: dict[str, Any] = field(default_factory=dict)
    """This type's own values, as JSON. What was not said is None."""


@dataclass(frozen=True)
class Step:
    state: State
    at: str
    by: str
    note: str = ""


@dataclass(frozen=True)
class Artifact:
    id: str
    """The same finding has the same id when the review is run again."""
    draft: Draft
    """Masked, and with the user's edits."""
    steps: tuple[Step, ...]
    edited: bool = False
    made: str = ""
    """A digest of what the agent wrote, which shows when figures have changed since."""

    @property
    def state(self) -> State:
        return self.steps[-1].state

    @property
    def is_approved(self) -> bool:
        return self.state in ("approved", "auto_approved")


@dataclass(frozen=True)
class Failure:
    agent: AgentName
    first_turn: int
    last_turn: int
    cause: str
    partial: bool = False
    """The agent ran, and only one finding was left out."""


@dataclass(frozen=True)
class Review:
    call: str
    status: CallStatus
    artifacts: tuple[Artifact, ...] = ()
    failures: tuple[Failure, ...] = ()
    facts: dict[str, float | None] = field(default_factory=dict)
    corrected_facts: dict[str, float | str | None] = field(default_factory=dict)
    capture: str = "video_call"
    roles: dict[str, str] = field(default_factory=dict)
    """By speaker, as `Turn.who` names them."""
    confirmed: dict[str, str] = field(default_factory=dict)
    """What the user confirmed, such as `recipient`: delivered whole, never sent to a model."""
    began: str = ""
    """When the call began, if the user gave another time than the journal's."""
    agents: tuple[AgentName, ...] = ()
    """Those that were asked."""
