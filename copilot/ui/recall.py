"""What earlier calls left, in the user's words."""

from datetime import datetime

from copilot.call.events import Recalled


def day(iso_date: str) -> str:
    try:
        date = datetime.fromisoformat(iso_date)
    except ValueError:
        return iso_date
    return f"{date.day} {date:%b %Y}"


def owed_line(promise: Recalled) -> str:
    who = {"you": "You", "them": "They", None: "Someone"}[promise.owner]
    return f"{who} said on {day(promise.date)}: “{promise.quote}”"
