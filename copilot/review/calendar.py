"""Appointments as an iCalendar file."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from copilot.errors import CopilotError
from copilot.review.artifact import Artifact

USUAL_MINUTES = 30
"""A calendar needs an end, even where none was said."""
_MOST_MINUTES = 7 * 24 * 60


def appointments(artifacts: Iterable[Artifact]) -> list[Artifact]:
    """Those that belong in a calendar: not rejected, and with a start."""
    return [
        each
        for each in artifacts
        if each.draft.type in ("appointment", "needs_date")
        and each.draft.fields.get("start")
        and each.state != "rejected"
    ]


def to_ics(artifacts: Iterable[Artifact]) -> bytes:
    """Times are in UTC, which every calendar shows in its owner's zone. Nobody is invited."""
    from icalendar import Calendar, Event

    calendar = Calendar()
    calendar.add("prodid", "-//Discovery Copilot//EN")
    calendar.add("version", "2.0")
    for artifact in appointments(artifacts):
        draft = artifact.draft
        start, end = _times(artifact)
        people = draft.fields.get("participants") or []
        lines = [draft.text, f"“{draft.quote}”"]
        if people:
            lines.append(f"With: {people if isinstance(people, str) else ', '.join(people)}")
        title = draft.text if artifact.edited else draft.fields.get("title") or draft.text
        identity = sha256(f"{artifact.id}\n{draft.quote}".encode()).hexdigest()[:32]
        event = Event()
        event.add("uid", f"{identity}@discovery-copilot")
        event.add("dtstamp", datetime.now(UTC))
        event.add("dtstart", start)
        event.add("dtend", end)
        event.add("summary", _printable(title).partition("\n")[0])
        event.add("description", _printable("\n".join(lines)))
        event.add("status", "TENTATIVE" if artifact.state == "pending_review" else "CONFIRMED")
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _times(artifact: Artifact) -> tuple[datetime, datetime]:
    fields = artifact.draft.fields
    try:
        start = datetime.fromisoformat(fields["start"]).astimezone(UTC)
        minutes = int(fields.get("minutes") or USUAL_MINUTES)
        if not 0 < minutes <= _MOST_MINUTES:
            raise ValueError(minutes)
        return start, start + timedelta(minutes=minutes)
    except (TypeError, ValueError, OverflowError):
        raise CopilotError(
            "An appointment's start or length cannot be read. Correct it in the inbox."
        ) from None


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
