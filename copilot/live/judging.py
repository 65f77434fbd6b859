"""Runs a judge over new turns, and hands what it proposes to the rules."""

import itertools
from collections.abc import Callable

from copilot.call.proposal import Pass
from copilot.call.state import CallState
from copilot.errors import Backoff, explained
from copilot.judges.judge import Judge
from copilot.live.record import Record
from copilot.live.repeater import EveryTurn

_GOES_ON = "The transcript goes on."
_PART = "judge"


class Judging(EveryTurn):
    """One pass covers every turn that has closed since the judge's last success.

    While the chosen judge is failing, the stand-in owns the ticks and the question.
    """

    def __init__(
        self, record: Record, judge: Judge, stand_in: Callable[[], Judge] | None = None
    ) -> None:
        self._record, self._judge, self._make_stand_in = record, judge, stand_in
        self._stand_in: Judge | None = None
        self._sequence = itertools.count()
        self._next_turn: dict[str, int] = {}
        self._backoff = Backoff(2.0)
        super().__init__("judge", self._catch_up)

    def close(self, wait: bool = True) -> None:
        super().close(wait)
        self._judge.close()

    def _catch_up(self) -> None:
        record = self._record
        try:
            if record.now >= self._backoff.retry_at:
                if self._run_pass(self._judge, record.snapshot()):
                    self._backoff.succeeded()
                    record.report(_PART, "")
                return
        except Exception as error:
            failure = explained(error, "Judging")
            self._backoff.failed(failure, record.now)
            local = "Judging on this computer meanwhile."
            record.report(_PART, f"{failure} {local if self._make_stand_in else _GOES_ON}")
        try:
            if self._make_stand_in:
                self._stand_in = self._stand_in or self._make_stand_in()
                self._run_pass(self._stand_in, record.snapshot())
        except Exception as error:
            record.report(_PART, f"{explained(error, 'Judging')} {_GOES_ON}")

    def _run_pass(self, judge: Judge, state: CallState) -> bool:
        first = self._next_turn.get(judge.name, 0)
        newest = max(self._next_turn.values(), default=0)
        if judge is self._stand_in:
            first = newest
        if not (state.transcript.said_since(first) if judge.paid else state.turns[first:]):
            return False
        # A judge that is catching up may move the question only on speech that none has heard.
        run = Pass(judge.name, next(self._sequence), newest, len(state.turns) - 1)
        self._record.add(self._record.rules.decide(run, judge.judge(state, first)))
        self._next_turn[judge.name] = run.heard + 1
        return True
