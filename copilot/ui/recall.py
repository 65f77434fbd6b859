"""What earlier calls left, in the user's words."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from copilot.call.events import Recalled

if TYPE_CHECKING:
    from copilot.workflows.library import Row


def day(iso_date: str) -> str:
    try:
        date = datetime.fromisoformat(iso_date)
    except ValueError:
        return iso_date
    return f"{date.day} {date:%b %Y}"


def minutes(seconds: float) -> str:
    return f"{max(round(seconds / 60), 1)} min"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def short_title(call: Row) -> str:
    """For where the account is shown already."""
    return call.title.removeprefix(f"{call.account} · ") or call.template


def call_name(call: Row) -> str:
    return " · ".join(dict.fromkeys(filter(None, (call.account, short_title(call)))))


def owed_line(promise: Recalled) -> str:
    who = {"you": "You", "them": "They", None: "Someone"}[promise.owner]
    return f"{who} said on {day(promise.date)}: “{promise.quote}”"
