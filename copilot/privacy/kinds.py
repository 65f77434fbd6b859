"""The kinds of detail, and how one is masked."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    SSN = "SSN"
    CARD = "CARD"
    ACCOUNT = "ACCOUNT"
    PHONE = "PHONE"
    EMAIL = "EMAIL"
    ADDRESS = "ADDRESS"
    BIRTH_DATE = "BIRTH_DATE"

    @property
    def mask(self) -> str:
        return f"[{self}]"


SECRET = frozenset({Kind.SSN, Kind.CARD, Kind.ACCOUNT})
"""Never shown as final, stored or logged."""
EVERYTHING = frozenset(Kind)
"""Masked in all text that leaves this computer."""
MASK = re.compile(rf"\[({'|'.join(Kind)})\]")


class Span(NamedTuple):
    start: int
    end: int
    kind: Kind


def merged(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those of one kind that overlap made one."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start < result[-1].end and span.kind is result[-1].kind:
            result[-1] = result[-1]._replace(end=max(span.end, result[-1].end))
        else:
            result.append(span)
    return result


def replace(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """`text` with each (start, end, new) applied. The changes are in order of their starts."""
    parts, done = [], 0
    for start, end, new in changes:
        parts += [text[done:start], new]
        done = max(done, end)
    return "".join(parts) + text[done:]
