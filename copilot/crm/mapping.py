"""Which of a call's values go into which of a record's fields."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import get_args

from copilot.crm.connection import RecordKind
from copilot.crm.names import api_name
from copilot.crm.outgoing import cleared, value
from copilot.errors import CopilotError
from copilot.review.artifact import Review

_FACTS = (
    *("price", "down_payment", "loan_amount", "monthly_income", "monthly_debts"),
    *("credit_score", "rate_percent", "term_years"),
)
SOURCES = ("summary", "next_step", "next_step_due", "next_meeting", "recipient", *_FACTS)


@dataclass(frozen=True)
class Mapped:
    kind: str
    field: str
    source: str


def read_mapping(lines: Iterable[str]) -> list[Mapped]:
    return [_mapped(line) for line in lines]


def _mapped(line: str) -> Mapped:
    target, _, source = (part.strip() for part in line.partition("="))
    kind, _, field = target.partition(".")
    if kind.lower() not in get_args(RecordKind) or not field:
        raise CopilotError(
            f"“{line}” in crm_fields names no field of a lead, contact, deal or loan."
            " Write it like deal.amount = loan_amount."
        )
    if source.lower() not in SOURCES:
        raise CopilotError(f"“{line}” in crm_fields needs one of these: {', '.join(SOURCES)}.")
    return Mapped(kind.lower(), api_name(field, "crm_fields"), source.lower())


def mapped_values(review: Review, mapping: list[Mapped], kind: str | None) -> dict[str, str]:
    """What was not said or not approved is left out, so no field is ever emptied."""
    known = _values(review)
    return {
        each.field if kind else f"{each.kind}.{each.field}": known[each.source]
        for each in mapping
        if kind in (None, each.kind) and known.get(each.source)
    }


def _values(review: Review) -> dict[str, str]:
    known = {"recipient": review.confirmed.get("recipient", "")}
    for summary in cleared(review, "summary")[:1]:
        known["summary"] = summary.draft.text
    if tasks := cleared(review, "action_item"):
        first = min(tasks, key=lambda task: value(task, "due") or "never")
        known |= {"next_step": first.draft.text, "next_step_due": value(first, "due")}
    for meeting in cleared(review, "appointment")[:1]:
        known["next_meeting"] = value(meeting, "start")
    figures_approved = bool(cleared(review, "calculation"))
    for name in _FACTS:
        figure = review.facts.get(name)
        if figure is not None and (figures_approved or name in review.corrected_facts):
            known[name] = f"{Decimal(str(figure)).normalize():f}"
    return known
