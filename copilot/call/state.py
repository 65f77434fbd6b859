"""A call so far, folded from its events. The window, the judges and saved calls all read this."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal

from copilot.call import events as ev
from copilot.call.talk import Talk
from copilot.call.template import SIDES, CallType, Item, Letter, Side
from copilot.call.transcript import Transcript


@dataclass(frozen=True)
class Evidence:
    turn: int
    quote: str


@dataclass(frozen=True)
class Progress:
    """Where one item stands."""

    status: Literal["pending", "mentioned", "covered", "known"] = "pending"
    """`known` is from an earlier call: see `recalled`. Unticking it reopens it."""
    recalled: ev.Recalled | None = None
    evidence: Evidence | None = None
    correction: Evidence | None = None
    by: str = ""
    skipped: bool = False
    first_valid_turn: int = 0
    """The user ticked or unticked it after hearing every turn before this one."""
    refused: tuple[Evidence, ...] = ()
    """The quotes that the user unticked."""

    @property
    def is_open(self) -> bool:
        return self.status in ("pending", "mentioned")

    @property
    def answer(self) -> Evidence | None:
        """What summaries use: the latest correction, else the first quote."""
        return self.correction or self.evidence


@dataclass(frozen=True)
class Offer:
    """A card that was shown, and what came of it."""

    card: ev.Guidance
    tailored: str = ""
    tailored_at: float = 0.0
    used: bool | None = None
    used_by: str = ""

    @property
    def read_by(self) -> float:
        """When someone who is also listening will have noticed it and read it."""
        shown = (self.card.at, self.card.text), (self.tailored_at, self.tailored)
        return max(at + 4 + len(text.split()) / 3 for at, text in shown if text)


class CallState:
    def __init__(self, started: ev.Started) -> None:
        self.started = started
        self.template, self.brief = started.template, started.brief
        self.transcript = Transcript()
        self.items = dict.fromkeys(self.template.items, Progress())
        for recalled in started.memory.known:
            if recalled.item in self.items:
                self.items[recalled.item] = Progress("known", recalled)
        self._as_heard: list[ev.Turn] = []
        self._colleague_turns: dict[int, bool] = {}
        self._colleague_names: dict[str, bool] = {}
        self.promises: list[ev.Promise] = []
        self.question: ev.Question | None = None
        self.status: ev.Status | None = None
        self.chapters: list[ev.Chapter] = []
        self.notes: list[ev.Note] = []
        self.usage: list[ev.Usage] = []
        self.faults: dict[str, str] = {}
        self.offers: list[Offer] = []
        """A card's id is its place here."""
        self._on_screen: int | None = None
        self._letters: dict[Letter, Evidence] = {}
        self.talk: dict[Side, Talk] = dict.fromkeys(SIDES, Talk())
        self.seconds = 0.0
        """The latest time that any event has named."""
        self.paused = self.muted = self.ended = False

    @property
    def turns(self) -> list[ev.Turn]:
        return self.transcript.turns

    @property
    def covered_count(self) -> int:
        return sum(not progress.is_open for progress in self.items.values())

    @property
    def your_talk_share(self) -> float | None:
        total = sum(talk.seconds for talk in self.talk.values())
        return (
            self.talk["you"].seconds / total if total and not self.started.one_microphone else None
        )

    @property
    def minutes(self) -> int:
        """The planned length."""
        return self.brief.minutes or self.template.minutes

    @property
    def call_type(self) -> CallType:
        return self.brief.call_type or self.template.call_type

    @property
    def is_sale(self) -> bool:
        sales = self.template.sales
        return self.call_type != "general" if sales is None else sales

    @property
    def uses_meddpicc(self) -> bool:
        marked = any(item.meddpicc for item in self.template.items.values())
        return self.is_sale and (marked or bool(self.brief.meddpicc))

    @property
    def letters(self) -> dict[Letter, Evidence | None]:
        """The MEDDPICC letters that are known; with no quote, from the brief or the user's tick."""
        known: dict[Letter, Evidence | None] = dict.fromkeys(self.brief.meddpicc)
        known.update(self._letters)
        for item in reversed(self.template.items.values()):
            if item.meddpicc and not (progress := self.items[item.id]).is_open:
                known[item.meddpicc] = progress.answer or known.get(item.meddpicc)
        return known

    @property
    def card(self) -> Offer | None:
        """The one on screen."""
        return None if self._on_screen is None or self.ended else self.offers[self._on_screen]

    def open_items(self) -> list[Item]:
        """Those neither covered nor known, in the template's order."""
        return [i for i in self.template.items.values() if self.items[i.id].is_open]

    def apply(self, event: ev.Event) -> None:
        self.seconds = max(self.seconds, getattr(event, "at", 0.0))
        match event:
            case ev.Turn():
                self._as_heard.append(event)
                self._add_turn(event)
                self.seconds = max(self.seconds, event.end)
            case ev.Colleague():
                self._mark_colleague(event)
            case ev.Promise():
                self.promises.append(event)
            case ev.Tick():
                evidence = Evidence(event.turn, event.quote)
                progress = self.items[event.item]
                self._set(
                    event.item,
                    replace(progress, status=event.status, evidence=evidence, by=event.by),
                )
            case ev.Correction():
                correction = Evidence(event.turn, event.quote)
                self._set(event.item, replace(self.items[event.item], correction=correction))
            case ev.Mark():
                self._set(event.item, self._marked(self.items[event.item], event.covered))
            case ev.Skip():
                self._set(event.item, replace(self.items[event.item], skipped=True))
                self.question = None
            case ev.Question():
                self.question = event
            case ev.Status():
                self.status = event
            case ev.Chapter():
                self.chapters[event.index :] = [event]
            case ev.Guidance():
                self.offers.append(Offer(event))
                self._on_screen = event.id
            case ev.Tailored():
                offer = self.offers[event.card]
                self.offers[event.card] = replace(offer, tailored=event.text, tailored_at=event.at)
            case ev.Use():
                offer = self.offers[event.card]
                self.offers[event.card] = replace(offer, used=event.used, used_by=event.by)
            case ev.Clear():
                self._on_screen = None
            case ev.LetterFound():
                self._letters[event.letter] = Evidence(event.turn, event.quote)
            case ev.Note():
                self.notes.append(event)
            case ev.Usage():
                self.usage.append(event)
            case ev.Fault(text=""):
                self.faults.pop(event.part, None)
            case ev.Fault():
                self.faults[event.part] = event.text
            case ev.Pause():
                self.paused = event.paused
            case ev.Mute():
                self.muted = event.muted
            case ev.Ended():
                self.ended = True

    def snapshot(self) -> "CallState":
        """A copy that another thread can read while the call goes on."""
        twin = copy.copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict | Transcript):
                setattr(twin, name, value.copy())
        return twin

    def can_be_colleague(self, turn: int) -> bool:
        heard = self._as_heard[turn]
        return heard.speaker == "them" and heard.voice == "known"

    def _add_turn(self, turn: ev.Turn) -> None:
        by_name = turn.speaker == "them" and self._colleague_names.get(turn.who, False)
        if self._colleague_turns.get(turn.index, by_name):
            turn = replace(turn, speaker="you", voice="colleague")
        self.transcript.add(turn)
        self.talk[turn.speaker] = self.talk[turn.speaker].after(turn)

    def _mark_colleague(self, event: ev.Colleague) -> None:
        if event.every_turn:
            who = self._as_heard[event.turn].who
            self._colleague_names[who] = event.is_colleague
            self._colleague_turns = {
                turn: on
                for turn, on in self._colleague_turns.items()
                if self._as_heard[turn].who != who
            }
        else:
            self._colleague_turns[event.turn] = event.is_colleague
        self._read_again()

    def _read_again(self) -> None:
        """After turns have changed. Evidence that no longer holds is withdrawn."""
        self.transcript, self.talk = Transcript(), dict.fromkeys(SIDES, Talk())
        for turn in self._as_heard:
            self._add_turn(turn)
        for item in self.template.items.values():
            progress = self.items[item.id]
            if progress.correction and not self.turns[progress.correction.turn].can_cover(item):
                progress = replace(progress, correction=None)
            said = progress.evidence if progress.status == "covered" else None
            if said and not self.turns[said.turn].can_cover(item):
                status: Any = "known" if progress.recalled else "pending"
                progress = replace(progress, status=status, evidence=None, correction=None, by="")
            self.items[item.id] = progress
        self._letters = {
            letter: said
            for letter, said in self._letters.items()
            if self.turns[said.turn].speaker == "them"
        }

    def _set(self, item: str, progress: Progress) -> None:
        self.items[item] = progress
        if progress.status == "covered" and self.question and self.question.item == item:
            self.question = None

    def _marked(self, progress: Progress, covered: bool) -> Progress:
        if covered:
            heard = len(self.turns)
            return Progress("covered", by="user", first_valid_turn=heard, refused=progress.refused)
        shown = [each for each in (progress.evidence, progress.correction) if each]
        return Progress(first_valid_turn=len(self.turns), refused=(*progress.refused, *shown))


def fold(events: Iterable[ev.Event]) -> CallState:
    """The state after `events`, of which the first starts the call."""
    rest = iter(events)
    started = next(rest, None)
    if not isinstance(started, ev.Started):
        raise ValueError("the first event does not start a call")
    state = CallState(started)
    for event in rest:
        state.apply(event)
    return state
