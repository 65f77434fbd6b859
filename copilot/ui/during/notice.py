"""The one line that says what is wrong, or what became of the call."""

from copilot.ui.running_call import RunningCall
from copilot.ui.text import Tone

_GRAVEST_FIRST = "listening", "saving", "call audio", "microphone"
_NOT_KEPT = "Nothing is kept: this call is gone once you leave it."


def notice(call: RunningCall) -> tuple[str, Tone]:
    state, journal = call.state, call.live.journal
    if call.not_saved:
        return call.not_saved, "bad"
    if call.finished:
        unsaved = "A replay is not saved." if call.is_replay else _NOT_KEPT
        kept = f"Saved as {journal.with_suffix('.md')}" if journal else unsaved
        return f"{call.cut_short} {kept}".strip(), "warn" if call.cut_short else "quiet"
    if call.ending:
        return "Finishing the last words…", "quiet"
    parts = dict.fromkeys([*_GRAVEST_FIRST, *state.faults])
    if faults := [state.faults[part] for part in parts if part in state.faults]:
        return " ".join(faults), "warn"
    if state.muted and not state.paused:
        if state.started.one_microphone:
            return "The one microphone is muted, so nobody is heard.", "warn"
        return "Your side is muted here. Your call app may still hear you.", "warn"
    return "", "quiet"


def saving(call: RunningCall) -> tuple[str, Tone]:
    """A word or two on whether the call is on disk."""
    if not call.live.journal:
        return ("Replay, not saved", "") if call.is_replay else ("Nothing is kept", "accent")
    if call.not_saved or ("saving" in call.state.faults and not call.finished):
        return "Not saved", "bad"
    return "Saved", ""
