"""A call's page as a Word document."""

import io
from datetime import UTC, datetime

from copilot.archive.page import Kind, Words, one_line, page
from copilot.call.state import CallState

_STYLES: dict[Kind, str] = {
    "title": "Title",
    "heading": "Heading 1",
    "subheading": "Heading 2",
    "point": "List Bullet",
    "ticked": "List",
    "unticked": "List",
}
_BOXES: dict[Kind, str] = {"ticked": "☑ ", "unticked": "☐ "}
_LONGEST_PROPERTY = 255


def to_docx(state: CallState) -> bytes:
    from docx import Document

    document = Document()
    about = document.core_properties
    about.title = one_line(state.title)[:_LONGEST_PROPERTY]
    about.author = about.comments = ""
    about.created = about.modified = datetime.fromisoformat(state.started.started).astimezone(UTC)
    for line in page(state):
        paragraph = document.add_paragraph(_BOXES.get(line.kind, ""), _STYLES.get(line.kind))
        for part in line.parts:
            if isinstance(part, Words):
                run = paragraph.add_run(one_line(part.text))
                run.bold, run.italic = part.style == "bold" or None, part.style == "italic" or None
            else:
                paragraph.add_run(part)
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()
