"""The parts from which Claude's tools, and the checks on their input, are built."""

import json
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, ValidatorFunctionWrapHandler, WrapValidator

from copilot.privacy.kinds import MASK

Part = TypeVar("Part")


def _or_none(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        # Small models often write a nested value as a string of JSON.
        return validate(json.loads(value) if isinstance(value, str) else value)
    except (ValueError, RecursionError):
        return None


def _one_line(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return " ".join("".join(c if c.isprintable() else " " for c in value).split())


Droppable = Annotated[Part | None, WrapValidator(_or_none)]
Line = Annotated[str, Field(min_length=1, max_length=240), BeforeValidator(_one_line)]
Speech = Annotated[str, Field(max_length=600), BeforeValidator(_one_line)]

TEXT: dict[str, Any] = {"type": "string"}
NUMBER: dict[str, Any] = {"type": "integer"}


def object_of(**fields: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def holds_mask(*texts: str) -> bool:
    return any(MASK.search(text.upper()) for text in texts)
