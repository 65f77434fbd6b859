"""Everything that can happen in a call. docs/formats.md is the reference."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from copilot.call.brief import Brief
from copilot.call.template import Item, Letter, Side, Template

FORMAT = 1

CardType = Literal[
    "objection_response",
    "meddpicc_gap",
    "competitor_callout",
    "next_step_prompt",
    "discovery_question",
    "champion_validation",
    "answer",
]
CardPriority = Literal["high", "medium", "low"]


@dataclass(frozen=True)
class Recalled:
    """Words from an earlier call with this account."""

    quote: str
    date: str
    call: str
    item: str = ""
    """For an answer, the item that it covered."""
    owner: Side | None = None
    """For a promise, who made it."""


@dataclass(frozen=True)
class Memory:
    """What earlier calls with this account left."""

    known: tuple[Recalled, ...] = ()
    gaps: tuple[str, ...] = ()
    """Ids of this template's items that those calls left open."""
    owed: tuple[Recalled, ...] = ()


@dataclass(frozen=True)
class Started:
    id: str
    started: str
    template: Template
    account: str = ""
    speech: str = "local"
    judge: str = "local"
    one_microphone: bool = False
    """Or any other source whose speakers cannot be told apart."""
    title: str = ""
    imported: str = ""
    """For an imported call, a digest of what was imported."""
    brief: Brief = field(default_factory=Brief)
    memory: Memory = field(default_factory=Memory)
    format: int = FORMAT
    event: Literal["call"] = field(default="call", repr=False)


@dataclass(frozen=True)
class Turn:
    index: int
    speaker: Side
    start: float
    end: float
    text: str
    name: str | None = None
    voice: Literal["known", "colleague", "unattributed"] = "known"
    """With one microphone, every turn is filed under Them but may be anyone's."""
    event: Literal["turn"] = field(default="turn", repr=False)

    def can_cover(self, item: Item) -> bool:
        return self.voice == "unattributed" or item.speaker in (self.speaker, "either")

    @property
    def who(self) -> str:
        if self.voice != "known":
            return "Colleague" if self.voice == "colleague" else self.name or "Room"
        return "You" if self.speaker == "you" else self.name or "Them"


@dataclass(frozen=True)
class Colleague:
    """One of their turns, or all by one remote speaker, is or is not on your own side."""

    turn: int
    every_turn: bool
    is_colleague: bool
    at: float
    event: Literal["colleague"] = field(default="colleague", repr=False)


@dataclass(frozen=True)
class Promise:
    """Something that the turn's speaker will do after the call."""

    turn: int
    quote: str
    event: Literal["promise"] = field(default="promise", repr=False)


@dataclass(frozen=True)
class Tick:
    """A judge's finding that an item was raised or answered."""

    item: str
    status: Literal["mentioned", "covered"]
    turn: int
    quote: str
    heard: int | None
    by: str = "local"
    event: Literal["item"] = field(default="item", repr=False)


@dataclass(frozen=True)
class Correction:
    """Later words that replace a covered item's answer."""

    item: str
    turn: int
    quote: str
    heard: int | None
    event: Literal["correction"] = field(default="correction", repr=False)


@dataclass(frozen=True)
class Mark:
    """The user's own tick or untick."""

    item: str
    covered: bool
    at: float
    event: Literal["mark"] = field(default="mark", repr=False)


@dataclass(frozen=True)
class Question:
    item: str
    text: str
    heard: int | None
    event: Literal["question"] = field(default="question", repr=False)


@dataclass(frozen=True)
class Skip:
    item: str
    at: float
    event: Literal["skip"] = field(default="skip", repr=False)


@dataclass(frozen=True)
class Status:
    on_track: bool
    nudge: str
    note: str
    heard: int | None
    event: Literal["status"] = field(default="status", repr=False)


@dataclass(frozen=True)
class Chapter:
    """Opens a chapter, or, with the open chapter's index, renames it."""

    index: int
    title: str
    first_turn: int
    event: Literal["chapter"] = field(default="chapter", repr=False)


