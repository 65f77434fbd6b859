"""The rules that decide, for every judge, what reaches the screen. docs/architecture.md lists them.

Each method yields events one at a time, and relies on the caller applying each to the state
before it asks for the next.
"""

from collections.abc import Iterator

from copilot.call import events as ev
from copilot.call.proposal import Ask, Finding, Pass, Proposal, Topic
from copilot.call.quotes import find_quote
from copilot.call.state import CallState
from copilot.call.transcript import words


class Rules:
    def __init__(self, state: CallState) -> None:
        self._state = state
        self._newest: dict[str, int] = {}

    def decide(self, run: Pass, proposal: Proposal) -> Iterator[ev.Event]:
        for finding in proposal.findings:
            yield from self.tick(run, finding)
        if run.sequence > self._newest.get(run.judge, -1):
            self._newest[run.judge] = run.sequence
            if proposal.ask:
                yield from self._ask(run, proposal.ask)
            if advice := proposal.advice:
                shown = self._state.status
                status = advice.on_track, advice.nudge, advice.note
                if not shown or (shown.on_track, shown.nudge, shown.note) != status:
                    yield ev.Status(*status, run.heard)
            if proposal.topic:
                yield from self._chapter(run, proposal.topic)
        yield from self.fill_question(run.heard)

    def mark(self, item: str, covered: bool, at: float) -> Iterator[ev.Event]:
        status = self._state.items[item].status
        if status != ("covered" if covered else "pending"):
            yield ev.Mark(item, covered, at)
            yield from self.fill_question()

    def colleague(self, event: ev.Colleague) -> Iterator[ev.Event]:
        if 0 <= event.turn < len(self._state.turns) and self._state.can_be_colleague(event.turn):
            yield event
            yield from self.fill_question()

    def skip(self, at: float) -> Iterator[ev.Event]:
        if self._state.question:
            yield ev.Skip(self._state.question.item, at)
            yield from self.fill_question()

    def fill_question(self, heard: int | None = None) -> Iterator[ev.Event]:
        """With no question on screen, the template's next one takes the place."""
        state = self._state
        wanted = [item for item in state.open_items() if not state.items[item.id].skipped]
        if wanted and not state.question:
            item = min(wanted, key=lambda item: (item.closing, item.priority == "low"))
            yield ev.Question(item.id, item.questions[0], heard)

    def tick(self, run: Pass, finding: Finding) -> Iterator[ev.Event]:
        state = self._state
        if finding.item not in state.items:
            return
        item, progress = state.template.items[finding.item], state.items[finding.item]
        first = progress.first_valid_turn
        if progress.status == "covered":
            if finding.status != "corrected" or not progress.answer:
                return
            first = max(first, progress.answer.turn)
        elif finding.status == "mentioned" and progress.status != "pending":
            return
        turns = [
            turn
            for turn in reversed(state.turns[first : run.heard + 1])
            if finding.status == "mentioned" or turn.can_cover(item)
        ]
        turns.sort(key=lambda turn: turn.index != finding.turn)
        found = find_quote(state.transcript, finding.quote, turns)
        if not found or words(found.quote) in (words(old.quote) for old in progress.refused):
            return
        if progress.status != "covered":
            status = "covered" if finding.status == "corrected" else finding.status
            yield ev.Tick(item.id, status, found.turn, found.quote, run.heard, run.judge)
        elif found not in (progress.evidence, progress.correction):
            yield ev.Correction(item.id, found.turn, found.quote, run.heard)

    def _ask(self, run: Pass, ask: Ask) -> Iterator[ev.Event]:
        state, shown = self._state, self._state.question
        progress = state.items.get(ask.item)
        if not progress or not progress.is_open or progress.skipped or not ask.text.strip():
            return
        if shown:
            first = run.first if shown.heard is None else max(run.first, shown.heard + 1)
            they_spoke = any(
                turn.speaker == "them" and turn.index <= run.heard
                for turn in state.transcript.said_since(first)
            )
            if not they_spoke or (shown.item, shown.text) == (ask.item, ask.text):
                return
        yield ev.Question(ask.item, ask.text, run.heard)

    def _chapter(self, run: Pass, topic: Topic) -> Iterator[ev.Event]:
        chapters = self._state.chapters
        if not topic.title.strip() or not 0 <= topic.first_turn <= run.heard:
            return
        if not chapters:
            yield ev.Chapter(0, topic.title, 0)
        elif topic.title != (last := chapters[-1]).title and topic.first_turn >= last.first_turn:
            index = last.index + (topic.first_turn > last.first_turn)
            yield ev.Chapter(index, topic.title, topic.first_turn)
