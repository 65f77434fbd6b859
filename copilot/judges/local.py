"""The judge that runs on this computer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from copilot.call.proposal import Finding, Pass, Proposal, Verdict
from copilot.call.rules import Rules
from copilot.call.state import CallState
from copilot.call.template import Item, Template
from copilot.judges.advice import advise
from copilot.judges.chapters import Chapters
from copilot.judges.learning import lean, with_lessons
from copilot.judges.next_question import Touches, next_question
from copilot.judges.passages import passages
from copilot.judges.reader import Reader, Scan, chance_of
from copilot.plan.lessons import Lesson

# Chosen on the corpus's held-out calls and plans: see assets/judge/evaluate.py.
_COVERED = 0.6
_UNSURE = 0.35
_RAISED = 0.7
_CORRECTS = 0.5


class LocalJudge:
    name = "local"
    paid = False

    def __init__(self, reader: Reader, template: Template, lessons: Sequence[Lesson] = ()) -> None:
        self._reader, self._lessons = reader, lessons
        self._items = [with_lessons(item, lessons) for item in template.items.values()]
        reader.learn(self._items)
        self._touches = Touches()
        self._chapters = Chapters()
        self._unanswered: dict[Item, tuple[int, Finding]] = {}
        """What You asked and in which paragraph; mentioned if their reply does not cover it."""

    def judge(self, state: CallState, first: int) -> Proposal:
        # A copy takes the ticks as the rules will, so that the question follows from them.
        state = state.snapshot()
        rules, run = Rules(state), Pass(self.name, 0, first, len(state.turns) - 1)
        findings: list[Finding] = []
        new = state.transcript.said_since(first)
        for turn in new:
            for passage in passages(state.transcript, turn):
                scan = self._reader.scan(passage, self._items)
                for finding in self._findings(state, scan):
                    for event in rules.tick(run, finding):
                        state.apply(event)
                        findings.append(finding)
                self._chapters.hear(state, scan, self._items)
        if not new:
            return Proposal()
        ask = None
        if not state.question or any(turn.speaker == "them" for turn in new):
            ask = next_question(state, self._touches)
        shown = ask or state.question
        advice = advise(state, state.template.items[shown.item] if shown else None)
        return Proposal(tuple(findings), ask, advice, self._chapters.topic())

    def close(self) -> None:
        """Nothing is held open."""

    def _findings(self, state: CallState, scan: Scan) -> Iterator[Finding]:
        def finding(item: Item, status: Verdict) -> Finding:
            evidence = scan.quote("+fix" if status == "corrected" else item)
            return Finding(item.id, status, evidence.quote, evidence.turn)

        turn = scan.passage.pieces[-1].turn
        place = state.transcript.paragraph_of[turn.index]
        open_items = [item for item in self._items if state.items[item.id].status != "covered"]
        possible = [item for item in open_items if turn.can_cover(item)]
        logits = self._reader.weigh(scan, possible)
        yours = [item for item in possible if item.speaker == "you" != scan.passage.speaker]
        if yours:  # Only with one microphone: read the words again as the user's.
            as_yours = self._reader.scan(replace(scan.passage, speaker="you"), yours)
            logits |= self._reader.weigh(as_yours, yours)
        for item in open_items:
            belief = 0.0
            if item in logits:
                belief = chance_of(logits[item] + lean(item, scan.passage.text, self._lessons))
            if belief >= _COVERED:
                yield finding(item, "covered")
            elif belief >= _UNSURE:
                self._touches.perhaps_answered[item.id] = place
                yield finding(item, "mentioned")
            elif scan.raised(item) >= _RAISED and scan.passage.speaker == "them":
                self._touches.raised[item.id] = place
                yield finding(item, "mentioned")
            elif scan.raised(item) >= _RAISED and item.speaker != "you":
                self._touches.asked[item.id] = place
                self._unanswered[item] = place, finding(item, "mentioned")
        for item, (asked_in, mention) in list(self._unanswered.items()):
            if asked_in < place:
                del self._unanswered[item]
                yield mention
        if scan.chance("+fix") >= _CORRECTS:
            item = max(self._items, key=scan.logit)
            if state.items[item.id].status == "covered" and scan.chance(item) >= _UNSURE:
                yield finding(item, "corrected")
