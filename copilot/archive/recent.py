"""Finding saved calls. A damaged journal is passed over, and hides no other."""

import json
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path

from copilot.archive.journal import read_journal
from copilot.call.events import Event
from copilot.call.state import CallState, fold
from copilot.errors import CopilotError


@dataclass(frozen=True)
class Head:
    """What a journal's first line says."""

    path: Path
    account: str
    started: datetime


@dataclass(frozen=True)
class Recent:
    id: str
    path: Path
    account: str
    template: str
    """The template's name."""
    started: datetime
    seconds: float
    covered: int
    items: int


def heads(folder: Path) -> list[Head]:
    """Oldest first. Only first lines are read."""
    found = filter(None, map(_head, folder.glob("*.jsonl")))
    return sorted(found, key=lambda head: (head.started, head.path))


def _head(path: Path) -> Head | None:
    try:
        with path.open("rb") as file:
            first = json.loads(file.readline())
        account, started = first.get("account", ""), datetime.fromisoformat(first["started"])
        return Head(path, account, started.astimezone()) if isinstance(account, str) else None
    except (OSError, ValueError, KeyError, TypeError, AttributeError, OverflowError):
        return None


def open_call(path: Path) -> tuple[CallState, list[Event]]:
    events = read_journal(path)
    try:
        state = fold(events)
        if not all(0 <= promise.turn < len(state.turns) for promise in state.promises):
            raise IndexError
    except (LookupError, ValueError) as error:
        raise CopilotError(
            f"{path} is damaged: it names a turn or an item that it does not hold. Restore it."
        ) from error
    return state, events


def recent_calls(folder: Path, count: int) -> list[Recent]:
    """Newest first."""
    return list(islice(filter(None, map(_recent, reversed(heads(folder)))), count))


def _recent(head: Head) -> Recent | None:
    try:
        state, _ = open_call(head.path)
    except CopilotError:
        return None
    return Recent(
        state.started.id,
        head.path,
        head.account,
        state.template.name,
        head.started,
        state.seconds,
        state.covered_count,
        len(state.items),
    )
