"""The SQLite index of saved calls. The journals are the truth: it can always be built again."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from copilot.errors import CopilotError
from copilot.files import make_private_folder

KEYS_A_SECOND = 16
"""A call's key is the first free one from the time at which it began."""
LINE_BITS = 20
"""A line's rowid is its call's key and then its place, so that rowids run in order of time."""

TOKENIZER = "unicode61 remove_diacritics 2"

_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE files (name BLOB PRIMARY KEY, size, mtime, checksum, problem) WITHOUT ROWID;
CREATE TABLE calls (
    key INTEGER PRIMARY KEY, name BLOB UNIQUE, title, account, template, template_id, started,
    seconds, covered, items, talk_share, account_key, template_key
);
CREATE TABLE items (key, id, title, open, turn, quote, PRIMARY KEY (key, id)) WITHOUT ROWID;
CREATE TABLE cards (key, id, type, subject, used, PRIMARY KEY (key, id)) WITHOUT ROWID;
CREATE TABLE scrub (due);
CREATE VIRTUAL TABLE lines USING fts5(
    text, turn UNINDEXED, start UNINDEXED, who UNINDEXED,
    tokenize = '{TOKENIZER}', prefix = '3 4', columnsize = 0
);
PRAGMA user_version = {_VERSION};
COMMIT;
"""
_WAIT_S = 600
_CALLS_A_COMMIT = 200
_THREADS = threading.Lock()

_T = TypeVar("_T")


def index_file(calls: Path) -> Path:
    return calls.with_name("index.sqlite")


def ask(calls: Path, question: Callable[[sqlite3.Connection], _T]) -> _T:
    """The answer from an index that is up to date with the journals in `calls`.

    An index that fails is built again; where none can be written, one in memory answers.
    """
    path = index_file(calls)
    try:
        if calls.is_dir() or path.exists():
            with _alone(calls.with_name("locks") / "index"):
                try:
                    return _answer(_private(path), calls, question)
                except (sqlite3.Error, OSError, ValueError, TypeError):
                    _discard(path)
                    return _answer(_private(path), calls, question)
    except (sqlite3.Error, OSError):
        pass
    return _answer(":memory:", calls, question)


def refresh(calls: Path) -> None:
    """Take what the journals no longer hold out of the index now, if there is one."""
    if index_file(calls).exists():
        ask(calls, lambda _: None)


def _private(path: Path) -> Path:
    # Closing any handle on a file drops the process's locks on it, so one that exists is left.
    if not path.exists():
        make_private_folder(path.parent)
        path.touch(0o600)
    return path


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    """One thread of one process at a time, so that none has the index open as it is replaced."""
    with _THREADS:
        if _private(path).stat().st_size:
            os.truncate(path, 0)
        with closing(sqlite3.connect(path, _WAIT_S, isolation_level=None)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield


def _discard(path: Path) -> None:
    for ending in ("-journal", "-wal", "-shm", ""):
        path.with_name(path.name + ending).unlink(missing_ok=True)


def _answer(path: Path | str, calls: Path, question: Callable[[sqlite3.Connection], _T]) -> _T:
    with closing(sqlite3.connect(path)) as db:
        # With no write-ahead log and no temporary files, words are only ever in the one file.
        db.executescript("PRAGMA journal_mode = DELETE; PRAGMA temp_store = MEMORY")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            db.executescript(_SCHEMA)
        if db.execute("PRAGMA user_version").fetchone() != (_VERSION,):
            raise sqlite3.DatabaseError("another schema")
        _update(db, calls)
        if db.execute("SELECT 1 FROM scrub").fetchone():
            _scrub(db)
        return question(db)


def _update(db: sqlite3.Connection, calls: Path) -> None:
    found = _journals(calls)
    known = set(db.execute("SELECT name, size, mtime FROM files"))
    if found == known:
        return
    from copilot.archive import index_entries

    db.execute("PRAGMA cache_size = -32000")
    for name in {name for name, _, _ in known} - {name for name, _, _ in found}:
        index_entries.remove(db, name)
    for count, (name, size, mtime) in enumerate(sorted(found - known), 1):
        index_entries.enter(db, calls / os.fsdecode(name), size, mtime)
        if not count % _CALLS_A_COMMIT:
            db.commit()
    db.commit()


def _journals(calls: Path) -> set[tuple[bytes, int, int]]:
    found = set()
    try:
        with os.scandir(os.fsencode(calls)) as entries:
            for entry in entries:
                if entry.name.endswith(b".jsonl") and not entry.name.startswith(b"."):
                    try:
                        stat = entry.stat()
                    except OSError:
                        continue
                    found.add((entry.name, stat.st_size, stat.st_mtime_ns))
    except FileNotFoundError:
        pass
    except OSError as error:
        raise CopilotError(f"Cannot read {calls}: {error.strerror}. Check that folder.") from error
    return found


def _scrub(db: sqlite3.Connection) -> None:
    """FTS5 keeps deleted words until its segments merge, and SQLite until it rewrites the file."""
    with db:
        db.execute("INSERT INTO lines (lines) VALUES ('optimize')")
    db.execute("VACUUM")
    with db:
        db.execute("DELETE FROM scrub")
