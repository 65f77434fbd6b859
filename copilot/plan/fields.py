"""The kinds of text that briefs and playbooks are made of."""

import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

MOST_CHARACTERS = 1000
MOST_LINES = 200


def tidy(text: str) -> str:
    """On one line, with single spaces, and each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def folded(text: str) -> str:
    """Equal for texts that differ only in letter case, spacing or Unicode form."""
    shown = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return tidy(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", shown).casefold()))


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _distinct(lines: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, lines)))


Line = Annotated[str, StringConstraints(max_length=MOST_CHARACTERS), AfterValidator(tidy)]
Lines = Annotated[
    tuple[Line, ...],
    Field(max_length=MOST_LINES),
    BeforeValidator(_as_list),
    AfterValidator(_distinct),
]
"""A list without its blanks and repeats. A lone string is a list of one."""
