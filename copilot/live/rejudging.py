"""Judging a saved call again, turn by turn, as if it were being heard."""

from collections.abc import Callable
from dataclasses import replace

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.errors import CopilotError
from copilot.live.material import Material
from copilot.live.models import Models
from copilot.live.prepare import Setup, passes_for
from copilot.live.promising import Promising
from copilot.live.record import Record
from copilot.services.settings import Settings

_FOUND = (
    ev.Tick,
    ev.Correction,
    ev.Question,
    ev.Status,
    ev.Chapter,
    ev.LetterFound,
    ev.Promise,
    ev.Usage,
)


def rejudge(
    state: CallState,
    settings: Settings,
    models: Models,
    progress: Callable[[int, int], None] | None = None,
) -> list[ev.Event]:
    """What the judge finds, less what the user has overruled. No cards: nobody saw them."""
    started = replace(state.started, template=state.template, judge=settings.judge)
    record, heard = Record(started), list[ev.Event | ev.Partial]()
    record.listeners.append(heard.append)
    setup = Setup(settings, state.template, realtime=False)
    passes = passes_for(setup, models, record, Material(settings), cards=False)
    passes.append(Promising(record, models.reader))
    try:
        for turn in state.turns:
            if progress:
                progress(turn.index, len(state.turns))
            record.now = max(record.now, turn.end)
            record.add([turn])
            for each in passes:
                each.turn_closed()
    finally:
        for each in passes:
            each.close()
    if trouble := record.snapshot().faults.get("judge"):
        raise CopilotError(f"The call is as it was. {trouble.partition(' Judging on this')[0]}")
    return [e for e in heard if isinstance(e, _FOUND) and not _overruled(state, e)]


def _overruled(state: CallState, event: ev.Event) -> bool:
    if not isinstance(event, ev.Tick | ev.Correction):
        return False
    progress = state.items[event.item]
    return progress.by == "user" or bool(progress.refused)
