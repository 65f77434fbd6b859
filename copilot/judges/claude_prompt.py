"""A call as Claude reads it, before masking. The files in prompts/ explain it to the model."""

from pathlib import Path

from copilot.call.events import Started
from copilot.call.progress import Progress
from copilot.call.state import CallState
from copilot.call.template import LETTERS, Item, Template
from copilot.call.transcript import clock
from copilot.services.claude_outgoing import Said, as_data

_PROMPTS = Path(__file__).parent / "prompts"


def instructions(name: str) -> str:
    return (_PROMPTS / f"{name}.md").read_text(encoding="utf-8")


def method(name: str) -> str:
    return "\n".join(map(instructions, (name, "transcript")))


def about(started: Started) -> list[str]:
    """The call's purpose and the brief, whose sources leave out contacts' e-mail addresses."""
    template, brief = started.template, started.brief
    return [
        f"# This call: {template.name}\nGoal: {template.goal}",
        f"Planned length: {brief.minutes or template.minutes} minutes.",
        *(source(name, text) for name, text in brief.sources().items()),
    ]


def source(name: str, text: str) -> str:
    # Lines are kept apart, because masking reads a label on one as the cue for the next.
    lines = "\n".join(as_data(line) for line in text.splitlines() if line.strip())
    return f'<source name="{as_data(name)}">\n{lines}\n</source>'


def checklist(template: Template) -> str:
    lines = ["\n# The checklist"]
    for stage in template.stages:
        lines += [f"\n## {stage.title}", *map(_item_line, stage.items)]
    return "\n".join(lines)


def turns(state: CallState) -> list[Said]:
    return [Said(turn.speaker, turn.text, turn.name or "") for turn in state.turns]


def summary(state: CallState, count: int) -> list[str]:
    """The first `count` turns as their subjects and the answers found in them."""
    subjects = [as_data(each.title) for each in state.chapters if each.first_turn < count]
    answers = {LETTERS[letter]: evidence for letter, evidence in state.letters.items()}
    answers |= {item: p.answer for item, p in state.items.items() if p.status == "covered"}
    names = {answer: name for name, answer in answers.items() if answer and answer.turn < count}
    quotes = [f'{name} (turn {a.turn}): "{as_data(a.quote)}"' for a, name in names.items()]
    return [f"Subjects: {'; '.join(subjects) or 'none'}", "\n".join(quotes)]


def panels(state: CallState, first: int) -> list[str]:
    lines = [f"New turns: from {first}", f"Time: {clock(state.seconds)}"]
    if (share := state.your_talk_share) is not None:
        lines.append(f"The user's share of the talk: {share:.0%}")
    for status in ("covered", "known", "mentioned", "pending"):
        items = [item + _remarks(p) for item, p in state.items.items() if p.status == status]
        if items or status != "known":
            lines.append(f"{status.title()}: {', '.join(items) or 'none'}")
    question = note = chapter = "none"
    if asked := state.question:
        stock = ", stock" if asked.text in state.template.items[asked.item].questions else ""
        question = f'"{as_data(asked.text)}" ({asked.item}{stock})'
    if shown := state.status:
        track = "on track" if shown.on_track else "off track"
        note = f'{track}, note "{as_data(shown.note)}", nudge "{as_data(shown.nudge)}"'
    if state.chapters:
        last = state.chapters[-1]
        chapter = f'"{as_data(last.title)}" from turn {last.first_turn}'
    return [*lines, f"Question: {question}", f"Status: {note}", f"Chapter: {chapter}"]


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
