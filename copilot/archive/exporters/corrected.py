"""A journal as if the call had been heard right the first time, with no history of changes."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from itertools import accumulate

from copilot.call import events as ev
from copilot.call.progress import Evidence
from copilot.call.state import CallState, fold
from copilot.call.transcript import WORD, content_words, words

Placed = tuple[int, ev.Event]
"""An event, and the turn that it follows."""


def corrected(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Folds to the same call. What mattered only while it was live is left out."""
    state = fold(events)
    rebuilt = _Rebuilt(state, events)
    placed: list[Placed] = [(turn.index, turn) for turn in state.turns]
    for run in rebuilt.runs():
        places = accumulate((place for place, _ in run), max)
        placed += zip(places, (event for _, event in run), strict=True)
    placed.sort(key=lambda each: each[0])
    end = [ev.Ended(state.seconds)] if state.ended else []
    return [rebuilt.started(), *(event for _, event in placed), *state.usage, *end]


_Timed = (
    ev.Note | ev.Pause | ev.Mute | ev.Use | ev.Mark | ev.Skip | ev.Guidance | ev.Tailored | ev.Clear
)


class _Rebuilt:
    def __init__(self, state: CallState, events: Sequence[ev.Event]) -> None:
        self._state, self._events = state, events
        self._ends = list(accumulate((turn.end for turn in state.turns), max))
        self._last = len(state.turns) - 1
        heard = [event for event in events if isinstance(event, ev.Turn)]
        trimmed = heard[len(state.turns) :]
        self._cut_at = min((turn.start for turn in trimmed), default=float("inf"))
        edits = [event for event in events if isinstance(event, ev.Edit)]
        old = [text for edit in edits for text in (edit.text, heard[edit.turn].text)]
        self._replaced = self._gone(old)
        self._replaced_or_trimmed = self._replaced | self._gone([turn.text for turn in trimmed])

    def started(self) -> ev.Started:
        state = self._state
        judges = [e.judge for e in self._events if isinstance(e, ev.Started | ev.Analysis)]
        return replace(
            state.started,
            template=state.template,
            title=state.own_title,
            account=state.account,
            brief=replace(state.brief, account=state.brief.account and state.account),
            judge=judges[-1],
            imported="",
        )

    def runs(self) -> Iterator[list[Placed]]:
        """The events of each run must stay in their order."""
        state = self._state
        marks = {event.item: event.at for event in self._events if isinstance(event, ev.Mark)}
        for item in state.items:
            yield list(self._item(item, marks.get(item, 0.0)))
        yield list(self._chapters())
        yield list(self._cards())
        yield [self._timed(note) for note in state.notes if self._within(note.at)]
        pauses = [event for event in self._events if isinstance(event, ev.Pause | ev.Mute)]
        yield [self._timed(event) for event in pauses if self._within(event.at)]
        for promise in state.promises:
            yield [(promise.turn, promise)]
        items = state.template.items.values()
        answers = {(item.meddpicc, state.items[item.id].answer) for item in items}
        for letter, said in state.letters.items():
            if said and (letter, said) not in answers:
                yield [(said.turn, ev.LetterFound(letter, said.turn, said.quote, said.turn))]

    def _item(self, item: str, marked_at: float) -> Iterator[Placed]:
        progress = self._state.items[item]
        remembered = any(each.item == item for each in self._state.started.memory.known)
        if remembered and not progress.recalled:
            yield self._timed(ev.Mark(item, False, 0.0))
        if progress.by == "user":
            yield self._timed(ev.Mark(item, True, marked_at))
        if (said := progress.evidence) and progress.status in ("mentioned", "covered"):
            tick = ev.Tick(item, progress.status, said.turn, said.quote, said.turn, progress.by)
            yield said.turn, tick
        if said := progress.correction:
            yield said.turn, ev.Correction(item, said.turn, said.quote, said.turn)
        if progress.skipped:
            yield self._timed(ev.Skip(item, self._state.seconds))

    def _chapters(self) -> Iterator[Placed]:
        chapters = self._state.chapters
        for chapter in chapters:
            gone = self._replaced_or_trimmed if chapter is chapters[-1] else self._replaced
            yield chapter.first_turn, replace(chapter, title=_without(gone, chapter.title))

    def _cards(self) -> Iterator[Placed]:
        uses = {event.card: event for event in self._events if isinstance(event, ev.Use)}
        clears = {event.card: event for event in self._events if isinstance(event, ev.Clear)}
        for offer in self._state.offers:
            card = offer.card
            heard_more = max(card.at, offer.tailored_at) > self._cut_at
            gone = self._replaced_or_trimmed if heard_more else self._replaced
            trigger = Evidence(card.turn, card.trigger).among(self._state.turns)
            card = replace(
                card,
                trigger=trigger.quote if trigger else "",
                text=_without(gone, card.text),
                rationale=_without(gone, card.rationale),
                subject=_without(gone, card.subject),
                competitor=card.competitor and _without(gone, card.competitor),
                heard=card.heard and min(card.heard, self._last),
            )
            place, shown = self._timed(card)
            yield max(place, card.turn), shown
            if offer.tailored:
                text = _without(gone, offer.tailored)
                yield self._timed(ev.Tailored(card.id, text, offer.tailored_at))
            if card.id in clears:
                yield self._timed(clears[card.id])
            if offer.used_by:
                # A verdict given long afterwards must not hold back the cards that followed.
                yield place, self._timed(uses[card.id])[1]

    def _within(self, at: float) -> bool:
        return at < self._cut_at or at <= self._state.seconds

    def _timed(self, event: _Timed) -> Placed:
        at = min(event.at, self._state.seconds)
        return bisect_right(self._ends, at) - 1, replace(event, at=at)

    def _gone(self, old: list[str]) -> set[str]:
        """The words of `old` that neither the turns nor the template's titles still hold."""
        if not old:
            return set()
        template = self._state.template
        kept = [turn.text for turn in self._state.turns]
        kept += [stage.title for stage in template.stages]
        kept += [item.title for item in template.items.values()]
        return set(filter(content_words, set(words(" ".join(old))))) - set(words(" ".join(kept)))


def _without(gone: Set[str], text: str) -> str:
    """For what a judge wrote, which may repeat words that the call no longer holds."""
    return WORD.sub(lambda word: word[0] if gone.isdisjoint(words(word[0])) else "…", text)
