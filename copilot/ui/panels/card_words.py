"""A card's type, source and use, in the user's words."""

import re

from copilot.call.events import CardType, Guidance
from copilot.call.progress import Evidence, Offer
from copilot.call.state import CallState
from copilot.call.template import LETTERS
from copilot.call.transcript import clock
from copilot.ui.text import Tone

_TYPES: dict[CardType, tuple[str, Tone]] = {
    "objection_response": ("Objection", "warn"),
    "competitor_callout": ("Competitor", "warn"),
    "meddpicc_gap": ("MEDDPICC gap", "accent"),
    "next_step_prompt": ("Next step", "accent"),
    "discovery_question": ("Go deeper", "accent"),
    "champion_validation": ("Champion", "accent"),
    "answer": ("Answer", "good"),
}
_SUBJECTS = {str(letter): name for letter, name in LETTERS.items()} | {"stall": ""}
_PLACES = "brief", "playbook", "documents"


def heading(card: Guidance) -> tuple[str, Tone]:
    kind, tone = _TYPES[card.type]
    subject = card.competitor or _SUBJECTS.get(card.subject, card.subject.replace("_", " "))
    return " · ".join(dict.fromkeys(part.upper() for part in (kind, subject) if part)), tone


def type_name(card_type: str) -> str:
    return next((name for known, (name, _) in _TYPES.items() if known == card_type), card_type)


def source(card: Guidance, state: CallState) -> tuple[str, Evidence | None]:
    """Where the card came from and, if that is a turn, where to find it."""
    kind, _, number = card.source.partition(" ")
    if kind == "turn" and number.isdecimal() and int(number) < len(state.turns):
        turn = state.turns[int(number)]
        who = "you" if turn.speaker == "you" else turn.name or "they"
        return f"From what {who} said at {clock(turn.start)}", Evidence(turn.index, "")
    place, _, name = card.source.partition(": ")
    if place not in _PLACES:
        return f"From {card.source}", None
    if place == "documents":
        name = re.sub(r"#\d+$", "", name)
    else:
        name = name.rpartition("/")[2].replace("_", " ")
    return f"From your {place}: {name}", None


def mark_after(offer: Offer, used: bool) -> bool | None:
    """The same mark again takes it back."""
    return None if offer.used_by == "user" and offer.used is used else used


def use(offer: Offer) -> tuple[str, Tone]:
    if offer.used is None:
        return "Use unknown", "quiet"
    if offer.used_by == "user":
        return ("Used", "good") if offer.used else ("Not used", "plain")
    return ("Seems used", "good") if offer.used else ("Seems not used", "quiet")
