"""The types of artifact, and what each must hold."""

import re
from collections.abc import Callable
from datetime import date, datetime
from typing import Any

from copilot.call.template import SIDES, AgentName
from copilot.review.artifact import Draft

TYPES: dict[str, str] = {
    "summary": "Summary",
    "action_item": "Action item",
    "email": "Follow-up e-mail",
    "note": "Note",
    "appointment": "Appointment",
    "needs_date": "Needs a date",
    "calculation": "Calculation",
    "scenarios": "Loan scenarios",
    "eligibility": "Eligibility",
    "five_cs": "The five Cs",
    "risk_flag": "Risk flag",
    "review_item": "Review item",
    "testimonial": "Testimonial",
    "story": "Story",
    "content_idea": "Content idea",
}
"""With their titles, in reading order."""
ONE_A_CALL = frozenset({"summary", "email"})
FIGURES = frozenset({"calculation", "scenarios", "eligibility", "five_cs"})
"""Worked out from the loan facts, so out of date once a fact changes."""
LOAN_AGENTS: tuple[AgentName, ...] = ("calculator", "loan_officer", "underwriter")
CATEGORIES = "credit", "income", "employment", "property", "compliance", "assets", "dti"
SEVERITIES = "low", "medium", "high", "critical"

_Check = tuple[Callable[[Any], object], str]
_WORDS: _Check = (lambda value: isinstance(value, str) and value.strip(), "some words")


def _one_of(*choices: str) -> _Check:
    return (lambda value: value in choices), f"one of {', '.join(choices)}"


_REQUIRED: dict[str, dict[str, _Check]] = {
    "action_item": {
        "owner": (lambda value: value is None or value in SIDES, "you or them"),
        "due": (
            lambda value: value is None or date.fromisoformat(value),
            "a date such as 2027-01-22",
        ),
    },
    "email": {"subject": _WORDS},
    "appointment": {
        "start": (
            lambda value: datetime.fromisoformat(value).tzinfo,
            "a time with its zone, such as 2027-01-25T18:00-05:00",
        )
    },
    "risk_flag": {
        "category": _one_of(*CATEGORIES),
        "severity": _one_of(*SEVERITIES),
        "mitigation": _WORDS,
    },
}


def is_time(name: str, value: object) -> bool:
    """A field that holds a date or a time, whose digits are never to be masked."""
    is_iso = re.fullmatch(r"\d{4}-\d\d-\d\d([T ]\d\d:[\d:.+Z-]+)?", str(value))
    return name in ("due", "start", "end") and bool(is_iso)


def fault_in(draft: Draft) -> str:
    """What its type requires and it lacks; empty if nothing."""
    if draft.type not in TYPES:
        return "its type is unknown"
    if not draft.text.strip():
        return "it needs some text"
    if not 0 <= draft.confidence <= 1:
        return "its confidence must be from 0 to 1"
    for name, (holds, wanted) in _REQUIRED.get(draft.type, {}).items():
        try:
            valid = holds(draft.fields.get(name))
        except (TypeError, ValueError):
            valid = False
        if not valid:
            return f"“{name}” must be {wanted}"
    return ""
