"""The status note and its nudge, with no cloud model. Each says only what the state shows."""

import math
from collections.abc import Sequence

from copilot.call.proposal import Advice
from copilot.call.state import CallState
from copilot.call.template import Item
from copilot.judges.next_question import time_is_short

MONOLOGUE_S = 75
_TOO_MUCH_TALK = 0.65
_SETTLED_AFTER_S = 180
"""Introductions are mostly the seller's, so talk share means little before this."""


def advise(state: CallState, asking: Item | None) -> Advice:
    if not asking:
        left = state.open_items()
        note = f"You skipped {_listed(left)}." if left else "Every item is covered."
        return Advice(True, "Sum up what you heard, and close.", note)
    nudge = asking.nudge or f"Next: {asking.title}."
    if time_is_short(state):
        minutes = math.ceil(state.minutes - state.seconds / 60)
        left_s = f"{minutes} min left" if minutes > 0 else "Over the planned time"
        vital = [item for item in state.open_items() if item.closing or item.priority == "high"]
        return Advice(not vital, nudge, f"{left_s}. Still open: {_listed(vital or [asking])}.")
    last = state.transcript.paragraphs[-1]
    mostly_theirs = _theirs_to_say(state)
    if mostly_theirs and last.speaker == "you" and last.turns[-1].end - last.start > MONOLOGUE_S:
        return Advice(False, "Stop there, and ask.", "You have talked for over a minute.")
    share = state.your_talk_share or 0
    if mostly_theirs and state.seconds > _SETTLED_AFTER_S and share > _TOO_MUCH_TALK:
        return Advice(False, "Ask, then let them talk.", "You have done most of the talking.")
    behind = state.seconds / (state.minutes * 60) - state.covered_count / len(state.items)
    return Advice(behind < 0.35, nudge, _progress(state, asking))


def _theirs_to_say(state: CallState) -> bool:
    speakers = [item.speaker for item in state.template.items.values()]
    return speakers.count("them") >= 0.7 * len(speakers)


def _progress(state: CallState, asking: Item) -> str:
    ticks = {
        item: progress.evidence.turn
        for item, progress in state.items.items()
        if progress.status == "covered" and progress.evidence
    }
    if state.items[asking.id].status == "mentioned":
        return f"“{asking.title}” came up, but has no clear answer yet."
    stage = state.template.stage_of(asking.id)
    left = f"Open in {stage.title}: {_listed([i for i in state.open_items() if i in stage.items])}."
    if not ticks:
        return left
    return f"You have “{state.template.items[max(ticks, key=ticks.__getitem__)].title}”. {left}"


def _listed(items: Sequence[Item]) -> str:
    more = f" and {len(items) - 3} more" if len(items) > 3 else ""
    return ", ".join(item.title for item in items[:3]) + more
