"""Putting one journal into the index, and taking it out."""

import math
import os
import re
import zlib
from bisect import bisect_right
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from copilot.archive.index import KEYS_A_SECOND, LINE_BITS
from copilot.archive.recent import open_call
from copilot.call.state import CallState
from copilot.errors import CopilotError
from copilot.plan.fields import folded, tidy

_CONTROLS = re.compile("[\x00-\x08]")
"""Searches mark their matches with these."""
_FIRST_NOTE = 2 ** (LINE_BITS - 1)
_Line = tuple[str, int, float, str]


def enter(db: Connection, path: Path, size: int, mtime: int) -> None:
    """A journal that cannot be read is entered as its problem."""
    name, checksum, problem = os.fsencode(path.name), 0, None
    try:
        saved = path.read_bytes()
        checksum = zlib.crc32(saved[:size])
        before = db.execute("SELECT size, checksum FROM files WHERE name = ?", [name]).fetchone()
        if before and zlib.crc32(saved[: before[0]]) != before[1]:
            remove(db, name)
        state, _ = open_call(path)
        times = [time for turn in state.turns for time in (turn.start, turn.end)]
        if not math.isfinite(sum(times) + sum(note.at for note in state.notes) + state.seconds):
            raise CopilotError(f"{path} is damaged: one of its times is not a number. Correct it.")
        _enter_call(db, name, state, _began(path, state))
    except CopilotError as error:
        problem = str(error)
    except OSError as error:
        # It is tried again next time, because a change of permissions leaves the mtime alone.
        problem, mtime = f"Cannot read {path}: {error.strerror}. Check that file.", 0
    if problem:
        remove(db, name)
        problem = problem.encode(errors="replace").decode()
    db.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", [name, size, mtime, checksum, problem])


def remove(db: Connection, name: bytes) -> None:
    db.execute("DELETE FROM files WHERE name = ?", [name])
    if (key := _key_of(db, name)) is not None:
        _drop_facts(db, key)
        db.execute("DELETE FROM lines WHERE rowid BETWEEN ? AND ?", _rowids(key))
        db.execute("INSERT INTO scrub VALUES (1)")


def _began(path: Path, state: CallState) -> datetime:
    try:
        return datetime.fromisoformat(state.started.started).astimezone()
    except (ValueError, OverflowError, OSError) as error:
        raise CopilotError(f"{path}, line 1: “started” is not a time. Correct it.") from error


def _key_of(db: Connection, name: bytes) -> int | None:
    found = db.execute("SELECT key FROM calls WHERE name = ?", [name]).fetchone()
    return found[0] if found else None


def _new_key(db: Connection, began: datetime) -> int:
    key = max(int(began.timestamp()), 0) * KEYS_A_SECOND
    for (taken,) in db.execute("SELECT key FROM calls WHERE key >= ? ORDER BY key", [key]):
        if taken != key:
            break
        key += 1
    return key


def _rowids(key: int) -> tuple[int, int]:
    return key << LINE_BITS, ((key + 1) << LINE_BITS) - 1


def _drop_facts(db: Connection, key: int) -> None:
    for table in ("calls", "items", "cards"):
        db.execute(f"DELETE FROM {table} WHERE key = ?", [key])


def _enter_call(db: Connection, name: bytes, state: CallState, began: datetime) -> None:
    if (key := _key_of(db, name)) is None:
        key = _new_key(db, began)
    _drop_facts(db, key)
    template = state.template
    call = (
        *(key, name, state.title, tidy(state.account), template.name, template.id),
        *(began.isoformat(), state.seconds, state.covered_count, len(state.items)),
        *(state.your_talk_share, folded(state.account), folded(template.name)),
    )
    db.execute(f"INSERT INTO calls VALUES ({', '.join('?' * len(call))})", call)
    for item in template.items.values():
        progress = state.items[item.id]
        said = None if progress.is_open else progress.answer
        answer = (said.turn, said.quote) if said and 0 <= said.turn < len(state.turns) else None
        db.execute(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?)",
            [key, item.id, tidy(item.title), progress.is_open, *(answer or (None, None))],
        )
    db.executemany(
        "INSERT INTO cards VALUES (?, ?, ?, ?, ?)",
        (
            (key, place, offer.card.type, offer.card.competitor or offer.card.subject, offer.used)
            for place, offer in enumerate(state.offers)
        ),
    )
    _enter_lines(db, key, _lines(state))


def _lines(state: CallState) -> dict[int, _Line]:
    """By place: the turns, and then the notes, each at the turn during which it was typed."""
    lines = {n: (turn.text, n, turn.start, turn.who) for n, turn in enumerate(state.turns)}
    starts = [turn.start for turn in state.turns]
    for place, note in enumerate(state.notes, _FIRST_NOTE):
        lines[place] = note.text, max(bisect_right(starts, note.at) - 1, 0), note.at, "Note"
    return {place: (_CONTROLS.sub(" ", line[0]), *line[1:]) for place, line in lines.items()}


def _enter_lines(db: Connection, key: int, lines: dict[int, _Line]) -> None:
    """Only what changed is written, so that a live call costs little."""
    first, last = _rowids(key)
    rows = db.execute("SELECT rowid, * FROM lines WHERE rowid BETWEEN ? AND ?", [first, last])
    old = {row[0] - first: row[1:] for row in rows}
    stale = [(first + place,) for place, line in old.items() if lines.get(place) != line]
    db.executemany("DELETE FROM lines WHERE rowid = ?", stale)
    db.executemany(
        "INSERT INTO lines (rowid, text, turn, start, who) VALUES (?, ?, ?, ?, ?)",
        ((first + place, *line) for place, line in lines.items() if old.get(place) != line),
    )
    if old.keys() - lines.keys():
        db.execute("INSERT INTO scrub VALUES (1)")
