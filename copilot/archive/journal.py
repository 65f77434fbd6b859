"""A call's journal: one JSON event a line, only ever appended to."""

import json
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from copilot.call.events import FORMAT, Event, Started, as_dict
from copilot.errors import CopilotError


def line_of(event: Event) -> str:
    return json.dumps(as_dict(event), separators=(",", ":")) + "\n"


@cache
def _events() -> TypeAdapter[Event]:
    return TypeAdapter(Annotated[Event, Field(discriminator="event")])


def read_journal(path: Path) -> list[Event]:
    """A last line that a crash cut short is left out."""
    try:
        lines = path.read_bytes().split(b"\n")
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
