"""A call as Claude reads it. prompts/coverage.md explains this layout to the model."""

from pathlib import Path

from copilot.call.events import Turn
from copilot.call.state import CallState, Progress
from copilot.call.template import Item, Template
from copilot.call.transcript import clock

_PROMPTS = Path(__file__).parent / "prompts"
# Quotes are matched by their words, so these stand-ins cost nothing, where "&lt;" would.
_HARMLESS = str.maketrans('<>"', "⟨⟩'")


def instructions(template: Template) -> str:
    lines = [
        (_PROMPTS / "coverage.md").read_text(encoding="utf-8"),
        f"# This call: {template.name}",
        f"Goal: {template.goal}",
        f"Planned length: {template.minutes} minutes.",
    ]
    for stage in template.stages:
        lines += [f"\n## {stage.title}", *map(_item_line, stage.items)]
    return "\n".join(lines)


def turn_block(turn: Turn) -> str:
    name = f' name="{_as_data(turn.name)}"' if turn.name else ""
    return f'<{turn.speaker} n="{turn.index}"{name}>{_as_data(turn.text)}</{turn.speaker}>\n'


def state_block(state: CallState, first: int) -> str:
    lines = [f"New turns: from {first}", f"Time: {clock(state.seconds)}"]
    if (share := state.your_talk_share) is not None:
        lines.append(f"The user's share of the talk: {share:.0%}")
    for status in ("covered", "mentioned", "pending"):
        items = [item + _remarks(p) for item, p in state.items.items() if p.status == status]
        lines.append(f"{status.title()}: {', '.join(items) or 'none'}")
    question = note = chapter = "none"
    if asked := state.question:
        stock = ", stock" if asked.text in state.template.items[asked.item].questions else ""
        question = f'"{_as_data(asked.text)}" ({asked.item}{stock})'
    if shown := state.status:
        track = "on track" if shown.on_track else "off track"
        note = f'{track}, note "{_as_data(shown.note)}", nudge "{_as_data(shown.nudge)}"'
    if state.chapters:
        last = state.chapters[-1]
        chapter = f'"{_as_data(last.title)}" from turn {last.first_turn}'
    lines += [f"Question: {question}", f"Status: {note}", f"Chapter: {chapter}"]
    return "\n".join(["<state>", *lines, "</state>"])


def _item_line(item: Item) -> str:
    traits = [f"said by {item.speaker}"]
    if item.priority != "normal":
        traits.append(f"{item.priority} priority")
    if item.closing:
        traits.append("closing")
    if item.follows:
        traits.append(f"follows {' or '.join(item.follows)}")
    return f"- `{item.id}`: {item.title} ({', '.join(traits)}). Covered when: {item.covered_when}"


def _remarks(progress: Progress) -> str:
    if progress.status == "covered":
        return f" (turn {progress.answer.turn})" if progress.answer else ""
    remarks = " (skipped)" if progress.skipped else ""
    if progress.first_valid_turn:
        remarks += f" (unticked by the user: only turns from {progress.first_valid_turn} count)"
    return remarks


def _as_data(text: str) -> str:
    """On one line, and unable to open or close a tag or a quotation."""
    return " ".join(text.translate(_HARMLESS).split())
