"""Guidance with no cloud model: the playbook's and the documents' own words, at the right time."""

from collections.abc import Callable, Iterator

from copilot.call.events import CardPriority, CardType, Turn
from copilot.call.names import Names
from copilot.call.progress import Evidence
from copilot.call.proposal import Card, LetterFinding
from copilot.call.state import CallState
from copilot.call.template import LETTERS, Letter
from copilot.call.transcript import words
from copilot.judges.answers import Answer
from copilot.judges.next_question import time_is_short
from copilot.judges.passages import passages, sentences
from copilot.judges.reader import Reader, Scan, chance_of
from copilot.judges.wording import CLAIMS
from copilot.plan.playbook import Entry, Playbook

# Chosen on the corpus's held-out calls: see assets/judge/evaluate.py.
_OBJECTS = 0.7
_ASKS = 0.4
_LETTER = 0.7

_SAME_OBJECTION_PARAGRAPHS = 3
STALL_S = 240
_GAPS_FROM = 0.6
"""Of the planned time."""
_BETWEEN_PROMPTS_S = 120
_GAP_ORDER: tuple[Letter, ...] = (
    "pain",
    "economic_buyer",
    "metrics",
    "decision_process",
    "champion",
    "decision_criteria",
    "competition",
    "paper_process",
)


def stalled(state: CallState) -> bool:
    """Nothing has been covered, nor suggested, for some minutes, and there is more to cover."""
    ticks = [p.evidence for p in state.items.values() if p.status == "covered" and p.evidence]
    times = [state.turns[each.turn].end for each in ticks] + [o.card.at for o in state.offers]
    return bool(state.open_items()) and state.seconds - max(times, default=0.0) > STALL_S


class Guide:
    def __init__(
        self,
        reader: Reader,
        playbook: Playbook,
        competitors: tuple[str, ...],
        answer: Callable[[str], Answer | None],
    ) -> None:
        self._reader, self._playbook, self._answer = reader, playbook, answer
        spellings = {
            spelling: entry.title
            for entry in playbook.competitors.values()
            for spelling in (entry.title, *entry.phrases)
        }
        briefed = {name.lower(): name for name in competitors}
        spellings = {
            spelling: briefed.get(name.lower(), name) for spelling, name in spellings.items()
        }
        self._rivals = Names(spellings | {name: name for name in competitors}, reader.is_word)
        self._objected_in: dict[str, int] = {}

    def hear(self, state: CallState, turn: Turn) -> Iterator[Card | LetterFinding]:
        """What one turn of theirs calls for."""
        for passage in passages(state.transcript, turn):
            scan = self._reader.scan(passage, [])
            if scan.chance("?") >= _ASKS:
                yield from self._answers(scan)
            if state.is_sale:
                yield from self._objections(state, scan)
            if state.uses_meddpicc:
                yield from self._letters(state, scan)
        if state.is_sale:
            yield from self._competitors(state, turn)

    def by_the_clock(self, state: CallState) -> Iterator[Card]:
        """What the time calls for. Asked after their turns, when the user is about to speak."""
        turn = state.turns[-1]
        said = Evidence(turn.index, sentences(turn)[-1].text) if turn.text.strip() else None
        if not said or not state.is_sale:
            return
        prompts, last_at = self._playbook.prompts, state.offers[-1].card.at if state.offers else 0
        closing = [item for item in state.template.items.values() if item.closing]
        if time_is_short(state):
            if not closing or any(item.closing for item in state.open_items()):
                yield from self._card(state, "next_step_prompt", "high", said, prompts["next_step"])
        elif state.seconds - last_at < _BETWEEN_PROMPTS_S:
            return
        elif state.uses_meddpicc and state.seconds >= _GAPS_FROM * 60 * state.minutes:
            prompted = {o.card.subject for o in state.offers if o.card.type == "meddpicc_gap"}
            asking = state.question and state.template.items[state.question.item].meddpicc
            for gap in [g for g in _GAP_ORDER if g not in {*state.letters, *prompted, asking}][:1]:
                yield from self._card(state, "meddpicc_gap", "medium", said, prompts[gap])
        elif stalled(state):
            yield from self._card(state, "discovery_question", "low", said, prompts["stall"])

    def _belief(self, scan: Scan, label: str) -> float:
        claim = CLAIMS[label]
        return chance_of(self._reader.weigh(scan.naming(claim, label), [claim])[claim])

    def _objections(self, state: CallState, scan: Scan) -> Iterator[Card]:
        objections = self._playbook.objections
        entry, said = None, None
        for piece in scan.passage.pieces:
            spoken = f" {' '.join(words(piece.text))} "
            for each in objections.values():
                if any(f" {' '.join(words(phrase))} " in spoken for phrase in each.phrases):
                    entry, said = each, Evidence(piece.turn.index, piece.text)
        if not entry and self._belief(scan, "!") >= _OBJECTS:
            kinds = [kind for kind in objections if scan.knows(f"!{kind}")]
            entry, said = objections[max(kinds, key=lambda k: scan.logit(f"!{k}"))], scan.quote("!")
        if not entry or not said:
            return
        # A passage takes in the speaker's earlier sentences, and people press a point twice.
        place = state.transcript.paragraph_of[said.turn]
        again = place - self._objected_in.get(entry.id, -99) < _SAME_OBJECTION_PARAGRAPHS
        if not again and place not in self._objected_in.values():
            self._objected_in[entry.id] = place
            yield from self._card(state, "objection_response", "high", said, entry)

    def _letters(self, state: CallState, scan: Scan) -> Iterator[Card | LetterFinding]:
        known = state.letters
        for letter in LETTERS:
            if not known.get(letter) and self._belief(scan, f"@{letter}") >= _LETTER:
                said = scan.quote(f"@{letter}")
                yield LetterFinding(letter, said.turn, said.quote)
                if letter == "champion" and letter not in known:
                    entry = self._playbook.prompts["champion"]
                    yield from self._card(state, "champion_validation", "low", said, entry)

    def _competitors(self, state: CallState, turn: Turn) -> Iterator[Card | LetterFinding]:
        for mention in self._rivals.find(turn.text):
            around = next(piece for piece in sentences(turn) if piece.end > mention.start)
            said, name = Evidence(turn.index, around.text), mention.name
            if state.uses_meddpicc:
                yield LetterFinding("competition", said.turn, said.quote)
            entry = self._playbook.competitors.get(name.lower())
            entry = entry or self._playbook.prompts["competitor"]
            yield from self._card(state, "competitor_callout", "medium", said, entry, name)

    def _answers(self, scan: Scan) -> Iterator[Card]:
        asked = scan.quote("?")
        if found := self._answer(asked.quote):
            why = "They asked, and your documents answer it."
            yield Card("answer", "high", asked.turn, asked.quote, found.text, why, found.source)

    def _card(
        self,
        state: CallState,
        kind: CardType,
        priority: CardPriority,
        said: Evidence,
        entry: Entry,
        competitor: str | None = None,
    ) -> Iterator[Card]:
        """The entry's first line that has not been offered yet, if it has one."""
        offered = [offer.card for offer in state.offers if offer.card.source == entry.source]
        if len(offered) < len(entry.say) or competitor:
            line = entry.say[len(offered) % len(entry.say)]
            text, why = (each.replace("{name}", competitor or "") for each in (line, entry.why))
            subject = competitor or entry.id
            yield Card(
                kind, priority, said.turn, said.quote, text, why, entry.source, subject, competitor
            )
