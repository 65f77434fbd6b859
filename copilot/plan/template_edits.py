"""Changing a template, and taking changes back. A template being edited need not be valid."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Any

from copilot.call.template import Item, Stage, Template
from copilot.plan.templates import speaker_of

Place = tuple[int, ...]
"""Empty for the template itself; a stage's position; or a stage's and its item's."""

_MOST_UNDOS = 500


@dataclass(frozen=True)
class Edit:
    """A template, and the part of it that has the user's attention."""

    template: Template
    place: Place = ()


def new_id(kind: str) -> str:
    """Never reused, because lessons and an account's memory find an item by its id."""
    return f"{kind}_{secrets.token_hex(3)}"


def _blank_item() -> Item:
    return Item(new_id("item"), "", "", ())


def blank_template() -> Template:
    return Template("", "New template", "", (Stage(new_id("stage"), "Topics", (_blank_item(),)),))


def places(template: Template) -> list[Place]:
    found: list[Place] = [()]
    for at, stage in enumerate(template.stages):
        found += [(at,), *((at, inner) for inner in range(len(stage.items)))]
    return found


def part_at(template: Template, place: Place) -> Template | Stage | Item:
    if not place:
        return template
    stage = template.stages[place[0]]
    return stage.items[place[1]] if place[1:] else stage


def _spliced(template: Template, place: Place, drop: int, *parts: Any) -> Template:
    at = place[-1]
    if len(place) == 1:
        stages = template.stages
        return replace(template, stages=(*stages[:at], *parts, *stages[at + drop :]))
    stage = template.stages[place[0]]
    items = (*stage.items[:at], *parts, *stage.items[at + drop :])
    return _spliced(template, place[:1], 1, replace(stage, items=items))


def changed(edit: Edit, name: str, value: Any) -> Edit:
    part, fields = part_at(edit.template, edit.place), {name: value}
    if isinstance(part, Item) and name == "covered_when":
        subject = speaker_of(value)
        if subject not in ("either", speaker_of(part.covered_when)):
            fields["speaker"] = subject
    new = replace(part, **fields)
    whole = new if isinstance(new, Template) else _spliced(edit.template, edit.place, 1, new)
    return Edit(whole, edit.place)


def with_stage(edit: Edit) -> Edit:
    place = (edit.place[0] + 1 if edit.place else len(edit.template.stages),)
    return Edit(_spliced(edit.template, place, 0, Stage(new_id("stage"), "", ())), place)


def with_item(edit: Edit) -> Edit:
    """After the chosen item, or at the end of the chosen stage or of the template."""
    if not edit.template.stages:
        edit = with_stage(edit)
    stages = edit.template.stages
    at = edit.place[0] if edit.place else len(stages) - 1
    place = at, edit.place[1] + 1 if edit.place[1:] else len(stages[at].items)
    return Edit(_spliced(edit.template, place, 0, _blank_item()), place)


def with_stages_of(edit: Edit, other: Template) -> Edit:
    ids = {item: new_id("item") for item in other.items}
    added = [
        Stage(
            new_id("stage"),
            stage.title,
            tuple(
                replace(item, id=ids[item.id], follows=tuple(ids[each] for each in item.follows))
                for item in stage.items
            ),
        )
        for stage in other.stages
    ]
    place = (len(edit.template.stages),)
    return Edit(_spliced(edit.template, place, 0, *added), place)


def without(edit: Edit) -> Edit:
    """Also drops what was removed from the `follows` of the rest."""
    if not edit.place:
        return edit
    template = _spliced(edit.template, edit.place, 1)
    for place in places(template):
        item = part_at(template, place)
        if isinstance(item, Item) and not template.items.keys() >= set(item.follows):
            follows = tuple(other for other in item.follows if other in template.items)
            template = _spliced(template, place, 1, replace(item, follows=follows))
    return Edit(template, max(place for place in places(template) if place <= edit.place))


def moved(edit: Edit, to: Place) -> Edit:
    """`to` is the gap before that place, counted while the part is still where it was."""
    part, place = part_at(edit.template, edit.place), edit.place
    if to[:-1] == place[:-1] and to[-1] > place[-1]:
        to = (*to[:-1], to[-1] - 1)
    return Edit(_spliced(_spliced(edit.template, place, 1), to, 0, part), to)


def stepped(edit: Edit, step: int) -> Edit:
    """One place up (-1) or down (1). An item crosses into the next stage."""
    stages, place = edit.template.stages, edit.place
    if place[1:] and 0 <= place[1] + step < len(stages[place[0]].items):
        return moved(edit, (place[0], place[1] + (2 if step > 0 else -1)))
    if not place or not 0 <= (at := place[0] + step) < len(stages):
        return edit
    if place[1:]:
        return moved(edit, (at, 0 if step > 0 else len(stages[at].items)))
    return moved(edit, (at + (step > 0),))


@dataclass
class History:
    now: Edit
    undone: list[Edit] = field(default_factory=list)
    done: list[Edit] = field(default_factory=list)
    typing_in: str = ""
    """The field that was last changed. More typing there is part of the same step."""

    def do(self, edit: Edit, typing_in: str = "") -> None:
        if edit.template != self.now.template:
            if not typing_in or typing_in != self.typing_in:
                self.done = [*self.done[-_MOST_UNDOS:], self.now]
            self.undone, self.typing_in = [], typing_in
        elif edit.place != self.now.place:
            self.typing_in = ""
        self.now = edit

    def undo(self) -> None:
        self._shift(self.done, self.undone)

    def redo(self) -> None:
        self._shift(self.undone, self.done)

    def _shift(self, source: list[Edit], target: list[Edit]) -> None:
        if source:
            target.append(self.now)
            self.now, self.typing_in = source.pop(), ""
