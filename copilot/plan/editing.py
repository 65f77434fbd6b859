"""Putting a form's changes into a file that people also edit by hand."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from copilot.errors import CopilotError
from copilot.toml_files import Model, read_data


def checked(model: type[Model], fields: dict[str, Any]) -> Model:
    """So that nothing is saved which could not be read back."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        name = next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "entries")
        limit = fault.get("ctx", {}).get("max_length")
        unit = "characters" if fault["type"] == "string_too_long" else "lines"
        cause = f"over the limit of {limit:,} {unit}. Shorten it" if limit else fault["msg"]
        raise CopilotError(f"“{name}”: {cause}.") from error


def written(path: Path) -> dict[str, Any]:
    """All that the file holds, with keys that the app has no use for."""
    return read_data(path) if path.exists() else {}


def with_changes(table: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """An empty value removes its key."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in (table | changes).items()
        if value or name not in changes
    }
