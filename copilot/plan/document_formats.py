"""Each kind of document as the same few blocks: headings, paragraphs and tables."""

import logging
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from copilot.errors import CopilotError
from copilot.files import read_text

LIMIT_MB = 20
MOST_PAGES = 300
_UNPACKED_LIMIT_MB = 200
_HEADING_WORDS = 8

_BULLET = re.compile(r"(?:[-*•▪◦–]|\d{1,2}[.)])\s+")
LABEL = re.compile(r"^(?:Q|A|Question|Answer)[:.]\s", re.IGNORECASE)
_FULL_STOP = re.compile(r"[.!?:][”\")]?$")


@dataclass(frozen=True)
class Heading:
    text: str


Table = list[list[str]]
"""Rows of cells, with the header first."""
Block = Heading | str | Table


def _markdown(path: Path) -> Iterator[Block]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    def plain(node: SyntaxTreeNode) -> str:
        if node.type in ("text", "code_inline"):
            return node.content
        if node.type in ("softbreak", "hardbreak", "html_inline"):
            return " "
        return "".join(plain(child) for child in node.children if child.type != "image")

    text = re.sub(r"\A---\n\w+:.*?\n---\n", "", read_text(path, LIMIT_MB), flags=re.DOTALL)
    for node in SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).walk():
        if node.type == "heading":
            yield Heading(plain(node))
        elif node.type == "table":
            yield [list(map(plain, row.children)) for row in node.walk() if row.type == "tr"]
        elif node.type == "paragraph":
            parts = [part.type for part in node[0].children if part.type != "text" or part.content]
            yield Heading(plain(node)) if parts == ["strong"] else plain(node)


def _word(path: Path) -> Iterator[Block]:
    import docx
    import docx.table

    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > _UNPACKED_LIMIT_MB * 2**20:
            raise CopilotError(f"{path} unpacks to over {_UNPACKED_LIMIT_MB} MB. Split it.")
    for part in docx.Document(str(path)).iter_inner_content():
        if isinstance(part, docx.table.Table):
            yield [[cell.text for cell in row.cells] for row in part.rows]
        elif re.fullmatch(r"Title|Heading \d", part.style.name if part.style else ""):
            yield Heading(part.text)
        elif part.text.strip():
            is_bold = all(run.bold for run in part.runs if run.text.strip())
            yield Heading(part.text) if is_bold and part.runs else part.text


def _pdf(path: Path) -> Iterator[Block]:
    import pypdf

    # Its warnings quote the document.
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    reader = pypdf.PdfReader(path)
    if reader.is_encrypted and not reader.decrypt(""):
        raise CopilotError(f"{path} needs a password. Save a copy without one.")
    if len(reader.pages) > MOST_PAGES:
        raise CopilotError(f"{path} is over the limit of {MOST_PAGES} pages. Split it.")
    return _unmarked("\n".join(page.extract_text().strip() for page in reader.pages))


def _text(path: Path) -> Iterator[Block]:
    return _unmarked(read_text(path, LIMIT_MB))


def _unmarked(text: str) -> Iterator[Block]:
    """Joins wrapped lines. A short line on its own, with no full stop, is a heading."""
    lines = [line.strip() if re.search(r"\w", line) else "" for line in text.splitlines()]
    held: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if not line:
            continue
        held.append(line)
        is_short = len(held) == 1 and len(line.split()) <= _HEADING_WORDS and ". " not in line
        may_end = not following[:1].islower() and (is_short or _FULL_STOP.search(line))
        if may_end or not following or _BULLET.match(following) or LABEL.match(following):
            if bullet := _BULLET.match(held[0]):
                yield " ".join(held)[bullet.end() :]
            elif is_short and not re.search(r"[.!:]", line):
                yield Heading(line)
            else:
                yield " ".join(held)
            held = []


READERS: dict[str, Callable[[Path], Iterator[Block]]] = {
    ".md": _markdown,
    ".txt": _text,
    ".docx": _word,
    ".pdf": _pdf,
}


def read_blocks(path: Path) -> list[Block]:
    try:
        if path.stat().st_size > LIMIT_MB * 2**20:
            raise CopilotError(f"{path} is over the limit of {LIMIT_MB} MB. Split it.")
        return list(READERS[path.suffix.lower()](path))
    except CopilotError:
        raise
    except Exception as error:
        cause = getattr(error, "strerror", None) or f"it is not a sound {path.suffix} file"
        raise CopilotError(f"Cannot read {path}: {cause}. Save it again.") from error
