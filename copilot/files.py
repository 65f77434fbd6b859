"""Reading the user's text files, and writing files that only the user can read."""

import os
import tempfile
from pathlib import Path

from copilot.errors import CopilotError


def read_text(path: Path, limit_mb: int) -> str:
    try:
        if path.stat().st_size > limit_mb * 2**20:
            raise CopilotError(f"{path} is over the limit of {limit_mb} MB. Choose a smaller file.")
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise CopilotError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise CopilotError(f"{path}, line {line}: not UTF-8 text. Save it as UTF-8.") from error


def make_private_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def write_atomically(path: Path, text: str | bytes) -> None:
    """After a crash the file holds either all of the old text or all of the new."""
    make_private_folder(path.parent)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
