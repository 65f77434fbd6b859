"""The rules for guidance: which card is shown, for how long, and whether it was used.

Like the other rules, each method relies on the caller applying each event before the next.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rapidfuzz import fuzz

from copilot.call import events as ev
from copilot.call.grounding import MASK, is_grounded
from copilot.call.progress import Offer
from copilot.call.proposal import Card, LetterFinding
from copilot.call.quotes import find_quote
from copilot.call.state import CallState
from copilot.call.transcript import content_words

Sources = Callable[[str], str | None]
"""The text of a playbook passage or a document's, by the name that a card cites."""

MOST_WORDS = 70
_RANKS: tuple[ev.CardPriority, ...] = ("low", "medium", "high")
_QUIET_FIRST_S = {"high": 0, "medium": 0, "low": 90}
_ONCE_A_SUBJECT = {"competitor_callout", "meddpicc_gap", "next_step_prompt", "champion_validation"}
_MOMENT_S, _MOMENT_PARAGRAPHS = 60, 3
"""A card that cannot be shown this soon after its trigger is dropped."""
_STALE_S, _STALE_PARAGRAPHS = 90, 5
_USED, _UNUSED, _ENOUGH_WORDS = 0.34, 0.1, 12


class Dealer:
    def __init__(self, state: CallState, sources: Sources) -> None:
        self._state, self._sources = state, sources
        self._waiting: list[tuple[Card, str]] = []

    def offer(self, cards: list[Card], heard: int | None, by: str, at: float) -> Iterator[ev.Event]:
        """With no cards, this only lets time pass."""
        earlier = len(self._waiting)
        self._waiting += [(checked, by) for card in cards if (checked := self._checked(card))]
        fresh = self._waiting[earlier:]
        yield from self._infer_use(at)
        self._waiting = [each for each in self._waiting if self._still_apt(each[0], at)]
        ready = [each for each in self._waiting if self._may_show(each[0], at)]
        if ready:
            card, by = best = max(ready, key=lambda each: (self._rank(each[0]), each[0].turn))
            self._waiting.remove(best)
            shown = replace(card, priority=_RANKS[self._rank(card)])
            heard = heard if best in fresh else None
            yield ev.Guidance(id=len(self._state.offers), **vars(shown), heard=heard, at=at, by=by)
        elif (offer := self._state.card) and self._is_stale(offer, at):
            yield ev.Clear(offer.card.id, at)

    def tailor(self, card_id: int, text: str, at: float) -> Iterator[ev.Event]:
        """Other words for the card on screen. They go under it; the card is never rewritten."""
        offer = self._state.card
        if offer and offer.card.id == card_id and not offer.tailored and offer.used is None:
            is_new = fuzz.ratio(text, offer.card.text) < 90
            if is_new and self._is_sayable(text, offer.card.source):
                yield ev.Tailored(card_id, text, at)

    def mark(self, card_id: int, used: bool | None, at: float) -> Iterator[ev.Event]:
        """The user's own word on a card, which no inference replaces."""
        if 0 <= card_id < len(self._state.offers):
            yield ev.Use(card_id, used, "user", at)
            if self._state.card and self._state.card.card.id == card_id and used is not None:
                yield ev.Clear(card_id, at)

    def letter(self, finding: LetterFinding, heard: int) -> Iterator[ev.Event]:
        state, turn = self._state, self._state.turns[finding.turn]
        found = find_quote(state.transcript, finding.quote, [turn])
        if found and turn.speaker == "them" and not state.letters.get(finding.letter):
            yield ev.LetterFound(finding.letter, found.turn, found.quote, heard)

    def source_text(self, source: str) -> str | None:
        state = self._state
        kind, _, number = source.partition(" ")
        if kind == "turn" and number.isdecimal() and int(number) < len(state.turns):
            return state.turns[int(number)].text
        return state.brief.sources().get(source) or self._sources(source)

    def _checked(self, card: Card) -> Card | None:
        state = self._state
        if not 0 <= card.turn < len(state.turns) or not (state.is_sale or card.type == "answer"):
            return None
        found = find_quote(state.transcript, card.trigger, [state.turns[card.turn]])
        if not found or MASK.search(f"{found.quote} {card.rationale}"):
            return None
        if card.type == "competitor_callout" and not card.competitor:
            return None
        sayable = self._is_sayable(card.text, card.source, card.rationale)
        return replace(card, trigger=found.quote) if sayable else None

    def _is_sayable(self, text: str, source: str, reason: str = "") -> bool:
        state, cited = self._state, self.source_text(source)
        if cited is None or not 0 < len(text.split()) <= MOST_WORDS:
            return False
        recent = (turn.text for turn in state.turns[-60:])
        known = "\n".join([cited, *state.brief.sources().values(), *recent])
        return is_grounded(text, known) and is_grounded(reason, f"{known}\n{source} MEDDPICC")

    def _still_apt(self, card: Card, at: float) -> bool:
        for offer in self._state.offers:
            old = offer.card
            same_subject = (old.type, old.subject) == (card.type, card.subject)
            if (same_subject and card.type in _ONCE_A_SUBJECT) or fuzz.ratio(
                old.text, card.text
            ) > 85:
                return False
        late_s = at - self._state.turns[card.turn].end
        return late_s <= _MOMENT_S and self._paragraphs_since(card.turn) <= _MOMENT_PARAGRAPHS

    def _rank(self, card: Card) -> int:
        """One step lower once a card of this type was dismissed, or twice plainly not used."""
        unused = [o for o in self._state.offers if o.card.type == card.type and o.used is False]
        strikes = sum(2 if offer.used_by == "user" else 1 for offer in unused)
        return max(_RANKS.index(card.priority) - (strikes > 0) - (strikes > 3), 0)

    def _may_show(self, card: Card, at: float) -> bool:
        state = self._state
        if state.paused or (state.card and at < state.card.read_by):
            return False
        quiet_s = at - state.offers[-1].card.at if state.offers else float("inf")
        return quiet_s >= _QUIET_FIRST_S[_RANKS[self._rank(card)]]

    def _is_stale(self, offer: Offer, at: float) -> bool:
        moved_on = self._paragraphs_since(offer.card.turn) >= _STALE_PARAGRAPHS
        over = moved_on or offer.used or at - offer.card.at > _STALE_S
        return bool(over) and at >= offer.read_by

    def _paragraphs_since(self, turn: int) -> int:
        transcript = self._state.transcript
        return len(transcript.paragraphs) - 1 - transcript.paragraph_of[turn]

    def _infer_use(self, at: float) -> Iterator[ev.Event]:
        """From the user's next two paragraphs. A short or partly alike reply stays unknown."""
        transcript = self._state.transcript
        for offer in self._state.offers[-3:]:
            if offer.used_by:
                continue
            place = transcript.paragraph_of[offer.card.turn]
            later = [
                p
                for p in transcript.paragraphs[place : place + 10]
                if p.turns[-1].end > offer.card.at
            ]
            yours = [paragraph for paragraph in later if paragraph.speaker == "you"][:2]
            said = set(content_words(" ".join(paragraph.text for paragraph in yours)))
            wordings = [
                set(content_words(text)) for text in (offer.card.text, offer.tailored) if text
            ]
            shared = max(
                len(said & wording) / min(max(len(wording), 1), 12) for wording in wordings
            )
            finished = len(yours) == 2 and yours[-1] is not transcript.paragraphs[-1]
            if shared >= _USED:
                yield ev.Use(offer.card.id, True, "inferred", at)
            elif finished and shared <= _UNUSED and len(said) >= _ENOUGH_WORDS:
                yield ev.Use(offer.card.id, False, "inferred", at)
