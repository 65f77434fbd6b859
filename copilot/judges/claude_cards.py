"""The tools through which Claude writes guidance."""

from typing import get_args

from pydantic import BaseModel

from copilot.call.events import CardPriority, CardType
from copilot.judges.claude_fields import NUMBER, TEXT, Droppable, Line, Speech, object_of
from copilot.services.claude import Tool
from copilot.toml_files import AnyCase


class Draft(BaseModel):
    type: AnyCase[CardType]
    priority: AnyCase[CardPriority]
    turn: int
    trigger: Line
    text: Speech
    rationale: Line
    source: Line
    subject: Speech = ""


class Suggestion(BaseModel):
    card: Droppable[Draft] = None


class Wording(BaseModel):
    text: Speech | None = None


SUGGEST_CARD = Tool(
    "suggest_card",
    "Show the user a card. Usually there is nothing worth saying: then leave `card` out.",
    object_of(
        card=object_of(
            # An answer is a passage of the user's documents, which Claude is not sent.
            type=TEXT | {"enum": [name for name in get_args(CardType) if name != "answer"]},
            subject=TEXT,
            priority=TEXT | {"enum": list(get_args(CardPriority))},
            turn=NUMBER,
            trigger=TEXT,
            text=TEXT,
            rationale=TEXT,
            source=TEXT,
        )
    )
    | {"required": []},
    Suggestion,
)

TAILOR_CARD = Tool(
    "tailor_card",
    "Give the shown card's advice in this buyer's terms, or leave `text` out.",
    object_of(text=TEXT) | {"required": []},
    Wording,
)
