"""TOML files that people also edit by hand: read into pydantic types, with errors by line."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from copilot.errors import CopilotError
from copilot.files import read_text

Model = TypeVar("Model", bound=BaseModel)
Choice = TypeVar("Choice")

LIMIT_MB = 1


def _as_name(text: Any) -> Any:
    return re.sub(r"[\s-]+", "_", text.strip().lower()) if isinstance(text, str) else text


AnyCase = Annotated[Choice, BeforeValidator(_as_name)]
"""One of a fixed set of names, however it was typed: "Economic Buyer" is `economic_buyer`."""


def read_toml(path: Path, model: type[Model]) -> Model:
    text = read_text(path, LIMIT_MB)
    try:
        return model.model_validate(_with_plain_keys(tomllib.loads(text)))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CopilotError(f"{path} is not valid TOML: {error}. Correct that line.") from error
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
        return {_as_name(key): _with_plain_keys(inner) for key, inner in value.items()}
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
                table += (_as_name(name),)
                if header[1] == "[[" and depth == len(names):
                    counts[table] = counts.get(table, -1) + 1
                if table in counts:
                    table += (counts[table],)
            here = table
        elif key := re.match(r"\s*([\w-]+)\s*=", line):
            here = (*table, _as_name(key[1]))
        else:
            continue
        if len(here) > best_depth and tuple(location[: len(here)]) == here:
            best_depth, best_line = len(here), number
    return best_line
