"""Turns a review into the notes, tasks, meetings and fields that a CRM is given."""

import hashlib
import json
from dataclasses import replace
from datetime import date, datetime

from copilot.crm.connection import Match, Write
from copilot.crm.mapping import Mapped, mapped_values
from copilot.crm.outgoing import cleared, details, heading, in_full, value
from copilot.errors import CopilotError
from copilot.review.artifact import Artifact, Review
from copilot.review.calendar import USUAL_MINUTES, appointments

_TASKS = "action_item", "review_item", "needs_date", "appointment"


def writes_of(
    review: Review, began: datetime, account: str, record: Match | None, mapping: list[Mapped]
) -> dict[str, Write]:
    """By artifact id; the fields are under "". The e-mail is the user's to send, so it stays."""
    about = {"account": account} if account else {}
    blank = Write("", review.call, "note", record, "", "", began.isoformat(), fields=about)
    writes = {
        each.id: _write(each, blank)
        for each in cleared(review)
        if each.is_approved and each.draft.type != "email"
    }
    if values := mapped_values(review, mapping, record.kind if record else None):
        key = _key(review.call, json.dumps([record and record.id, values], sort_keys=True))
        writes[""] = replace(blank, key=key, kind="fields", title=account, fields=values)
    return writes


def _write(artifact: Artifact, blank: Write) -> Write:
    draft = artifact.draft
    note = replace(
        blank,
        key=_key(blank.call, artifact.id),
        title=f"{heading(artifact)}, {blank.at[:10]}",
        body=in_full(artifact),
        fields=blank.fields | {"type": draft.type} | details(artifact),
    )
    title = draft.text.strip().partition("\n")[0]
    try:
        if appointments([artifact]):
            start = datetime.fromisoformat(value(artifact, "start"))
            at = (start if start.tzinfo else start.astimezone()).isoformat()
            minutes = int(draft.fields.get("minutes") or USUAL_MINUTES)
            return replace(note, kind="meeting", title=title, at=at, minutes=minutes)
        if draft.type not in _TASKS:
            return note
        due = value(artifact, "due")
        if draft.fields.get("owner") == "them":
            title = f"Waiting on {value(artifact, 'assignee') or 'them'}: {title}"
        return replace(
            note, kind="task", title=title, due=date.fromisoformat(due).isoformat() if due else None
        )
    except (ValueError, TypeError):
        raise CopilotError(f"The date of “{title}” cannot be read. Correct it first.") from None


def _key(call: str, what: str) -> str:
    return "dc" + hashlib.sha256(f"{call}\n{what}".encode()).hexdigest()[:16]
