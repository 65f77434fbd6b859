"""A call so far, folded from its events. The window, the judges and saved calls all read this."""

import copy
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile

from copilot.call import events as ev
from copilot.call.progress import Evidence, Offer, Progress
from copilot.call.revisions import Revision, Revisions
from copilot.call.talk import Talk
from copilot.call.template import SIDES, CallType, Item, Letter, Side
from copilot.call.transcript import Transcript


class CallState:
    def __init__(self, started: ev.Started) -> None:
        self.started = started
        self.template, self.brief = started.template, started.brief
        self.transcript = Transcript()
        self.items = dict.fromkeys(self.template.items, Progress())
        for recalled in started.memory.known:
            if recalled.item in self.items:
                self.items[recalled.item] = Progress("known", recalled)
        self._revisions = Revisions()
        self.account, self.own_title = started.account, started.title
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
    def title(self) -> str:
        return self.own_title or " · ".join(filter(None, [self.account, self.template.name]))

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
        if not self.ended:
            self.seconds = max(self.seconds, getattr(event, "at", 0.0))
        match event:
            case ev.Turn():
                self._add_turn(self._revisions.add(event))
                self.seconds = max(self.seconds, event.end)
            case ev.Colleague() | ev.Edit() | ev.Rename() | ev.Swap() | ev.Trim():
                self._revise(event)
            case ev.Analysis():
                self._start_analysis(event)
            case ev.Title():
                self.own_title = event.title
            case ev.Move():
                self.account = event.account
            case ev.NoteEdit(text=None):
                del self.notes[event.note]
            case ev.NoteEdit():
                self.notes[event.note] = replace(self.notes[event.note], text=event.text or "")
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
                self._set(event.item, self.items[event.item].marked(event.covered, len(self.turns)))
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
            if isinstance(value, list | dict | Transcript | Revisions):
                setattr(twin, name, value.copy())
        return twin

    def can_be_colleague(self, turn: int) -> bool:
        heard = self._revisions.heard[turn]
        return heard.speaker == "them" and heard.voice == "known"

    def _add_turn(self, turn: ev.Turn) -> None:
        self.transcript.add(turn)
        self.talk[turn.speaker] = self.talk[turn.speaker].after(turn)

    def _revise(self, event: Revision) -> None:
        self._revisions.revise(event)
        self.transcript, self.talk = Transcript(), dict.fromkeys(SIDES, Talk())
        for turn in self._revisions.turns():
            self._add_turn(turn)
        turns = self.turns
        for item in self.template.items.values():
            self.items[item.id] = self.items[item.id].among(turns, item)
        letters = {letter: said.among(turns) for letter, said in self._letters.items()}
        self._letters = {k: s for k, s in letters.items() if s and turns[s.turn].speaker == "them"}
        promises = (Evidence(each.turn, each.quote).among(turns) for each in self.promises)
        self.promises = [ev.Promise(said.turn, said.quote) for said in promises if said]
        if isinstance(event, ev.Trim):
            self.seconds = turns[-1].end if turns else 0.0
            self.chapters = [each for each in self.chapters if each.first_turn < len(turns)]
            self.offers = list(takewhile(lambda each: each.card.turn < len(turns), self.offers))

    def _start_analysis(self, event: ev.Analysis) -> None:
        """What judges found is dropped. The user's own ticks and unticks stand."""
        self.template = event.template
        kept = {
            item: Progress("covered", by="user")
            if old.by == "user"
            else Progress("known" if old.recalled else "pending", old.recalled, refused=old.refused)
            for item, old in self.items.items()
        }
        self.items = {item: kept.get(item, Progress()) for item in event.template.items}
        self.question = self.status = None
        self.chapters, self.promises, self._letters = [], [], {}

    def _set(self, item: str, progress: Progress) -> None:
        self.items[item] = progress
        if progress.status == "covered" and self.question and self.question.item == item:
            self.question = None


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
