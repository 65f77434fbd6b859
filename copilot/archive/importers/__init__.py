"""Reading transcripts that other tools, or this app, have saved. docs/import.md lists them."""

import re
import unicodedata
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from copilot.archive.importers.cues import has_cues, read_cues
from copilot.archive.importers.prose import read_prose
from copilot.archive.importers.rows import read_rows
from copilot.archive.importers.script import Line, Script, Unreadable
from copilot.archive.importers.services import read_service_json
from copilot.archive.importers.times import date_in, timed
from copilot.archive.recent import open_call
from copilot.archive.transcripts import LIMIT_MB, LONGEST_S, LONGEST_TURN, read_transcript
from copilot.call.events import Turn
from copilot.errors import CopilotError
from copilot.files import read_text

SUFFIXES = ".vtt", ".srt", ".txt", ".md", ".docx", ".json", ".jsonl"
JSON_LIMIT_MB = 100
"""Deepgram's JSON for eight hours is about 30 MB."""
MOST_TURNS = 50_000
MOST_WORDS = 500_000

_JOURNAL = re.compile(r'\s*\{[^\n]*"event"\s*:\s*"call"')
_PRONOUNS = re.compile(r" ?\((?:she|he|they)\b[\w/ ]*\)", re.IGNORECASE)
_NAMELESS = "unknown speaker", "unknown", "unidentified speaker", "room"


def read_script(path: Path) -> Script:
    try:
        script = _read(path)
        _check_limits(script.turns)
    except Unreadable as error:
        raise CopilotError(f"{path}{error}") from error
    return replace(script, started=script.started or date_in_name(path))


def date_in_name(path: Path) -> datetime | None:
    """Zoom dates the folder of a local recording, and not its files."""
    zoom = re.match(r"\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d ", path.parent.name)
    return date_in([path.stem, zoom[0] if zoom else ""])


def _read(path: Path) -> Script:
    suffix = path.suffix.lower()
    if suffix == ".jsonl":
        return _ours(path)
    if suffix == ".json":
        return _script(*read_service_json(read_text(path, JSON_LIMIT_MB)))
    rows = read_rows(path)
    if has_cues(rows):
        above, lines = read_cues(rows)
    elif suffix in (".vtt", ".srt"):
        raise Unreadable("it holds no cues, with times like 00:01:02.500 --> 00:01:04.000.")
    else:
        above, lines = read_prose(rows)
    return _script(date_in(above), lines)


def _ours(path: Path) -> Script:
    if not _JOURNAL.match(read_text(path, LIMIT_MB)):
        return Script(read_transcript(path), has_sides=True)
    state, events = open_call(path)
    try:
        started = datetime.fromisoformat(state.started.started)
        started.astimezone()
    except (ValueError, OverflowError, OSError) as error:
        raise Unreadable("“started” is not a date like 2025-06-03T11:02:00.", 1) from error
    if any(
        turn.index != place or not 0 <= turn.start <= turn.end
        for place, turn in enumerate(state.turns)
    ):
        raise Unreadable("a turn is missing, or its times are wrong. Export it again.")
    return Script(state.turns, started, has_sides=True, journal=tuple(events))


def _script(started: datetime | None, lines: list[Line]) -> Script:
    lines = [line for line in lines if line.text.strip()]
    _check_count(len(lines))
    spellings: dict[str, str | None] = dict.fromkeys(["", *_NAMELESS])
    turns: list[Turn] = []
    for line in timed(lines):
        name = _tidy(_PRONOUNS.sub("", line.name or ""))
        start, end = round(line.start or 0.0, 3), round(line.end or 0.0, 3)
        spelt = spellings.setdefault(name.casefold(), name)
        turns.append(Turn(len(turns), "them", start, max(start, end), _tidy(line.text), spelt))
    return Script(turns, started, estimated=any(line.start is None for line in lines))


def _tidy(text: str) -> str:
    whole = text.encode(errors="replace").decode()
    return unicodedata.normalize("NFC", " ".join(whole.split()))


def _check_count(turns: int) -> None:
    if not turns:
        raise Unreadable("it holds no speech. Choose a transcript or a recording.")
    if turns > MOST_TURNS:
        raise Unreadable(f"{turns:,} turns is over the limit of {MOST_TURNS:,}. Split it.")


def _check_limits(turns: list[Turn]) -> None:
    _check_count(len(turns))
    if (words := sum(turn.text.count(" ") + 1 for turn in turns)) > MOST_WORDS:
        raise Unreadable(f"{words:,} words is over the limit of {MOST_WORDS:,}. Split it.")
    if any(len(turn.text) > LONGEST_TURN for turn in turns):
        raise Unreadable(f"a turn is over the limit of {LONGEST_TURN:,} characters. Break it up.")
    if any(turn.end > LONGEST_S for turn in turns):
        raise Unreadable(f"a time is over the limit of {LONGEST_S // 3600} hours. Correct it.")
