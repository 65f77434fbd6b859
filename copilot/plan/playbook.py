"""Reading the playbook: the shipped lines, overlaid by the user's."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, RootModel

from copilot import bundled
from copilot.call.cards import MOST_WORDS
from copilot.errors import CopilotError
from copilot.files import read_text
from copilot.plan.fields import Line, Lines, tidy
from copilot.toml_files import LIMIT_MB, line_of, read_toml

MOST_ENTRIES = 500

SHIPPED = bundled.TEMPLATES / "playbook"
_USUAL_WHY = {
    "objections": "They raised a concern that your playbook answers.",
    "competitors": "They named a competitor that you have a battlecard for.",
    "prompts": "Your playbook suggests this here.",
}


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    say: tuple[str, ...]
    why: str
    phrases: tuple[str, ...]
    """Words that mark this objection, or a competitor's other names."""
    source: str


@dataclass(frozen=True)
class Playbook:
    objections: dict[str, Entry]
    competitors: dict[str, Entry]
    """By lower-cased name."""
    prompts: dict[str, Entry]
    problems: tuple[str, ...] = ()

    def source_text(self, source: str) -> str | None:
        for entry in *self.objections.values(), *self.competitors.values(), *self.prompts.values():
            if entry.source == source:
                return "\n".join([entry.title, *entry.say, entry.why])
        return None


class EntryFile(BaseModel, extra="forbid"):
    title: Line = ""
    say: Lines = ()
    why: Line = ""
    phrases: Lines = ()


class PartFile(RootModel[Annotated[dict[str, EntryFile], Field(max_length=MOST_ENTRIES)]]):
    pass


def read_playbook(user_folder: Path) -> Playbook:
    files = [*sorted(SHIPPED.glob("*.toml")), *sorted(user_folder.glob("*.[tT][oO][mM][lL]"))]
    parts: dict[str, dict[str, Entry]] = {part: {} for part in _USUAL_WHY}
    problems = []
    for path in files:
        part = path.stem.lower()
        if part in parts:
            problems += _overlay(parts[part], part, path)
        elif not path.name.startswith("."):
            names = ", ".join(f"{name}.toml" for name in parts)
            problems.append(f"{path} is not read. Give it one of these names: {names}.")
    return Playbook(**parts, problems=tuple(problems))


def _overlay(entries: dict[str, Entry], part: str, path: Path) -> list[str]:
    """Lays one file over `entries`, and returns its problems."""
    try:
        tables = read_toml(path, PartFile).root
    except CopilotError as error:
        return [str(error)]
    problems = []
    for key, table in tables.items():
        title = table.title or title_of(key)
        name = title.lower() if part == "competitors" else key
        old = entries.get(name) or Entry(
            name, title, (), _USUAL_WHY[part], (), f"playbook: {part}/{name}"
        )
        entry = Entry(**vars(old) | {field: value for field, value in table if value})
        is_new = name not in entries and path.parent != SHIPPED
        if fault := fault_of(part, entry.say, entry.phrases, is_new=is_new):
            line = line_of(read_text(path, LIMIT_MB), (key, "say"))
            problems.append(f"{path}, line {line}: “{key}” {fault}.")
        else:
            entries[name] = entry
    return problems


def title_of(key: str) -> str:
    return tidy(key.replace("_", " ")).title()


def fault_of(part: str, say: tuple[str, ...], phrases: tuple[str, ...], *, is_new: bool) -> str:
    """Why the entry could never be shown."""
    if not say:
        return "has nothing to say. Add a “say” line"
    if any(len(line.split()) > MOST_WORDS for line in say):
        return f"has a line over the limit of {MOST_WORDS} words. Shorten it"
    if is_new and part == "objections" and not phrases:
        return "is a new kind of objection. Add the “phrases” that mark it"
    if is_new and part == "prompts":
        return "is not one of the prompts. Use the name of a shipped one"
    return ""
