"""A call as a page that a person can read."""

import re
from collections.abc import Iterator
from datetime import datetime

from copilot.call.progress import Evidence
from copilot.call.state import CallState
from copilot.call.template import LETTERS
from copilot.call.transcript import clock

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#!]|^[-+=]|(?<=:)/(?=/)|(?<=www)\.|(?<=\w)@")


def plain(text: str) -> str:
    """`text` on one line, with nothing that Markdown would treat as markup or make a link of."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def to_markdown(state: CallState) -> str:
    started = state.started
    when = datetime.fromisoformat(started.started).strftime("%Y-%m-%d %H:%M")
    facts = [when, clock(state.seconds), f"{state.covered_count} of {len(state.items)} covered"]
    if state.your_talk_share is not None:
        facts.append(f"you talked {state.your_talk_share:.0%}")
    if started.one_microphone:
        facts.append("one microphone: speakers are not told apart")
    blocks = [f"# {plain(state.title)}", " · ".join(facts), f"Goal: {plain(state.template.goal)}"]
    return (
        "\n\n".join(
            [*blocks, *_checklist(state), *_notes(state), *_guidance(state), *_transcript(state)]
        )
        + "\n"
    )


def _checklist(state: CallState) -> Iterator[str]:
    def quoted(evidence: Evidence) -> str:
        return f"“{plain(evidence.quote)}” ({clock(state.turns[evidence.turn].start)})"

    yield "## Checklist"
    for stage in state.template.stages:
        lines = []
        for item in stage.items:
            progress = state.items[item.id]
            line = f"- [{' ' if progress.is_open else 'x'}] **{plain(item.title)}**"
            if progress.status == "mentioned":
                line += " (only mentioned)"
            if progress.status == "known" and (earlier := progress.recalled):
                line += f": “{plain(earlier.quote)}” (known since {earlier.date})"
            if progress.evidence:
                line += f": {quoted(progress.evidence)}"
            if progress.correction:
                line += f", corrected to {quoted(progress.correction)}"
            lines.append(line + (" (ticked by you)" if progress.by == "user" else ""))
        yield from (f"### {plain(stage.title)}", "\n".join(lines))


def _notes(state: CallState) -> Iterator[str]:
    if state.notes:
        yield "## Notes"
        yield "\n".join(f"- {clock(n.at)} {plain(n.text) or 'Bookmark'}" for n in state.notes)


def _guidance(state: CallState) -> Iterator[str]:
    if state.uses_meddpicc:
        letters, lines = state.letters, []
        for letter, title in LETTERS.items():
            said = letters.get(letter)
            quote = f": “{plain(said.quote)}”" if said else ""
            lines.append(f"- [{'x' if letter in letters else ' '}] **{title}**{quote}")
        yield from ("## MEDDPICC", "\n".join(lines))
    if state.offers:
        use = {True: "used", False: "not used", None: "use unknown"}
        yield "## Guidance"
        yield "\n".join(
            f"- {clock(o.card.at)} {plain(o.card.text)} ({plain(o.card.source)}; {use[o.used]})"
            for o in state.offers
        )


def _transcript(state: CallState) -> Iterator[str]:
    yield "## Transcript"
    transcript = state.transcript
    titles = {transcript.paragraph_of[c.first_turn]: c.title for c in state.chapters}
    for place, paragraph in enumerate(transcript.paragraphs):
        if place in titles:
            yield f"### {plain(titles[place])}"
        yield f"**{plain(paragraph.who)}** ({clock(paragraph.start)}): {plain(paragraph.text)}"
        if paragraph.asides:
            yield " ".join(f"*({plain(t.who)}: {plain(t.text)})*" for t in paragraph.asides)
