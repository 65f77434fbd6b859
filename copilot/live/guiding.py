"""Runs the guidance passes: the local one at once, and Claude's behind it."""

from collections.abc import Callable
from typing import Protocol

from copilot.call.events import Guidance
from copilot.call.proposal import Card, LetterFinding
from copilot.call.state import CallState
from copilot.errors import Backoff, explained
from copilot.judges.guide import STALL_S, Guide, stalled
from copilot.live.record import Record
from copilot.live.repeater import Repeater

_CLOCK_S = 1.0
_HIGH_STAKES_EVERY_S = 45
_WORTH_A_REQUEST_WORDS = 8


class Writer(Protocol):
    def tailor(self, state: CallState, card: Guidance, source_text: str) -> str | None: ...

    def suggest(self, state: CallState, stalled: bool) -> Card | None: ...

    def close(self) -> None: ...


class Guiding:
    def __init__(
        self,
        record: Record,
        guide: Callable[[], Guide],
        writer: Writer | None = None,
        high_stakes: bool = False,
    ) -> None:
        """`guide` is called at the first turn, so that loading it does not delay the start."""
        self._record, self._make_guide, self._writer = record, guide, writer
        self._guide: Guide | None = None
        self._high_stakes = high_stakes
        self._next_turn = self._written_to = 0
        self._tailored = -1
        self._suggested_at = 0.0
        self._backoff = Backoff(5.0)
        self._local = Repeater("guide", self._guide_locally, _CLOCK_S)
        self._cloud = Repeater("writer", self._write)

    def work_in_background(self) -> None:
        self._local.work_in_background()
        if self._writer:
            self._cloud.work_in_background()

    def turn_closed(self) -> None:
        self._local.wake()

    def close(self) -> None:
        """Nobody is left to read a card, so Claude is not waited for."""
        self._local.close()
        self._cloud.close(wait=False)
        if self._writer:
            self._writer.close()

    def _guide_locally(self) -> None:
        record, dealer = self._record, self._record.dealer
        cards: list[Card] = []
        heard = None
        try:
            self._guide = self._guide or self._make_guide()
            if record.turn_count > self._next_turn:
                state = record.snapshot()
                first, self._next_turn = self._next_turn, len(state.turns)
                heard = self._next_turn - 1
                cards = self._cards(self._guide, state, first)
                record.report("guidance", "")
            record.add(dealer.offer(cards, heard, "local", record.at))
        except Exception as error:
            record.report("guidance", f"{explained(error, 'Guidance')} The call goes on.")
        if self._writer:
            self._cloud.wake()

    def _cards(self, guide: Guide, state: CallState, first: int) -> list[Card]:
        cards = []
        theirs = [turn for turn in state.transcript.said_since(first) if turn.speaker == "them"]
        for turn in theirs:
            for found in guide.hear(state, turn):
                if isinstance(found, LetterFinding):
                    self._record.add(self._record.dealer.letter(found, len(state.turns) - 1))
                else:
                    cards.append(found)
        if theirs and not cards:
            # Claude writes for a stall, and the playbook's line covers only if it cannot.
            resting = self._record.now < self._backoff.retry_at or "judge" in state.faults
            writing = self._writer and not resting
            cards = [
                c
                for c in guide.by_the_clock(state)
                if not writing or c.type != "discovery_question"
            ]
        return cards

    def _write(self) -> None:
        record = self._record
        if not self._writer or record.now < self._backoff.retry_at:
            return
        try:
            if self._ask(self._writer, record.snapshot()):
                self._backoff.succeeded()
                record.report("writing", "")
        except Exception as error:
            failure = explained(error, "Claude's guidance")
            self._backoff.failed(failure, record.now)
            record.report("writing", f"{failure} Guidance comes from your playbook meanwhile.")

    def _ask(self, writer: Writer, state: CallState) -> bool:
        record, dealer = self._record, self._record.dealer
        # While the judge cannot reach Claude, this would only say the same a second time.
        if state.paused or state.ended or "judge" in state.faults:
            return False
        if state.card and state.card.card.id > self._tailored:
            card = state.card.card
            self._tailored = card.id
            # A document's answer is its own words, and Claude's cards are tailored already.
            if card.by == "local" and card.type != "answer":
                if text := writer.tailor(state, card, dealer.source_text(card.source) or ""):
                    record.add(dealer.tailor(card.id, text, record.at))
                return True
        new, self._written_to = state.turns[self._written_to :], len(state.turns)
        said = sum(len(turn.text.split()) for turn in new if turn.speaker == "them")
        if state.card or not state.is_sale or said < _WORTH_A_REQUEST_WORDS:
            return False
        since_s = state.seconds - self._suggested_at
        stall = stalled(state) and since_s >= STALL_S
        if not stall and not (self._high_stakes and since_s >= _HIGH_STAKES_EVERY_S):
            return False
        self._suggested_at = state.seconds
        if suggestion := writer.suggest(state, stall):
            record.add(dealer.offer([suggestion], len(state.turns) - 1, "claude", record.at))
        return True
