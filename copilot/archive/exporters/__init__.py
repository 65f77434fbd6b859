"""A call in other formats: as the user corrected it, with personal details masked."""

from collections.abc import Callable, Sequence
from pathlib import Path

from copilot.archive.exporters.masking import masked
from copilot.archive.exporters.subtitles import to_vtt
from copilot.archive.exporters.table import to_csv
from copilot.archive.exporters.word import to_docx
from copilot.archive.journal import line_of
from copilot.archive.markdown import to_markdown, to_text
from copilot.call.events import Event
from copilot.call.state import fold
from copilot.errors import CopilotError
from copilot.files import write_atomically
from copilot.services import folders

_WRITERS: dict[str, Callable[[list[Event]], bytes]] = {
    "md": lambda events: to_markdown(fold(events)).encode(),
    "jsonl": lambda events: "".join(map(line_of, events)).encode(),
    "vtt": lambda events: to_vtt(fold(events)).encode(),
    "docx": lambda events: to_docx(fold(events)),
    # Without the byte-order mark, Excel garbles accents.
    "csv": lambda events: to_csv(fold(events)).encode("utf-8-sig"),
    "txt": lambda events: to_text(fold(events)).encode(),
}
FORMATS = tuple(_WRITERS)
"""Each is also its files' suffix. `txt` is what the clipboard gets."""
BINARY = ("docx",)


def export(events: Sequence[Event], format: str) -> bytes:
    if format not in _WRITERS:
        raise CopilotError(f"There is no format “{format}”. Choose one of {', '.join(FORMATS)}.")
    return _WRITERS[format](masked(events))


def save_export(events: Sequence[Event], format: str, path: Path) -> None:
    save_outside(export(events, format), path)


def save_outside(data: bytes, path: Path) -> None:
    """The file is replaced whole or not at all, and only the user can read it."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        elif path.resolve().parent == folders.calls().resolve():
            raise CopilotError(f"{path} is among the saved calls. Export to another folder.")
        else:
            write_atomically(path.resolve(), data)
    except OSError as error:
        raise CopilotError(
            f"Cannot write {path}: {error.strerror}. Choose another file."
        ) from error
