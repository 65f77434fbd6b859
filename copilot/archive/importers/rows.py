"""A text, Markdown or Word file as plain rows. A heading starts with "# "."""

import re
import zipfile
from pathlib import Path

from copilot.archive.importers.script import Unreadable
from copilot.archive.transcripts import LIMIT_MB
from copilot.files import read_text

MOST_ROWS = 500_000
_UNPACKED_LIMIT_MB = 100
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x01-\x08\x0e-\x1b\ufeff\u200b\u200e\u200f\u2060]")
_EMPHASIS = re.compile(r"(?<!\\)(\*\*|__)(\S.{0,200}?)(?<!\\)\1")
_LINK = re.compile(
    r"(?<!\\)\[([^\[\]]{0,200})\]\((?:https?:|#|mailto:)[^()\s]{0,500}\)|\{#[^{}]*\}"
)
_BULLET = re.compile(r"^(?:[-*+>] )+")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def read_rows(path: Path) -> list[str]:
    suffix = path.suffix.lower()
    text = _word(path) if suffix == ".docx" else read_text(path, LIMIT_MB)
    if "\0" in text:
        raise Unreadable("not UTF-8 text. Save it as UTF-8.")
    if text.count("\n") > MOST_ROWS:
        raise Unreadable(f"over the limit of {MOST_ROWS:,} lines. Split it.")
    rows = [row.strip() for row in _INVISIBLE.sub("", text).replace("\xa0", " ").split("\n")]
    return list(map(_unmarked, rows)) if suffix == ".md" else rows


def _unmarked(row: str) -> str:
    """Only the markup that tools add is removed, so that "2*3*4" stays as it was said."""
    row = _LINK.sub(r"\1", _EMPHASIS.sub(r"\2", _BULLET.sub("", row)))
    if row.startswith("*This editable"):
        row = row.strip("*")
    return _ESCAPE.sub(r"\1", row).strip()


def _word(path: Path) -> str:
    import docx
    from docx.oxml.ns import qn

    try:
        with path.open("rb") as file, zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > _UNPACKED_LIMIT_MB * 2**20:
                raise Unreadable(f"it unpacks to over {_UNPACKED_LIMIT_MB} MB. Split it.")
            body = docx.Document(file).element.body
        return "\n".join(
            "# " * (paragraph.style or "").startswith("Heading") + paragraph.text
            for paragraph in body.iter(qn("w:p"))
        )
    except Unreadable:
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or "it is not a sound .docx file"
        raise Unreadable(f"{cause}. Check the path, or save it again from Word.") from error
