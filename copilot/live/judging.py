"""Runs a judge over new turns, and hands what it proposes to the rules."""

import itertools
import threading
from collections.abc import Callable

from copilot.call.proposal import Pass
from copilot.call.state import CallState
from copilot.errors import CopilotError
from copilot.judges.judge import Judge
from copilot.live.record import Record

_FIRST_WAIT_S, _LONGEST_WAIT_S = 2.0, 60.0
_PART = "judge"


class Judging:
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
        self._retry_at = 0.0
        self._wait_s = _FIRST_WAIT_S
        self._due = threading.Event()
        self._closing = False
        self._thread: threading.Thread | None = None

    def work_in_background(self) -> None:
        self._thread = threading.Thread(target=self._run, name="judge", daemon=True)
        self._thread.start()

    def turn_closed(self) -> None:
        if self._thread:
            self._due.set()
        else:
            self._catch_up()

    def close(self) -> None:
        """Waits until the last turns are judged."""
        self._closing = True
        self._due.set()
        if self._thread:
            self._thread.join()
        self._catch_up()
        self._judge.close()

    def _run(self) -> None:
        while self._due.wait() and not self._closing:
            self._due.clear()
            self._catch_up()
            if self._closing:
                return

    def _catch_up(self) -> None:
        if self._record.now >= self._retry_at and self._try(self._judge):
            return
        if self._make_stand_in:
            self._stand_in = self._stand_in or self._make_stand_in()
            self._try(self._stand_in)

    def _try(self, judge: Judge) -> bool:
        try:
            judged = self._run_pass(judge, self._record.snapshot())
        except Exception as error:
            if not isinstance(error, CopilotError):
                error = CopilotError(f"Judging failed ({type(error).__name__}).", retry_after_s=0)
            if judge is self._judge:
                wait_s = float("inf") if error.retry_after_s is None else error.retry_after_s
                self._retry_at = self._record.now + max(wait_s, self._wait_s)
                self._wait_s = min(self._wait_s * 2, _LONGEST_WAIT_S)
            covered = judge is self._judge and self._make_stand_in
            after = "Judging on this computer meanwhile." if covered else "The transcript goes on."
            self._record.report(_PART, f"{error} {after}")
            return False
        if judged and judge is self._judge:
            self._wait_s = _FIRST_WAIT_S
            self._record.report(_PART, "")
        return True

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
