import threading

from copilot.call.proposal import Finding, Proposal
from copilot.errors import CopilotError
from copilot.live.judging import Judging
from copilot.live.record import Record
from tests.support.calls import started, turns


class Scripted:
    def __init__(self, name, *answers, paid=True):
        self.name, self.paid, self.answers, self.passes = name, paid, list(answers), []

    def judge(self, state, first):
        self.passes.append((first, len(state.turns) - 1))
        answer = self.answers.pop(0) if self.answers else Proposal()
        if isinstance(answer, Exception):
            raise answer
        return answer() if callable(answer) else answer

    def close(self):
        pass


def say(record, judging, *lines):
    for turn in turns(*lines, first=len(record.snapshot().turns)):
        record.now = turn.end
        record.add([turn])
        judging.turn_closed()


def test_a_listening_noise_costs_no_paid_pass():
    record, judge = Record(started()), Scripted("claude")
    say(record, Judging(record, judge), "T: First we pick.", "Y: Mm-hm.", "T: Then we pack.")
    assert judge.passes == [(0, 0), (1, 2)]


def test_turns_that_come_during_a_pass_share_the_next():
    began, may_answer = threading.Event(), threading.Event()

    def slow():
        began.set()
        may_answer.wait()
        return Proposal()

    record, judge = Record(started()), Scripted("claude", slow)
    judging = Judging(record, judge)
    judging.work_in_background()
    say(record, judging, "T: One thing.")
    began.wait()
    say(record, judging, "T: Two things.", "Y: Three things.", "T: Four things.")
    may_answer.set()
    judging.close()
    assert judge.passes == [(0, 0), (1, 3)]


def test_a_failed_pass_loses_nothing_and_the_stand_in_covers_it():
    record = Record(started())
    claude = Scripted("claude", CopilotError("Overloaded.", retry_after_s=15))
    local = Scripted("local", Proposal((Finding("role", "covered", "the books"),)), paid=False)
    judging = Judging(record, claude, lambda: local)
    say(record, judging, "T: I do the books.", "T: And more.")
    assert "Overloaded. Judging on this computer" in record.snapshot().faults["judge"]
    say(record, judging, "T: And yet more.")
    assert (claude.passes, local.passes) == ([(0, 0), (0, 2)], [(0, 0), (1, 1)])
    assert (record.snapshot().items["role"].by, record.snapshot().faults) == ("local", {})


def test_a_failure_that_no_retry_can_help_is_not_retried():
    record, claude = Record(started()), Scripted("claude", CopilotError("Wrong key."))
    say(record, Judging(record, claude, lambda: Scripted("local")), *["T: More words."] * 20)
    assert len(claude.passes) == 1


def test_a_crash_in_a_judge_is_reported_without_the_calls_words():
    record = Record(started())
    say(record, Judging(record, Scripted("local", KeyError("secret"))), "T: A secret.")
    assert record.snapshot().faults == {
        "judge": "Judging failed (KeyError). The transcript goes on."
    }
