"""Reading and saving briefs."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, field_validator

from copilot.call.brief import Brief, Contact, Health, RepRole
from copilot.call.template import CallType, Letter
from copilot.plan.editing import checked, with_changes, written
from copilot.plan.fields import Line, Lines, tidy
from copilot.toml_files import AnyCase, read_toml, save_toml

MOST_CONTACTS = 100
MOST_MINUTES = 24 * 60
MOST_NOTE_CHARACTERS = 20_000

_FLAGS = TypeAdapter(dict[Letter, bool])


class _ContactFile(BaseModel):
    name: Line
    title: Line = ""
    role: Line = ""
    email: Line = ""


class _BriefFile(BaseModel):
    account: Line = ""
    role: AnyCase[RepRole] | None = None
    call_type: AnyCase[CallType] | None = None
    minutes: int | None = Field(None, ge=1, le=MOST_MINUTES)
    facts: Lines = ()
    notes: Annotated[
        str, StringConstraints(strip_whitespace=True, max_length=MOST_NOTE_CHARACTERS)
    ] = ""
    contacts: tuple[_ContactFile, ...] = Field((), max_length=MOST_CONTACTS)
    stage: Line = ""
    health: AnyCase[Health] | None = None
    competitors: Lines = ()
    meddpicc: tuple[AnyCase[Letter], ...] = ()

    @field_validator("role", "call_type", "health", mode="before")
    @classmethod
    def _blank_is_unset(cls, value: Any) -> Any:
        return None if value == "" else value

    @field_validator("facts", mode="before")
    @classmethod
    def _facts_from_table(cls, value: Any) -> Any:
        return [_fact(*pair) for pair in value.items()] if isinstance(value, dict) else value

    @field_validator("contacts", mode="before")
    @classmethod
    def _contacts_from_names(cls, value: Any) -> Any:
        people = value if isinstance(value, list) else [value]
        return [{"name": each} if isinstance(each, str) else each for each in people]

    @field_validator("meddpicc", mode="before")
    @classmethod
    def _letters_from_flags(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return [letter for letter, known in _FLAGS.validate_python(value).items() if known]
        return value


def _fact(key: str, value: Any) -> str:
    return f"{key.replace('_', ' ')}: {_spelt(value)}"


def _spelt(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case list():
            return ", ".join(map(_spelt, value))
        case dict():
            return ", ".join(_fact(*pair) for pair in value.items())
    return str(value)


def read_brief(path: Path) -> Brief:
    return _brief(read_toml(path, _BriefFile))


def save_brief(path: Path, brief: Brief) -> None:
    """Only what differs from the file is written. A broken file is reported and left alone."""
    old = asdict(read_brief(path) if path.exists() else Brief())
    fields = asdict(brief)
    new = asdict(_brief(checked(_BriefFile, fields | {"contacts": list(fields["contacts"])})))
    changes = {name: value for name, value in new.items() if value != old[name]}
    if "contacts" in changes:
        changes["contacts"] = [{"name": ""} | _filled(c) for c in new["contacts"]]
    save_toml(path, with_changes(written(path), changes))


def _filled(contact: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in contact.items() if text}


def _brief(file: _BriefFile) -> Brief:
    fields = dict(file)
    fields["contacts"] = tuple(Contact(**dict(contact)) for contact in file.contacts)
    fields["notes"] = "\n".join(map(tidy, file.notes.splitlines()))
    fields["meddpicc"] = tuple(dict.fromkeys(file.meddpicc))
    return Brief(**fields)
