"""A call's journal: one JSON event a line, only ever appended to."""

import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, TypeAdapter, ValidationError

from copilot.call.events import FORMAT, Event, Started, as_dict
from copilot.errors import CopilotError
from copilot.files import make_private_folder, write_atomically

if TYPE_CHECKING:
    from filelock import BaseFileLock


def new_call_id(started: datetime) -> str:
    return f"{started:%Y-%m-%d-%H%M%S}-{os.urandom(2).hex()}"


def line_of(event: Event) -> str:
    return json.dumps(as_dict(event), separators=(",", ":")) + "\n"


def journal_lock(path: Path) -> "BaseFileLock":
    """Held while a call is live or being changed. The system lets go of it if the app dies."""
    from filelock import FileLock

    locks = path.parent.with_name("locks")
    make_private_folder(locks)
    return FileLock(locks / f"{path.stem}.lock", timeout=0, mode=0o600, thread_local=False)


def is_live(path: Path) -> bool:
    try:
        with journal_lock(path):
            return False
    except TimeoutError:
        return True


def write_journal(path: Path, events: Iterable[Event]) -> None:
    write_atomically(path, "".join(map(line_of, events)))


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="event")])


def read_journal(path: Path) -> list[Event]:
    """A last line that a crash cut short is left out."""
    try:
        lines = path.read_bytes().removeprefix(BOM_UTF8).split(b"\n")
    except OSError as error:
        raise CopilotError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    events: list[Event] = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                events.append(_events().validate_json(line))
        except ValidationError as error:
            if number < len(lines):
                raise CopilotError(
                    f"{path}, line {number} is damaged ({error.errors()[0]['msg']})."
                    " Correct or remove that line."
                ) from error
    if not events or not isinstance(events[0], Started):
        raise CopilotError(f"{path} does not begin with a call event, so it is not a saved call.")
    if events[0].format > FORMAT:
        raise CopilotError(f"{path} was saved by a newer release. Upgrade the app to open it.")
    return events
