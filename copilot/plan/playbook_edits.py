"""The playbook as its editor sees it: unfinished entries too, and which ones are the user's."""

import re
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from copilot.errors import CopilotError
from copilot.plan.editing import checked, with_changes, written
from copilot.plan.fields import folded, tidy
from copilot.plan.playbook import MOST_ENTRIES, SHIPPED, EntryFile, PartFile, fault_of, title_of
from copilot.toml_files import read_toml, save_toml


@dataclass(frozen=True)
class Draft:
    part: str
    key: str
    title: str
    say: tuple[str, ...] = ()
    why: str = ""
    phrases: tuple[str, ...] = ()
    is_shipped: bool = False
    is_own: bool = False
    """The user's file has it."""

    @property
    def fault(self) -> str:
        """Why calls do not use it as it stands."""
        return fault_of(self.part, self.say, self.phrases, is_new=not self.is_shipped)


def read_drafts(folder: Path, part: str) -> tuple[list[Draft], str]:
    """The entries, and the problem if the user's file is broken."""
    drafts = _shipped(part)
    try:
        tables = _tables(_file(folder, part))
    except CopilotError as error:
        return list(drafts.values()), str(error)
    for key, table in tables.items():
        under = drafts.get(key) or Draft(part, key, title_of(key))
        drafts[key] = replace(under, is_own=True, **{name: text for name, text in table if text})
    return list(drafts.values()), ""


def add_entry(folder: Path, part: str, title: str) -> str:
    """Returns its key, or that of the entry which has this title already."""
    drafts, _ = read_drafts(folder, part)
    if same := [draft.key for draft in drafts if folded(draft.title) == folded(title)]:
        return same[0]
    stem = "_".join(re.findall(r"[a-z0-9]+", folded(title)))[:40] or "entry"
    taken = {draft.key for draft in drafts}
    keys = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    key = next(key for key in keys if key not in taken)
    save_entry(folder, Draft(part, key, tidy(title)))
    return key


def save_entry(folder: Path, draft: Draft) -> None:
    """What is the same as shipped is left out, so that it follows later releases."""
    path, shipped = _file(folder, draft.part), _shipped(draft.part).get(draft.key)
    tables = _tables(path)
    if draft.key not in tables and len(tables) >= MOST_ENTRIES:
        raise CopilotError(f"{path} is at the limit of {MOST_ENTRIES} entries. Delete one.")
    entry = checked(EntryFile, {name: getattr(draft, name) for name in EntryFile.model_fields})
    own = {name: None if text == getattr(shipped, name, None) else text for name, text in entry}
    file = written(path)
    table = with_changes(file.get(draft.key, {}), own)
    if not table and not shipped:
        table = {"title": title_of(draft.key)}
    save_toml(path, with_changes(file, {draft.key: table}))


def remove_entry(folder: Path, part: str, key: str) -> None:
    """A shipped entry goes back to its shipped words."""
    path = _file(folder, part)
    if key in _tables(path):
        save_toml(path, with_changes(written(path), {key: None}))


def _file(folder: Path, part: str) -> Path:
    name = f"{part}.toml"
    found = [path for path in sorted(folder.glob("*")) if path.name.lower() == name]
    return found[-1] if found else folder / name


def _tables(path: Path) -> dict[str, EntryFile]:
    return read_toml(path, PartFile).root if path.exists() else {}


def _shipped(part: str) -> dict[str, Draft]:
    tables = _tables(_file(SHIPPED, part))
    return {key: Draft(part, key, **dict(table), is_shipped=True) for key, table in tables.items()}
