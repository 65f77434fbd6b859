"""One call's goal, stages and items."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Side = Literal["you", "them"]
SIDES: tuple[Side, Side] = ("you", "them")
"""In channel order: left, right."""

Speaker = Literal["you", "them", "either"]
Priority = Literal["high", "normal", "low"]
CallType = Literal["discovery", "demo", "evaluation", "negotiation", "renewal", "qbr", "general"]
AgentName = Literal[
    "scribe", "receptionist", "marketing", "calculator", "loan_officer", "underwriter"
]
USUAL_AGENTS: tuple[AgentName, ...] = ("scribe", "receptionist", "marketing")
Letter = Literal[
    "metrics",
    "economic_buyer",
    "decision_criteria",
    "decision_process",
    "paper_process",
    "pain",
    "champion",
    "competition",
]
LETTERS: dict[Letter, str] = {
    "metrics": "Metrics",
    "economic_buyer": "Economic buyer",
    "decision_criteria": "Decision criteria",
    "decision_process": "Decision process",
    "paper_process": "Paper process",
    "pain": "Pain",
    "champion": "Champion",
    "competition": "Competition",
}


@dataclass(frozen=True)
class Item:
    id: str
    title: str
    covered_when: str
    questions: tuple[str, ...]
    speaker: Speaker = "them"
    examples: tuple[str, ...] = ()
    priority: Priority = "normal"
    meddpicc: Letter | None = None
    follows: tuple[str, ...] = ()
    """Ids of the items after which this one is the natural thing to ask."""
    closing: bool = False
    """Asked last, or as soon as time is short."""
    nudge: str = ""


@dataclass(frozen=True)
class Stage:
    id: str
    title: str
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Template:
    id: str
    name: str
    goal: str
    stages: tuple[Stage, ...]
    minutes: int = 30
    sales: bool | None = None
    """Whether sales advice is wanted. None leaves it to the brief's call type."""
    call_type: CallType = "general"
    agents: tuple[AgentName, ...] = USUAL_AGENTS
    """Those that review the call afterwards."""

    @cached_property
    def items(self) -> dict[str, Item]:
        """By id, in the template's order."""
        return {item.id: item for stage in self.stages for item in stage.items}

    def stage_of(self, item_id: str) -> Stage:
        return next(stage for stage in self.stages if any(i.id == item_id for i in stage.items))
