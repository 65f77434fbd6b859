"""Saved calls as a client may see them. The index only suggests where to look: it is unmasked."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from copilot.archive.exporters.masking import masked
from copilot.archive.index_queries import matching
from copilot.archive.recent import open_call
from copilot.call.events import Note, Turn
from copilot.call.state import CallState, fold
from copilot.errors import CopilotError
from copilot.plan.fields import folded
from copilot.privacy.kinds import MASK
from copilot.workflows import library

_BARRIER = " \ue000 "
"""A word to the index that nobody says, so that no phrase matches across a mask."""


def masked_call(path: Path) -> CallState:
    try:
        stat = path.stat()
    except OSError as error:
        raise CopilotError(
            f"Cannot read {path}: {error.strerror}. List the calls again."
        ) from error
    return _masked_call(path, stat.st_size, stat.st_mtime_ns)


@lru_cache(maxsize=128)
def _masked_call(path: Path, size: int, mtime_ns: int) -> CallState:
    return fold(masked(open_call(path)[1]))


def call_paths(account: str | None) -> Iterator[Path]:
    """Newest first. An account is found only by its masked name."""
    for row in library.list_calls(account):
        if account is None or folded(masked_call(row.path).account) == folded(account):
            yield row.path


def found(query: str) -> Iterator[tuple[Path, Turn | Note]]:
    """What matches once it is masked, so that neither a hit nor a count confirms a guess."""
    for path in _suggested(query):
        state = masked_call(path)
        lines: list[Turn | Note] = [*state.turns, *state.notes]
        for place in matching(query, (MASK.sub(_BARRIER, line.text) for line in lines)):
            yield path, lines[place]


def _suggested(query: str) -> Iterator[Path]:
    seen: set[Path] = set()
    limit = 200
    while True:
        hits = library.search(query, limit)
        for hit in hits:
            if hit.row.path not in seen:
                seen.add(hit.row.path)
                yield hit.row.path
        if len(hits) < limit:
            return
        limit *= 8
