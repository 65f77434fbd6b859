"""What the user's own ticks and unticks taught, kept apart from the template."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from copilot.files import write_atomically


@dataclass(frozen=True)
class Lesson:
    item: str
    text: str
    """A buyer's words, already masked."""
    covers: bool


_LESSONS = TypeAdapter(list[Lesson])
_MOST_CALLS = 100


def _folder(root: Path, template_id: str) -> Path:
    return root / hashlib.sha256(template_id.encode()).hexdigest()[:16]


def save_lessons(root: Path, template_id: str, call_id: str, lessons: list[Lesson]) -> None:
    """One file a call, so that deleting the call can take its lessons with it."""
    path = _folder(root, template_id) / f"{call_id}.json"
    if lessons:
        write_atomically(path, _LESSONS.dump_json(lessons).decode())
    else:
        path.unlink(missing_ok=True)


def forget_lessons(root: Path, call_id: str) -> None:
    for folder in root.glob("*"):
        (folder / f"{call_id}.json").unlink(missing_ok=True)


def read_lessons(root: Path, template_id: str) -> list[Lesson]:
    """From the latest calls, oldest first. A damaged file teaches nothing, and stops no call."""
    lessons: list[Lesson] = []
    for path in sorted(_folder(root, template_id).glob("*.json"))[-_MOST_CALLS:]:
        try:
            lessons += _LESSONS.validate_json(path.read_bytes())
        except (OSError, ValidationError):
            continue
    return lessons
