"""TOML files that people also edit by hand: read with errors by line, saved with their comments."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from copilot.errors import CopilotError
from copilot.files import read_text, write_atomically

Model = TypeVar("Model", bound=BaseModel)
Choice = TypeVar("Choice")

LIMIT_MB = 1


def as_name(text: Any) -> Any:
    return re.sub(r"[\s-]+", "_", text.strip().lower()) if isinstance(text, str) else text


AnyCase = Annotated[Choice, BeforeValidator(as_name)]
"""One of a fixed set of names, however it was typed: "Economic Buyer" is `economic_buyer`."""


def read_data(path: Path) -> dict[str, Any]:
    """Unchecked, with every key in its plain spelling."""
    return _parsed(path, read_text(path, LIMIT_MB))


def save_toml(path: Path, data: dict[str, Any], like: Path | None = None) -> None:
    """Make the file hold exactly `data`, atomically. A key set to None is left out.

    The comments, order and key case of the file, or of `like`, are kept. A table in a list takes
    its comments along, and is recognised by its `id`, `name` or `title`. A file that is not valid
    TOML is reported and left alone.
    """
    from copilot.toml_edits import edited

    source = like or path
    text = read_text(source, LIMIT_MB) if source.exists() else ""
    _parsed(source, text)
    text = edited(text, data)
    _parsed(path, text)
    if len(text.encode()) > LIMIT_MB * 2**20:
        raise CopilotError(f"{path} would be over the limit of {LIMIT_MB} MB. Shorten it.")
    try:
        write_atomically(path.resolve(), text)
    except OSError as error:
        raise CopilotError(f"Cannot save {path}: {error.strerror}. Check that folder.") from error


def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        return dict(_with_plain_keys(tomllib.loads(text)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CopilotError(f"{path} is not valid TOML: {error}. Correct that line.") from error


def read_toml(path: Path, model: type[Model]) -> Model:
    text = read_text(path, LIMIT_MB)
    try:
        return model.model_validate(_parsed(path, text))
    except ValidationError as error:
        fault = error.errors()[0]
        keys = [part for part in fault["loc"] if isinstance(part, str)]
        cause = fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "missing":
            cause = f"“{keys[-1]}” is missing. Add it"
        elif keys:
            cause = f"“{keys[-1]}”: {cause}"
        raise CopilotError(f"{path}, line {line_of(text, fault['loc'])}: {cause}.") from error


def _with_plain_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {as_name(key): _with_plain_keys(inner) for key, inner in value.items()}
    return [_with_plain_keys(inner) for inner in value] if isinstance(value, list) else value


def line_of(text: str, location: Sequence[str | int]) -> int:
    """The line of the key at `location`, or of the nearest table around it."""
    best_depth, best_line = 0, 1
    counts: dict[tuple[str | int, ...], int] = {}
    table: tuple[str | int, ...] = ()
    for number, line in enumerate(text.splitlines(), 1):
        if header := re.match(r"\s*(\[\[?)([\w. -]+)\]", line):
            table = ()
            names = header[2].split(".")
            for depth, name in enumerate(names, 1):
                table += (as_name(name),)
                if header[1] == "[[" and depth == len(names):
                    counts[table] = counts.get(table, -1) + 1
                if table in counts:
                    table += (counts[table],)
            here = table
        elif key := re.match(r"\s*([\w-]+)\s*=", line):
            here = (*table, as_name(key[1]))
        else:
            continue
        if len(here) > best_depth and tuple(location[: len(here)]) == here:
            best_depth, best_line = len(here), number
    return best_line
