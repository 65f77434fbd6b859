"""What a call left open, and what to ask next time."""

from dataclasses import dataclass
from typing import Literal

from copilot.call.state import CallState
from copilot.call.template import Item

_URGENCY = {"high": 0, "normal": 1, "low": 2}


@dataclass(frozen=True)
class Gap:
    item: Item
    status: Literal["pending", "mentioned"]
    question: str


def gaps(state: CallState) -> list[Gap]:
    """By priority, then in the template's order. An item that came up is asked in other words."""
    found = []
    for item in sorted(state.open_items(), key=lambda each: _URGENCY[each.priority]):
        mentioned = state.items[item.id].status == "mentioned"
        questions = item.questions or (item.title,)
        question = questions[mentioned % len(questions)]
        found.append(Gap(item, "mentioned" if mentioned else "pending", question))
    return found
