"""A call's turns as WebVTT."""

from html import escape

from copilot.archive.page import one_line
from copilot.call.state import CallState


def to_vtt(state: CallState) -> str:
    """The format wants cues in order of their starts, none empty, and each with some length."""
    blocks = ["WEBVTT"]
    for turn in sorted(state.turns, key=lambda each: each.start):
        start_ms = round(turn.start * 1000)
        end_ms = max(round(turn.end * 1000), start_ms + 1)
        voice = "" if turn.voice == "unattributed" else f"<v {_text(turn.who)}>"
        if text := _text(turn.text):
            blocks.append(f"{_time(start_ms)} --> {_time(end_ms)}\n{voice}{text}")
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    return escape(one_line(text), quote=False)


def _time(ms: int) -> str:
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"
