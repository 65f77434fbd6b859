"""Putting new values into TOML text, with its comments and spelling left in place.

tomlkit files a comment above a `[header]` under the table before it, so the comment would stay
behind when its table moves. The text is therefore cut at its headers first, and tomlkit edits
the keys between them.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import tomlkit
from tomlkit.items import Array

from copilot.toml_files import as_name

Data = dict[str, Any]
_Names = tuple[str, ...]
_WIDTH = 80
_REMARK = re.compile(r"\s*(#(?!.*(\"\"\"|''')).*)?\s*")


@dataclass(eq=False)
class _Table:
    above: str = "\n"
    header: str = ""
    body: str = ""
    values: Data = field(default_factory=dict)
    inner: dict[str, list["_Table"]] = field(default_factory=dict)


def edited(text: str, data: Data) -> str:
    """`text` must be valid TOML. Keys that `data` lacks, or sets to None, are removed."""
    tables: dict[_Names, list[_Table]] = defaultdict(list)
    root, *others = _cut(text)
    for table in others:
        parent, names = root, _names(table.header)
        for name in names[:-1]:
            parent = parent.inner.setdefault(name, [_Table()])[-1]
        parent.inner.setdefault(names[-1], []).append(table)
        tables[names].append(table)
    return "".join(_written(root, (), _without_none(data), tables)).lstrip("\n")


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(inner) for key, inner in value.items() if inner is not None}
    return [_without_none(inner) for inner in value] if isinstance(value, list | tuple) else value


def _cut(text: str) -> list[_Table]:
    tables, lines = [_Table(above="")], list[str]()
    for line in re.findall(r".*\n|.+", text):
        line = line.removesuffix("\n") + "\n"
        if line.lstrip().startswith("[") and _is_whole("".join(lines)):
            end = len(lines)
            while end and _REMARK.fullmatch(lines[end - 1]):
                end -= 1
            blanks = [place for place in range(end, len(lines)) if not lines[place].strip()]
            if blanks:
                end = blanks[0] if end or len(tables) > 1 else blanks[-1]
            tables[-1].body = "".join(lines[:end])
            tables.append(_Table("".join(lines[end:]), line))
            lines = []
        else:
            lines.append(line)
    tables[-1].body = "".join(lines)
    for table in tables:
        table.values = tomllib.loads(table.body)
    return tables


def _is_whole(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _names(header: str) -> _Names:
    names, level = [], tomllib.loads(header)
    while level:
        ((name, inner),) = level.items()
        names.append(name)
        level = inner[0] if isinstance(inner, list) else inner
    return tuple(names)


def _spelt(key: str, keys: Iterable[str], data: Data) -> str:
    """As the file has it."""
    if key in keys:
        return key
    return next((old for old in keys if as_name(old) == as_name(key) and old not in data), key)


def _written(
    table: _Table, names: _Names, data: Data, tables: dict[_Names, list[_Table]]
) -> Iterator[str]:
    inner = {
        _spelt(key, table.inner, data): value
        for key, value in data.items()
        if _is_tables(value) and _spelt(key, table.values, data) not in table.values
    }
    values = {k: v for k, v in data.items() if _spelt(k, table.inner, data) not in inner}
    if values == table.values:
        yield table.body
    else:
        document = tomlkit.parse(table.body)
        _merge(document, values)
        yield document.as_string()
    order = {name: place for place, name in enumerate(table.inner)}
    for name in sorted(inner, key=lambda name: order.get(name, len(order))):
        value, path = inner[name], (*names, name)
        dotted = ".".join(tomlkit.key(part).as_string() for part in path)
        header = f"[[{dotted}]]\n" if isinstance(value, list) else f"[{dotted}]\n"
        rows = value if isinstance(value, list) else [value]
        olds = _matched(rows, table.inner.get(name, []), tables[path])
        for row, old in zip(rows, olds, strict=True):
            same_kind = old.header and ("[[" in old.header.partition("#")[0]) == (rows is value)
            yield old.above + (old.header if same_kind else header)
            yield from _written(old, path, row, tables)


def _is_tables(value: Any) -> bool:
    rows = value if isinstance(value, list) else [value]
    return bool(rows) and all(isinstance(row, dict) for row in rows)


def _identity(values: Data) -> tuple[str, Any] | None:
    plain = {as_name(key): value for key, value in values.items()}
    return next(((key, plain[key]) for key in ("id", "name", "title") if key in plain), None)


def _matched(rows: list[Data], siblings: list[_Table], cousins: list[_Table]) -> list[_Table]:
    """The old table of each row: by id wherever it was; by name; or by place."""
    found: dict[int, _Table] = {}
    left = list(siblings)
    for place, row in enumerate(rows):
        if identity := _identity(row):
            among = cousins if identity[0] == "id" else left
            if old := next((t for t in among if _identity(t.values) == identity), None):
                found[place] = old
                among.remove(old)
    for place, row in enumerate(rows[: len(siblings)]):
        if "id" not in row and siblings[place] in left:
            found.setdefault(place, siblings[place])
    return [found.get(place) or _Table() for place in range(len(rows))]


def _merge(table: Any, data: Data) -> None:
    wanted = {_spelt(key, list(table), data): value for key, value in data.items()}
    for key in [key for key in table if key not in wanted]:
        del table[key]
    for key, value in wanted.items():
        old = table.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            _merge(old, value)
        elif isinstance(old, Array) and isinstance(value, list):
            _merge_list(old, value)
        elif old != value or isinstance(old, bool) != isinstance(value, bool):
            table[key] = _new(value)


def _merge_list(array: Array, values: list[Any]) -> None:
    """Entries that stay keep the comments beside them."""
    for place, value in enumerate(values):
        while place < len(array) and array[place] != value and value in array[place:]:
            del array[place]
        if place == len(array) or (array[place] != value and array[place] in values[place:]):
            array.insert(place, _new(value))
        elif array[place] != value:
            array[place] = _new(value)
    while len(array) > len(values):
        del array[len(array) - 1]


def _new(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _new(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_new, value))
        return array.multiline(len(str(value)) > _WIDTH)
    if isinstance(value, str) and "\x1b" in value:
        # tomlkit would write \e, which TOML 1.0 lacks.
        return tomlkit.value('"' + "".join(f"\\U{ord(letter):08X}" for letter in value) + '"')
    return value
