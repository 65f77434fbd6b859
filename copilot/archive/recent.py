"""Finding saved calls. A damaged journal is passed over, and hides no other."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path

from copilot.archive.journal import read_journal
from copilot.call.events import Event
from copilot.call.state import CallState, fold
from copilot.errors import CopilotError


@dataclass(frozen=True)
class Head:
    """When a call began, and whose it now is."""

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
    """Oldest first. This does without the index, so that no call waits for one to be built."""
    found = filter(None, map(_head, folder.glob("[!.]*.jsonl")))
    return sorted(found, key=lambda head: (head.started, head.path))


def _head(path: Path) -> Head | None:
    try:
        stat = path.stat()
        return _read_head(path, stat.st_size, stat.st_mtime_ns)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, OverflowError):
        return None


@lru_cache(maxsize=50_000)
def _read_head(path: Path, _size: int, _mtime: int) -> Head | None:
    line, _, rest = path.read_bytes().partition(b"\n")
    first = json.loads(line)
    account = _last_move(rest, first.get("account", ""))
    started = datetime.fromisoformat(first["started"]).astimezone()
    return Head(path, account, started) if isinstance(account, str) else None


def _last_move(lines: bytes, account: object) -> object:
    if b'"account"' in lines:
        for line in lines.split(b"\n"):
            with suppress(ValueError, KeyError, TypeError):
                if b'"account"' in line and (event := json.loads(line))["event"] == "account":
                    account = event["account"]
    return account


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
        state.account,
        state.template.name,
        head.started,
        state.seconds,
        state.covered_count,
        len(state.items),
    )
