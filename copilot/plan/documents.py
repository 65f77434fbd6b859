"""The seller's own documents, as passages short enough to say."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from copilot.errors import CopilotError
from copilot.plan.document_formats import LABEL, READERS, Block, Heading, Table, read_blocks
from copilot.plan.fields import tidy

MOST_FILES = 200
MOST_WORDS = 60
_MOST_FOLDERS = 2000
_OTHER_DOCUMENTS = {".doc", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".xls", ".xlsx"}

_SENTENCE_BREAK = re.compile(
    r"(?<!\b[A-Z]\.[A-Z]\.)(?<!\b(?:e\.g|i\.e|Inc|Ltd|Mrs)\.)(?<!\b(?:vs|Mr|Ms|Dr|St)\.)"
    r"(?:(?<=[.!?])|(?<=[.!?][”\")])) (?=[“\"($€£]?[^\Wa-z])"
)
_LEANS_BACK = re.compile(
    r"(?:It|Its|This|That|These|Those|They|Their|Both|However|But|Otherwise|Instead|Except)\b"
)


@dataclass(frozen=True)
class Passage:
    heading: str
    """The nearest heading, or the question that this passage is part of the answer to."""
    text: str
    """One or two of the document's sentences, or a table's row."""
    is_reply: bool = False
    """The heading is a question, and these are the first words of its answer."""


def find_documents(folder: Path) -> tuple[list[Path], list[str]]:
    """The files to read, and the problems met. Hidden files and Word's lock files are left out."""
    if not folder.exists():
        return [], []
    paths: list[Path] = []
    problems: list[str] = []

    def refused(error: OSError) -> None:
        problems.append(f"Cannot read {error.filename}: {error.strerror}. Check the folder.")

    for count, (parent, folders, names) in enumerate(os.walk(folder, onerror=refused), 1):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, n) for n in sorted(names) if not n.startswith((".", "~$"))):
            if path.suffix.lower() in READERS:
                paths.append(path)
            elif path.suffix.lower() in _OTHER_DOCUMENTS:
                problems.append(f"{path} is not read. Save it as one of: {', '.join(READERS)}.")
        if len(paths) > MOST_FILES or count > _MOST_FOLDERS:
            problems.append(
                f"{folder} is over the limit of {MOST_FILES} documents in {_MOST_FOLDERS:,}"
                " folders, so only the first are read. Keep the ones that buyers ask about."
            )
            break
    return paths[:MOST_FILES], problems


def read_document(path: Path) -> list[Passage]:
    blocks = read_blocks(path)
    if not blocks and path.suffix.lower() == ".pdf":
        raise CopilotError(f"{path} has no text, and may be a scan. Save it with its text.")
    found = (each for each in _passages(blocks) if len(each.text.split()) <= MOST_WORDS)
    return list(dict.fromkeys(found))


def _passages(blocks: list[Block]) -> Iterator[Passage]:
    heading, is_asked = "", False
    for block in blocks:
        if isinstance(block, list):
            yield from _rows(heading, block)
            is_asked = False
        elif isinstance(block, Heading):
            heading = LABEL.sub("", tidy(block.text))
            is_asked = heading.endswith("?")
        else:
            sentences = _sentences(block)
            while sentences and sentences[0].endswith("?"):
                heading, is_asked = sentences.pop(0), True
            if sentences and sentences[-1].endswith(":") and not is_asked:
                heading = sentences.pop()
            if sentences:
                yield from _paired(heading, sentences, is_asked=is_asked)
                is_asked = False


def _sentences(paragraph: str) -> list[str]:
    text = LABEL.sub("", tidy(paragraph))
    return [LABEL.sub("", sentence) for sentence in _SENTENCE_BREAK.split(text) if sentence]


def _paired(heading: str, sentences: list[str], *, is_asked: bool) -> Iterator[Passage]:
    """A sentence stands alone, unless it opens an answer or the next one leans on it."""
    place = 0
    while place < len(sentences):
        pair, is_reply = sentences[place : place + 2], is_asked and place == 0
        belongs = is_reply or _LEANS_BACK.match(pair[-1])
        taken = pair if belongs and len(" ".join(pair).split()) <= MOST_WORDS else pair[:1]
        yield Passage(heading, " ".join(taken), is_reply)
        place += len(taken)


def _rows(heading: str, table: Table) -> Iterator[Passage]:
    """A row keeps its columns' names. A row that asks a question is a question and its answer."""
    rows = [[tidy(cell) for cell in row] for row in table]
    for place, row in enumerate(rows):
        asks = next((column for column, cell in enumerate(row[:-1]) if cell.endswith("?")), None)
        if asks is not None and place:
            reply = [sentence for cell in row[asks + 1 :] for sentence in _sentences(cell)]
            yield from _paired(row[asks], reply, is_asked=True)
        elif place or len(rows) == 1:
            names = rows[0] if place else [""] * len(row)
            named = zip(names, row, strict=False)
            cells = [f"{name}: {cell}" if name else cell for name, cell in named if cell]
            if len((text := "; ".join(cells)).split()) > MOST_WORDS:
                for cell in row[1:]:
                    yield from _paired(f"{heading} {row[0]}", _sentences(cell), is_asked=False)
            elif text:
                yield Passage(heading, text)
