"""Finding and reading templates."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from copilot import bundled
from copilot.call.template import (
    USUAL_AGENTS,
    AgentName,
    CallType,
    Item,
    Letter,
    Priority,
    Speaker,
    Stage,
    Template,
)
from copilot.errors import CopilotError
from copilot.toml_files import AnyCase, read_toml

MOST_ITEMS = 200
MOST_LETTERS = 1000
MOST_NUDGE_LETTERS = 200
MOST_QUESTIONS = 20
MOST_EXAMPLES = 50
MOST_MINUTES = 24 * 60

Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MOST_LETTERS)
]

_SUBJECTS: dict[Speaker, str] = {
    "either": r"either|both|someone|somebody|anyone|(you and they|they and you)",
    "you": r"you|i|(the )?(seller|rep|salesperson|agent|host|interviewer|loan officer)",
    "them": r"they|(the )?(other|buyer|prospect|customer|client|borrower|guest|candidate"
    r"|participant|interviewee)",
}


def speaker_of(covered_when: str) -> Speaker:
    """Who must say an item, by its sentence's subject. "either" leaves it to the judge."""
    for speaker, subject in _SUBJECTS.items():
        if re.match(rf"({subject})\b(?!['’]s)", covered_when, re.IGNORECASE):
            return speaker
    return "either"


class _ItemFile(BaseModel):
    id: Text
    title: Text
    covered_when: Text
    questions: tuple[Text, ...] = Field(min_length=1, max_length=MOST_QUESTIONS)
    speaker: AnyCase[Speaker] | None = None
    examples: tuple[Text, ...] = Field((), max_length=MOST_EXAMPLES)
    priority: AnyCase[Priority] = "normal"
    meddpicc: AnyCase[Letter] | None = None
    follows: tuple[Text, ...] = ()
    closing: bool = False
    nudge: str = Field("", max_length=MOST_NUDGE_LETTERS)

    def item(self) -> Item:
        fields = dict(self)
        fields["speaker"] = self.speaker or speaker_of(self.covered_when)
        return Item(**fields)


class _StageFile(BaseModel):
    id: Text
    title: Text
    items: tuple[_ItemFile, ...] = Field(min_length=1, max_length=MOST_ITEMS)


class _TemplateFile(BaseModel):
    name: Text
    goal: Text
    stages: tuple[_StageFile, ...] = Field(min_length=1, max_length=MOST_ITEMS)
    minutes: int = Field(30, ge=1, le=MOST_MINUTES)
    sales: bool | None = None
    call_type: AnyCase[CallType] = "general"
    agents: tuple[AnyCase[AgentName], ...] = USUAL_AGENTS

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        items = [item for stage in self.stages for item in stage.items]
        if len(items) > MOST_ITEMS:
            raise ValueError(f"{len(items)} items is over the limit of {MOST_ITEMS}. Remove some")
        ids = [item.id for item in items]
        for item in items:
            if ids.count(item.id) > 1:
                raise ValueError(f"two items have the id “{item.id}”. Rename one")
            if unknown := [other for other in item.follows if other not in ids]:
                raise ValueError(f"“{item.id}” follows “{unknown[0]}”, which is no item's id")
        return self


def read_template(path: Path) -> Template:
    file = read_toml(path, _TemplateFile)
    stages = tuple(Stage(s.id, s.title, tuple(i.item() for i in s.items)) for s in file.stages)
    fields = dict(file)
    fields["stages"] = stages
    return Template(id=path.stem.lower(), **fields)


@dataclass(frozen=True)
class Entry:
    """A template file, and either what it holds or why it cannot be read."""

    id: str
    path: Path
    template: Template | None
    problem: str = ""

    @property
    def built_in(self) -> bool:
        return self.path.parent == bundled.TEMPLATES


def template_paths(user_folder: Path) -> dict[str, Path]:
    """By id. The user's own file takes the place of a built-in with the same name."""
    return {
        path.stem.lower(): path
        for folder in (bundled.TEMPLATES, user_folder)
        for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))
    }


def list_templates(user_folder: Path) -> list[Entry]:
    entries = []
    for template_id, path in template_paths(user_folder).items():
        try:
            entries.append(Entry(template_id, path, read_template(path)))
        except CopilotError as error:
            entries.append(Entry(template_id, path, None, str(error)))
    return entries


def find_template(id_or_file: str, user_folder: Path) -> Template:
    paths = template_paths(user_folder)
    path = paths.get(id_or_file.lower(), Path(id_or_file))
    if not path.suffix and not path.is_file():
        raise CopilotError(
            f"There is no template “{id_or_file}”. Give a file, or one of: {', '.join(paths)}."
        )
    return read_template(path)
