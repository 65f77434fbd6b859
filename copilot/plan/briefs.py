"""Reading briefs."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints, TypeAdapter, field_validator

from copilot.call.brief import Brief, Contact, Health, RepRole
from copilot.call.template import CallType, Letter
from copilot.plan.fields import Line, Lines, tidy
from copilot.toml_files import AnyCase, read_toml

MOST_CONTACTS = 100
MOST_NOTE_CHARACTERS = 20_000

_FLAGS = TypeAdapter(dict[Letter, bool])


class _ContactFile(BaseModel):
    name: Line = Field(min_length=1)
    title: Line = ""
    role: Line = ""
    email: Line = ""


class _BriefFile(BaseModel):
    account: Line = ""
    role: AnyCase[RepRole] | None = None
    call_type: AnyCase[CallType] | None = None
    minutes: int | None = Field(None, ge=1, le=24 * 60)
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
    file = read_toml(path, _BriefFile)
    fields = dict(file)
    fields["contacts"] = tuple(Contact(**dict(contact)) for contact in file.contacts)
    fields["notes"] = "\n".join(map(tidy, file.notes.splitlines()))
    fields["meddpicc"] = tuple(dict.fromkeys(file.meddpicc))
    return Brief(**fields)
