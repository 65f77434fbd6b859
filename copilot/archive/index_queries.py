"""Listing and searching the index. Everything comes newest call first."""

import os
import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from sqlite3 import Connection, connect
from typing import Any

from copilot.archive.index import KEYS_A_SECOND, LINE_BITS, TOKENIZER
from copilot.errors import CopilotError

LONGEST_SEARCH = 500
_SHORTEST_PREFIX = 3
_TERM = re.compile(r'["“”„]([^"“”„]*)["“”„]?|([^\s"“”„]+)')
_UNSAFE = re.compile("[\x00-\x1f\ud800-\udfff]")
_LETTERS = re.compile(r"[^\W_]+")
_MARKS = re.compile("[\x01\x02]")


@dataclass(frozen=True)
class Row:
    id: str
    folder: Path
    started: datetime
    title: str
    account: str
    template: str
    """The template's name."""
    template_id: str
    seconds: float
    covered: int
    items: int
    talk_share: float | None
    """Yours, from 0 to 1; None if the sides were not told apart."""

    @property
    def path(self) -> Path:
        return self.folder / f"{self.id}.jsonl"


@dataclass(frozen=True)
class Hit:
    row: Row
    turn: int
    start: float
    who: str
    """“Note” for what the user typed."""
    text: str
    spans: tuple[tuple[int, int], ...]
    """Where in `text` each match starts and ends."""


@dataclass(frozen=True)
class ItemKey:
    """Templates share an item when they give it the same id and title."""

    id: str
    title: str
    answers: int = 0


@dataclass(frozen=True)
class Among:
    """Which calls. None is any; an empty account is the calls that have none."""

    account: str | None = None
    template: str | None = None
    """An id or a name."""
    since: date | None = None

    def holds(self, key: str) -> tuple[str, list[Any]]:
        """An SQL condition on the call whose key is `key`, and its values."""
        tests: dict[str, list[Any]] = {}
        if self.account is not None:
            tests["account_key = ?"] = [_folded(self.account)]
        if self.template:
            tests["(template_id = ? OR template_key = ?)"] = [
                _storable(self.template),
                _folded(self.template),
            ]
        if since := self.since:
            moment = since if isinstance(since, datetime) else datetime.combine(since, time())
            tests["key >= ?"] = [int(moment.timestamp()) * KEYS_A_SECOND]
        chosen = f"{key} IN (SELECT key FROM calls WHERE {' AND '.join(tests)})"
        return chosen if tests else "1", [value for each in tests.values() for value in each]


def _storable(text: str) -> str:
    return _UNSAFE.sub(" ", text)


def _folded(text: str) -> str:
    from copilot.plan.fields import folded

    return folded(text.encode(errors="replace").decode())


def rows(db: Connection, folder: Path, among: Among) -> list[Row]:
    return list(_rows(db, folder, *among.holds("key")).values())


def _rows(db: Connection, folder: Path, test: str, values: Iterable[Any] = ()) -> dict[int, Row]:
    found = db.execute(
        "SELECT key, name, started, title, account, template, template_id,"
        f" seconds, covered, items, talk_share FROM calls WHERE {test} ORDER BY key DESC",
        list(values),
    )
    return {key: _row(folder, *fields) for key, *fields in found}


def _row(folder: Path, name: bytes, started: str, *rest: Any) -> Row:
    began = datetime.fromisoformat(started).astimezone()
    return Row(os.fsdecode(name).removesuffix(".jsonl"), folder, began, *rest)


def problems(db: Connection) -> list[str]:
    return [row[0] for row in db.execute("SELECT problem FROM files WHERE problem NOT NULL")]


def search(db: Connection, folder: Path, text: str, limit: int, among: Among) -> list[Hit]:
    if not (query := _query(text)):
        return []
    test, values = among.holds(f"rowid >> {LINE_BITS}")
    found = db.execute(
        f"SELECT rowid >> {LINE_BITS}, turn, start, who, highlight(lines, 0, char(1), char(2))"
        f" FROM lines WHERE lines MATCH ? AND {test} ORDER BY rowid DESC LIMIT ?",
        [query, *values, min(max(limit, 0), 2**31)],
    )
    return _hits(db, folder, [(*row[:4], *_unmarked(row[4])) for row in found])


def matching(text: str, lines: Iterable[str]) -> list[int]:
    """The places of the lines that a search for `text` would find, if the index held them."""
    if not (query := _query(text)):
        return []
    with closing(connect(":memory:")) as db:
        db.execute(f"CREATE VIRTUAL TABLE lines USING fts5(text, tokenize = '{TOKENIZER}')")
        db.executemany("INSERT INTO lines (rowid, text) VALUES (?, ?)", enumerate(lines))
        return [row[0] for row in db.execute("SELECT rowid FROM lines(?) ORDER BY rowid", [query])]


def _query(text: str) -> str:
    """Every term is a quoted string, which FTS5 reads as words whatever it holds."""
    if len(text) > LONGEST_SEARCH:
        raise CopilotError(f"A search is limited to {LONGEST_SEARCH} characters. Shorten it.")
    terms = []
    for phrase, word in _TERM.findall(_storable(text)):
        if parts := _LETTERS.findall(phrase or word):
            is_prefix = word and len(parts[-1]) >= _SHORTEST_PREFIX
            terms.append(f'"{phrase or word}"' + ("*" if is_prefix else ""))
    return " ".join(dict.fromkeys(terms))


def _unmarked(marked: str) -> tuple[str, tuple[tuple[int, int], ...]]:
    edges = [mark.start() - count for count, mark in enumerate(_MARKS.finditer(marked))]
    return _MARKS.sub("", marked), tuple(zip(edges[::2], edges[1::2], strict=True))


def _hits(db: Connection, folder: Path, found: list[tuple[Any, ...]]) -> list[Hit]:
    """Each of `found` is a call's key and the rest of a hit."""
    keys = ", ".join(str(key) for key in {int(each[0]) for each in found})
    calls = _rows(db, folder, f"key IN ({keys})")
    found.sort(key=lambda each: (-each[0], each[2]))
    return [Hit(calls[key], *rest) for key, *rest in found]


def items(db: Connection) -> list[ItemKey]:
    found = db.execute(
        "SELECT id, title, count(quote) FROM items GROUP BY id, title ORDER BY title COLLATE NOCASE"
    )
    return [ItemKey(*row) for row in found]


def answers(db: Connection, folder: Path, item: ItemKey | str, among: Among) -> list[Hit]:
    item_id, title = (item, None) if isinstance(item, str) else (item.id, item.title)
    test, values = among.holds("key")
    found = db.execute(
        "SELECT key, items.turn, start, who, text, quote FROM items"
        f" CROSS JOIN lines ON lines.rowid = (key << {LINE_BITS}) + items.turn"
        f" WHERE id = ? AND title = coalesce(?, title) AND quote NOT NULL AND {test}",
        [_storable(item_id), title, *values],
    )
    return _hits(db, folder, [(*row[:5], _span_of(row[5], row[4])) for row in found])


def _span_of(quote: str, text: str) -> tuple[tuple[int, int], ...]:
    start = text.find(quote)
    return ((start, start + len(quote)),) if start >= 0 else ()
