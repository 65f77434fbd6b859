"""A call as a page that a person can read."""

import re
from collections.abc import Callable, Mapping

from copilot.archive.page import LISTED, Kind, Words, one_line, page
from copilot.call.state import CallState

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#!]|^[-+=]|(?<=:)/(?=/)|(?<=www)\.|(?<=\w)@")
_LIST_SIGNS: dict[Kind, str] = {"point": "- ", "ticked": "- [x] ", "unticked": "- [ ] "}
_HEADING_SIGNS: dict[Kind, str] = {"title": "# ", "heading": "## ", "subheading": "### "}
_EMPHASIS = {"plain": "", "bold": "**", "italic": "*"}


def plain(text: str) -> str:
    """`text` on one line, with nothing that Markdown would treat as markup or make a link of."""
    escaped = _MARKUP.sub(r"\\\g<0>", one_line(text))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def to_markdown(state: CallState) -> str:
    def written(words: Words) -> str:
        return _EMPHASIS[words.style] + plain(words.text) + _EMPHASIS[words.style]

    return _laid_out(state, _LIST_SIGNS | _HEADING_SIGNS, written)


def to_text(state: CallState) -> str:
    """The same page for where Markdown is not drawn, such as an e-mail."""
    return _laid_out(state, _LIST_SIGNS, lambda words: one_line(words.text))


def _laid_out(state: CallState, signs: Mapping[Kind, str], written: Callable[[Words], str]) -> str:
    lines, in_list = [], False
    for line in page(state):
        if not (in_list and line.kind in LISTED):
            lines.append("")
        in_list = line.kind in LISTED
        parts = (part if isinstance(part, str) else written(part) for part in line.parts)
        lines.append(signs.get(line.kind, "") + "".join(parts))
    return "\n".join(lines[1:]) + "\n"
