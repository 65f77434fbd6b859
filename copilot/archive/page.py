"""What a call's page says, line by line, in no particular markup."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from copilot.call.gaps import gaps
from copilot.call.progress import Evidence
from copilot.call.state import CallState
from copilot.call.statistics import statistics
from copilot.call.template import LETTERS
from copilot.call.transcript import clock

_BREAKS = re.compile(r"\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")
_CONTROLS = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """With nothing that a terminal obeys, that XML forbids, or that hides or reorders words."""
    return _CONTROLS.sub("", _BREAKS.sub("\n", text)).replace("\t", " ")


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


class Words(NamedTuple):
    """What someone said or typed, which each format must keep as text."""

    text: str
    style: Literal["plain", "bold", "italic"] = "plain"


Kind = Literal["title", "heading", "subheading", "text", "point", "ticked", "unticked"]
LISTED: tuple[Kind, ...] = ("point", "ticked", "unticked")


class Line:
    def __init__(self, kind: Kind, *parts: str | Words) -> None:
        """A part that is a bare string is the app's own wording."""
        self.kind, self.parts = kind, parts


def page(state: CallState) -> Iterator[Line]:
    started = state.started
    when = datetime.fromisoformat(started.started).strftime("%Y-%m-%d %H:%M")
    facts = [when, clock(state.seconds), f"{state.covered_count} of {len(state.items)} covered"]
    if state.your_talk_share is not None:
        facts.append(f"you talked {state.your_talk_share:.0%}")
    if started.one_microphone:
        facts.append("one microphone: speakers are not told apart")
    yield Line("title", Words(state.title))
    yield Line("text", " · ".join(facts))
    yield Line("text", "Goal: ", Words(state.template.goal))
    for section in _checklist, _gaps, _notes, _guidance, _statistics, _transcript:
        yield from section(state)


def _checklist(state: CallState) -> Iterator[Line]:
    def quoted(evidence: Evidence) -> tuple[str | Words, ...]:
        return "“", Words(evidence.quote), f"” ({clock(state.turns[evidence.turn].start)})"

    yield Line("heading", "Checklist")
    for stage in state.template.stages:
        yield Line("subheading", Words(stage.title))
        for item in stage.items:
            progress = state.items[item.id]
            parts: list[str | Words] = [Words(item.title, "bold")]
            if progress.status == "mentioned":
                parts.append(" (only mentioned)")
            if progress.status == "known" and (earlier := progress.recalled):
                parts += ": “", Words(earlier.quote), "” (known since ", Words(earlier.date), ")"
            if progress.evidence:
                parts += ": ", *quoted(progress.evidence)
            if progress.correction:
                parts += ", corrected to ", *quoted(progress.correction)
            if progress.by == "user":
                parts.append(" (ticked by you)")
            yield Line("unticked" if progress.is_open else "ticked", *parts)


def _gaps(state: CallState) -> Iterator[Line]:
    if found := gaps(state):
        yield Line("heading", "Gaps: to ask next time")
    for gap in found:
        status = " (only mentioned): " if gap.status == "mentioned" else ": "
        yield Line("point", Words(gap.item.title, "bold"), status, Words(gap.question))


def _notes(state: CallState) -> Iterator[Line]:
    if state.notes:
        yield Line("heading", "Notes")
    for note in state.notes:
        yield Line("point", f"{clock(note.at)} ", Words(note.text.strip() or "Bookmark"))


def _guidance(state: CallState) -> Iterator[Line]:
    if state.uses_meddpicc:
        letters = state.letters
        yield Line("heading", "MEDDPICC")
        for letter, title in LETTERS.items():
            said = letters.get(letter)
            quote = (": “", Words(said.quote), "”") if said else ()
            yield Line("ticked" if letter in letters else "unticked", Words(title, "bold"), *quote)
    if state.offers:
        yield Line("heading", "Guidance")
    use = {True: "used", False: "not used", None: "use unknown"}
    for offer in state.offers:
        card = offer.card
        about = " (", Words(card.source), f"; {use[offer.used]})"
        yield Line("point", f"{clock(card.at)} ", Words(card.text), *about)


def _statistics(state: CallState) -> Iterator[Line]:
    found = statistics(state)
    if not (longest := found.longest_monologue):
        return
    sides = {"you": "you", "them": "everyone" if state.started.one_microphone else "them"}
    yield Line("heading", "Statistics")
    if (share := found.talk_share) is not None:
        yield Line("point", f"Talk share: you {share:.0%}, them {1 - share:.0%}")
    length = f"Longest monologue: {clock(longest.seconds)} ("
    yield Line("point", length, Words(longest.who), f", from {clock(longest.start)})")
    if paces := [f"{sides[side]} {pace}" for side, pace in found.pace.items() if pace]:
        yield Line("point", f"Words a minute: {', '.join(paces)}")
    if cuts := found.interruptions:
        yield Line("point", f"Interruptions: by you {cuts['you']}, by them {cuts['them']}")
    asked = ", ".join(f"{s.title} {found.questions[s.id]}" for s in state.template.stages)
    whose = "Questions" if state.started.one_microphone else "Your questions"
    yield Line("point", f"{whose} by stage: ", Words(asked))


def _transcript(state: CallState) -> Iterator[Line]:
    yield Line("heading", "Transcript")
    transcript = state.transcript
    titles = {transcript.paragraph_of[c.first_turn]: c.title for c in state.chapters}
    for place, paragraph in enumerate(transcript.paragraphs):
        if place in titles:
            yield Line("subheading", Words(titles[place]))
        when = f" ({clock(paragraph.start)}): "
        yield Line("text", Words(paragraph.who, "bold"), when, Words(paragraph.text))
        if paragraph.asides:
            asides = " ".join(f"({turn.who}: {turn.text})" for turn in paragraph.asides)
            yield Line("text", Words(asides, "italic"))
