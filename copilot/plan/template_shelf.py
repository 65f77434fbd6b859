"""The user's templates on disk, and the unsaved edits that are kept beside them."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, fields, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from copilot import bundled
from copilot.call.template import Item, Stage, Template
from copilot.errors import CopilotError
from copilot.files import write_atomically
from copilot.plan.template_edits import new_id
from copilot.plan.template_faults import faults_of
from copilot.plan.templates import list_templates, read_template, speaker_of, template_paths
from copilot.toml_files import read_data, save_toml

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class ChangedElsewhere(CopilotError):
    """The file is no longer the one that the edits began from."""


@dataclass(frozen=True)
class Shelved:
    id: str
    saved: Template | None = None
    """What the edits began from. None if it was never saved, or cannot be read."""
    edited: Template | None = None
    path: Path | None = None
    problem: str = ""
    has_original: bool = False
    """A built-in has this id."""

    @property
    def built_in(self) -> bool:
        return bool(self.path and self.path.parent == bundled.TEMPLATES)

    @property
    def unsaved(self) -> bool:
        return self.edited != self.saved


class _Draft(BaseModel):
    saved: Template | None
    edited: Template


def unsaved_copy(template: Template) -> Shelved:
    """It gets its lasting id, from its name, when it is first saved."""
    template = replace(template, id=new_id("unsaved"))
    return Shelved(template.id, edited=template)


@contextmanager
def _changing(path: Path) -> Iterator[Path]:
    try:
        yield path
    except OSError as error:
        raise CopilotError(f"Cannot change {path}: {error.strerror}. Check that folder.") from error


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder, self._drafts = folder, folder / "drafts"

    def read(self) -> tuple[dict[str, Shelved], str]:
        """By id, and what went wrong with any draft."""
        originals = {path.stem for path in bundled.TEMPLATES.glob("*.toml")}
        found = {
            each.id: Shelved(
                each.id, each.template, each.template, each.path, each.problem, each.id in originals
            )
            for each in list_templates(self._folder)
        }
        trouble = ""
        for path in sorted(self._drafts.glob("*.json")):
            try:
                draft = _Draft.model_validate_json(path.read_bytes())
            except (OSError, ValidationError):
                with _changing(path):
                    aside = path.replace(path.with_suffix(".damaged"))
                trouble = f"Some unsaved edits cannot be read. They were set aside as {aside}."
                continue
            shelved = found.get(path.stem, Shelved(path.stem))
            if draft.edited != shelved.saved:
                saved = draft.saved if shelved.path else None
                found[path.stem] = replace(shelved, saved=saved, edited=draft.edited)
        return found, trouble

    def keep_draft(self, shelved: Shelved) -> None:
        """Valid or not. With nothing unsaved, there is no draft."""
        with _changing(self._drafts / f"{shelved.id}.json") as path:
            if shelved.edited and shelved.unsaved:
                draft = _Draft(saved=shelved.saved, edited=shelved.edited)
                write_atomically(path, draft.model_dump_json())
            else:
                path.unlink(missing_ok=True)

    def save(self, shelved: Shelved, overwrite: bool = False) -> Shelved:
        """A built-in is saved as the user's own copy, which takes its place."""
        template = _valid(shelved)
        source = template_paths(self._folder).get(shelved.id)
        path = self._folder / f"{shelved.id if source else self._free_id(template.name)}.toml"
        if source and source.parent != bundled.TEMPLATES:
            path = source
            if read_template(path) not in (shelved.saved, template) and not overwrite:
                raise ChangedElsewhere(f"{path.name} has changed since you began these edits.")
        _write(template, path, source)
        self.keep_draft(Shelved(shelved.id))
        template = replace(template, id=path.stem.lower())
        return Shelved(template.id, template, template, path, has_original=shelved.has_original)

    def delete(self, shelved: Shelved) -> None:
        """A built-in that the file stood in for comes back."""
        if shelved.path and not shelved.built_in:
            with _changing(shelved.path) as path:
                path.unlink(missing_ok=True)
        self.keep_draft(Shelved(shelved.id))

    def take_in(self, source: Path) -> str:
        """Copy a file here, under an id of its own, which is returned."""
        template = read_template(source)
        template_id = self._free_id(template.name)
        _write(template, self._folder / f"{template_id}.toml", source)
        return template_id

    def export(self, shelved: Shelved, path: Path) -> None:
        source = shelved.path if shelved.path and not shelved.problem else None
        _write(_valid(shelved), path, source)

    def _free_id(self, name: str) -> str:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:60] or "template"
        taken, free, number = template_paths(self._folder), stem, 1
        while free in taken or _RESERVED_ON_WINDOWS.fullmatch(free):
            number += 1
            free = f"{stem}-{number}"
        return free


def _valid(shelved: Shelved) -> Template:
    if not shelved.edited:
        raise CopilotError(shelved.problem)
    for faults in faults_of(shelved.edited).values():
        raise CopilotError(" ".join(faults.values()))
    return shelved.edited


def _write(template: Template, path: Path, like: Path | None) -> None:
    """With the comments of `like`, and any keys of its author's own."""
    old = read_data(like) if like else {}
    stages = {stage["id"]: stage for stage in old.get("stages", ())}
    items = {item["id"]: item for stage in old.get("stages", ()) for item in stage["items"]}
    data = _table(template, old)
    del data["id"]
    data["stages"] = [
        _table(stage, stages.get(stage.id, {}))
        | {"items": [_table(item, items.get(item.id, {})) for item in stage.items]}
        for stage in template.stages
    ]
    save_toml(path, data, like)


def _table(part: Template | Stage | Item, old: dict[str, Any]) -> dict[str, Any]:
    """A default is written only where the file already spells it out."""
    table = dict(old)
    for field in fields(part):
        value, default = getattr(part, field.name), field.default
        if isinstance(part, Item) and field.name == "speaker":
            default = speaker_of(part.covered_when)
        if default is MISSING or value != default or field.name in old:
            table[field.name] = value
    return table
