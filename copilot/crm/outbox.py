"""What the user has sent and how far it got, in one file a call.

It holds no words of the call: those are read from the review at each attempt, so that an edit,
a rejection or an erasure still counts while an entry waits.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from copilot.crm.connection import Match
from copilot.errors import CopilotError
from copilot.files import make_private_folder, read_text, write_atomically
from copilot.services import folders


class Entry(BaseModel, extra="forbid", allow_inf_nan=False):
    state: Literal["waiting", "refused", "withdrawn", "done"] = "waiting"
    attempts: int = 0
    retry_at: float = 0.0
    unanswered_at: float | None = None
    """When a request began that may have been carried out. It is saved before the request."""
    record: Match | None = None
    """Where that request was aimed."""
    remote_id: str = ""
    problem: str = ""


class Tray(BaseModel, extra="forbid"):
    """One call's business with one CRM."""

    record: Match | None = None
    entries: dict[str, Entry] = {}
    """By the write's key."""
    fields_key: str = ""
    """The entry for the mapped fields' latest values."""


class _File(BaseModel, extra="forbid"):
    call: str
    trays: dict[str, Tray]


def tray(call: str, crm: str) -> Tray:
    path = _path(call)
    return _read(path).trays.get(crm, Tray()) if path.exists() else Tray()


def waiting_calls(crm: str) -> tuple[list[str], str]:
    """And the cause, if a file cannot be read: that one holds up no other."""
    calls, problem = [], ""
    for path in sorted(folders.outbox().glob("*.json")):
        try:
            file = _read(path)
        except CopilotError as error:
            problem = str(error)
            continue
        if any(each.state == "waiting" for each in file.trays.get(crm, Tray()).entries.values()):
            calls.append(file.call)
    return calls, problem


@contextmanager
def changing(call: str, crm: str) -> Iterator[Tray]:
    path = _path(call)
    with lock("changing"):
        file = _read(path) if path.exists() else _File(call=call, trays={})
        yield file.trays.setdefault(crm, Tray())
        _save(path, file.model_dump_json())


def update(call: str, crm: str, key: str, entry: Entry) -> bool:
    """False if the call has been deleted meanwhile."""
    path = _path(call)
    with lock("changing"):
        if not path.exists():
            return False
        file = _read(path)
        file.trays.setdefault(crm, Tray()).entries[key] = entry
        _save(path, file.model_dump_json())
        return True


def forget(call: str) -> None:
    if _path(call).exists():
        with lock("changing"):
            _path(call).unlink(missing_ok=True)


def paused_until(crm: str) -> float:
    try:
        return float((folders.outbox() / f"{crm}.pause").read_text())
    except (OSError, ValueError):
        return 0.0


def pause(crm: str, until: float) -> None:
    _save(folders.outbox() / f"{crm}.pause", str(until))


@contextmanager
def lock(name: str) -> Iterator[None]:
    """Across processes. The system releases it if its holder is killed."""
    held = FileLock(folders.outbox() / f"{name}.lock", mode=0o600)
    try:
        make_private_folder(folders.outbox())
        held.acquire()
    except OSError as error:
        raise _unwritable(error) from error
    try:
        yield
    finally:
        held.release()


def _path(call: str) -> Path:
    return folders.outbox() / f"{hashlib.sha256(call.encode()).hexdigest()[:24]}.json"


def _read(path: Path) -> _File:
    try:
        return _File.model_validate_json(read_text(path, 10))
    except ValidationError as error:
        raise CopilotError(
            f"{path} is damaged ({error.errors()[0]['msg']}). Delete it, and look in the CRM"
            " before you send that call again."
        ) from error


def _save(path: Path, text: str) -> None:
    try:
        write_atomically(path, text)
    except OSError as error:
        raise _unwritable(error) from error


def _unwritable(error: OSError) -> CopilotError:
    return CopilotError(f"Cannot write in {folders.outbox()}: {error.strerror}. Check that folder.")
