"""What a template would tick, found by the judge and the rules of a real call. Nothing is saved."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.template import Side, Template
from copilot.errors import CopilotError
from copilot.judges.local import LocalJudge
from copilot.live.judging import Judging
from copilot.live.models import Models
from copilot.live.record import Record
from copilot.plan.lessons import read_lessons
from copilot.services import folders


def try_sentence(models: Models, template: Template, speaker: Side, text: str) -> CallState:
    return _judged(models, ev.Started("trial", "", template), [ev.Turn(0, speaker, 0, 5, text)])


def try_call(models: Models, template: Template, journal: Path) -> CallState:
    """Only the words count: not that call's ticks, nor what was known before it."""
    saved, events = open_call(journal)
    started = replace(saved.started, template=template, memory=ev.Memory())
    return _judged(models, started, [e for e in events if isinstance(e, ev.Turn | ev.Colleague)])


def _judged(models: Models, started: ev.Started, events: Iterable[ev.Event]) -> CallState:
    """Items that do not yet say what covers them are left out."""
    stages = [
        replace(
            stage,
            items=tuple(
                replace(item, questions=item.questions or (item.title,), follows=())
                for item in stage.items
                if item.covered_when
            ),
        )
        for stage in started.template.stages
    ]
    template = replace(started.template, stages=tuple(stage for stage in stages if stage.items))
    if not template.items:
        raise CopilotError("No item says what counts as covered yet. Fill that in first.")
    record = Record(replace(started, template=template))
    lessons = read_lessons(folders.lessons(), template.id)
    judging = Judging(record, LocalJudge(models.reader(), template, lessons))
    for event in events:
        record.add([event])
        judging.turn_closed()
    state = record.snapshot()
    if state.faults:
        raise CopilotError(" ".join(state.faults.values()))
    return state