@dataclass(frozen=True)
class Guidance:
    """A card goes on screen, in place of any other."""

    id: int
    type: CardType
    priority: CardPriority
    turn: int
    trigger: str
    text: str
    rationale: str
    source: str
    subject: str
    competitor: str | None
    heard: int | None
    at: float
    by: str = "local"
    event: Literal["guidance"] = field(default="guidance", repr=False)


@dataclass(frozen=True)
class Tailored:
    """The card's advice again, in this buyer's terms."""

    card: int
    text: str
    at: float
    event: Literal["tailored"] = field(default="tailored", repr=False)


@dataclass(frozen=True)
class Use:
    """Whether a card was used. The user's "no" is a dismissal."""

    card: int
    used: bool | None
    by: Literal["user", "inferred"]
    at: float
    event: Literal["use"] = field(default="use", repr=False)


@dataclass(frozen=True)
class Clear:
    card: int
    at: float
    event: Literal["clear"] = field(default="clear", repr=False)


@dataclass(frozen=True)
class LetterFound:
    letter: Letter
    turn: int
    quote: str
    heard: int | None
    event: Literal["meddpicc"] = field(default="meddpicc", repr=False)


@dataclass(frozen=True)
class Note:
    """What the user typed; with no text, a bookmark."""

    at: float
    text: str
    event: Literal["note"] = field(default="note", repr=False)


@dataclass(frozen=True)
class Pause:
    at: float
    paused: bool
    event: Literal["pause"] = field(default="pause", repr=False)


@dataclass(frozen=True)
class Mute:
    at: float
    muted: bool
    event: Literal["mute"] = field(default="mute", repr=False)


@dataclass(frozen=True)
class Fault:
    """Trouble with one part of the app, and its remedy; with no text, that part has recovered."""

    at: float
    part: str
    text: str
    event: Literal["fault"] = field(default="fault", repr=False)


@dataclass(frozen=True)
class Usage:
    """One request to a paid model. `input_tokens` leaves out those read from or put in cache."""

    model: str
    input_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    output_tokens: int
    seconds: float
    dollars: float | None
    event: Literal["usage"] = field(default="usage", repr=False)


@dataclass(frozen=True)
class Ended:
    at: float = 0.0
    event: Literal["end"] = field(default="end", repr=False)


@dataclass(frozen=True)
class Title:
    title: str
    event: Literal["title"] = field(default="title", repr=False)


@dataclass(frozen=True)
class Move:
    account: str
    event: Literal["account"] = field(default="account", repr=False)


@dataclass(frozen=True)
class Rename:
    """A name for whoever spoke that turn, in all of their turns."""

    turn: int
    name: str
    event: Literal["speaker"] = field(default="speaker", repr=False)


@dataclass(frozen=True)
class Swap:
    event: Literal["swap"] = field(default="swap", repr=False)


@dataclass(frozen=True)
class Edit:
    """The user's correction of a turn's words, and perhaps of its side."""

    turn: int
    text: str
    speaker: Side | None = None
    event: Literal["edit"] = field(default="edit", repr=False)


@dataclass(frozen=True)
class NoteEdit:
    """New text for the note at that place among the notes; None removes it."""

    note: int
    text: str | None
    event: Literal["note_edit"] = field(default="note_edit", repr=False)


@dataclass(frozen=True)
class Trim:
    """The call ends after this many turns."""

    turns: int
    event: Literal["trim"] = field(default="trim", repr=False)


@dataclass(frozen=True)
class Analysis:
    """The call is judged afresh by the events that follow."""

    template: Template
    judge: str
    event: Literal["analysis"] = field(default="analysis", repr=False)


Event = (
    Started
    | Turn
    | Colleague
    | Promise
    | Tick
    | Correction
    | Mark
    | Question
    | Skip
    | Status
    | Chapter
    | Guidance
    | Tailored
    | Use
    | Clear
    | LetterFound
    | Note
    | Pause
    | Mute
    | Fault
    | Usage
    | Ended
    | Title
    | Move
    | Rename
    | Swap
    | Edit
    | NoteEdit
    | Trim
    | Analysis
)


@dataclass(frozen=True)
class Partial:
    """Words of a turn that is still open. Shown live and never stored; no text clears them."""

    speaker: Side
    start: float
    text: str


def as_dict(event: Event) -> dict[str, Any]:
    return {"event": event.event} | asdict(event)
