"""An artifact's own values: which can be edited, and how each is written and read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from copilot.call.template import SIDES
from copilot.review.artifact import Draft
from copilot.review.kinds import SEVERITIES
from copilot.ui.inbox.words import when

_DAY_MINUTES = 24 * 60
_TOLD_TIME = r"(?: on [^()]*\(\S+\)| on [\w ]+: agree a time|: agree a day)\."


def _minutes(text: str) -> int:
    if not 0 < int(text) <= _DAY_MINUTES:
        raise ValueError(text)
    return int(text)


def _start(text: str) -> str:
    if ":" not in text:
        raise ValueError(text)
    return datetime.fromisoformat(text).isoformat()


@dataclass(frozen=True)
class Value:
    caption: str
    example: str = ""
    read: Callable[[str], Any] = str
    choices: dict[str, str] = field(default_factory=dict)


def _one_of(*values: str) -> dict[str, str]:
    return {value: value.capitalize() for value in values}


VALUES = {
    "owner": Value("Owner", choices=_one_of(*SIDES)),
    "assignee": Value("Person or role"),
    "due": Value("Due", "2027-01-22", lambda text: date.fromisoformat(text).isoformat()),
    "subject": Value("Subject"),
    "start": Value("Starts", "2027-01-22 14:30", _start),
    "minutes": Value("Minutes", "30", _minutes),
    "time_zone": Value("Time zone", "America/Chicago", lambda text: ZoneInfo(text).key),
    "participants": Value(
        "With", read=lambda text: [*filter(None, map(str.strip, text.split(",")))]
    ),
    "severity": Value("Severity", choices=_one_of(*SEVERITIES)),
    "mitigation": Value("Mitigation"),
}
_MEETING = "start", "minutes", "time_zone", "participants"
_EDITABLE = {
    "action_item": ("owner", "assignee", "due"),
    "email": ("subject",),
    "appointment": _MEETING,
    "needs_date": _MEETING,
    "risk_flag": ("severity", "mitigation"),
}


def written(draft: Draft) -> dict[str, str]:
    """The editable values, as the form shows them."""
    shown = {}
    for name in _EDITABLE.get(draft.type, ()):
        value = draft.fields.get(name) or ""
        shown[name] = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if shown.get("start"):
        shown["start"] = shown["start"][:16].replace("T", " ")
    return shown


def read(draft: Draft, typed: dict[str, str], began: datetime) -> tuple[dict[str, Any], str]:
    """The changes that can be used, and why any other cannot."""
    before, changes, problem = written(draft), dict[str, Any](), ""
    for name, text in typed.items():
        if text != before.get(name):
            value = VALUES[name]
            try:
                changes[name] = value.read(text.strip()) if text.strip() else None
            except (ValueError, OSError, ZoneInfoNotFoundError):
                problem = f"“{value.caption}” is not saved: write it like {value.example}."
    if problem:
        changes.pop("start", None)
        changes.pop("time_zone", None)
    elif changes.keys() & {"start", "time_zone"}:
        start = changes.get("start", before["start"])
        if start:
            changes["start"] = _zoned(datetime.fromisoformat(start), draft, changes, began)
    return changes, problem


def retold(draft: Draft, text: str, changes: dict[str, Any]) -> str:
    """Where the text still gives a meeting's time in the agent's words, it follows a new start."""
    if not (changes.get("start") and (title := draft.fields.get("title"))):
        return text
    start = datetime.fromisoformat(changes["start"])
    told = f"{title} on {start:%A} {when(start)} ({start.tzname()})."
    return re.sub(f"^{re.escape(title)}{_TOLD_TIME}", lambda _: told, text)


def _zoned(start: datetime, draft: Draft, changes: dict[str, Any], began: datetime) -> str:
    """A typed time is in the meeting's zone; failing that, in the one that it or the call had."""
    if start.tzinfo:
        return start.isoformat()
    try:
        zone = ZoneInfo(changes.get("time_zone", draft.fields.get("time_zone")) or "")
    except (ValueError, OSError, ZoneInfoNotFoundError):
        old = draft.fields.get("start")
        known = datetime.fromisoformat(old) if old else began
        if known.utcoffset() == known.astimezone().utcoffset():
            return start.astimezone().isoformat()
        return start.replace(tzinfo=known.tzinfo).isoformat()
    return start.replace(tzinfo=zone).isoformat()
