"""Removing words for good. These alone rewrite a journal, and each does so atomically."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from copilot.archive.index import refresh
from copilot.archive.journal import write_journal
from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.excerpt import split_time
from copilot.call.state import fold
from copilot.call.transcript import WORD, words
from copilot.errors import CopilotError
from copilot.files import write_atomically
from copilot.plan.lessons import forget_lessons
from copilot.review.forgetting import forgetting, without_quotes, without_turns, without_words
from copilot.services import folders
from copilot.workflows.revising import changing, locked, write_page

ERASED = "[ERASED]"
_WRITTEN = "text", "quote", "trigger", "title", "nudge", "note", "rationale"


def erase(path: Path, turn: int, unwanted: str) -> list[ev.Event]:
    """Take these words of a turn out of the call, wherever else they were repeated too.

    With no words, the whole turn goes. Returns the whole journal.
    """
    with changing(path) as (state, events):
        if not 0 <= turn < len(state.turns):
            raise CopilotError(f"This call has no turn {turn}.")
        said = state.turns[turn].text
        pattern = _pattern(unwanted or said)
        if not pattern or not pattern.search(said):
            raise CopilotError("Those words are not in that turn. Select them as they stand.")
        events = [_without(event, turn, said, pattern) for event in events]
        forget_quotes(state.started.id)
        with forgetting(path.stem, lambda review: without_words(review, turn, unwanted or said)):
            return _rewrite(path, events)


def cut(path: Path, turn: int) -> list[ev.Event]:
    """Drop all from `turn` on, once it has been saved as another call."""
    with changing(path) as (state, events):
        forget_quotes(state.started.id)
        gone = [each.text for each in state.turns[turn:]]
        with forgetting(path.stem, lambda review: without_turns(review, turn, gone)):
            return _rewrite(path, list(_before(events, turn, split_time(state, turn))))


def forget_quotes(call_id: str) -> None:
    """Remove a call's lessons, and its words from the memory that later calls began with."""
    forget_lessons(folders.lessons(), call_id)
    mark = f'"call":"{call_id}"'.encode()
    for path in folders.calls().glob("*.jsonl"):
        with path.open("rb") as file:
            if mark not in file.readline():
                continue
        with locked(path):
            _forget_in(path, call_id)


def _forget_in(path: Path, call_id: str) -> None:
    """Only the first line is parsed, so that damage further on keeps no words alive."""
    first, _, rest = path.read_text("utf-8", "replace").partition("\n")
    try:
        started = json.loads(first)
    except ValueError as error:
        raise CopilotError(f"{path} quotes that call, but is damaged. Delete it first.") from error
    gone: list[str] = []
    for kind in "known", "owed":
        gone += [e["quote"] for e in started["memory"][kind] if e["call"] == call_id]
        started["memory"][kind] = [e for e in started["memory"][kind] if e["call"] != call_id]
    with forgetting(path.stem, lambda review: without_quotes(review, gone)):
        write_atomically(path, f"{json.dumps(started, separators=(',', ':'))}\n{rest}")
    try:
        write_page(path, open_call(path)[0])
    except CopilotError:
        path.with_suffix(".md").unlink(missing_ok=True)


def _rewrite(path: Path, events: list[ev.Event]) -> list[ev.Event]:
    state = fold(events)
    write_journal(path, events)
    write_page(path, state)
    refresh(path.parent)
    return events


def _pattern(text: str) -> re.Pattern[str] | None:
    parts = [re.escape(word).replace("'", "['’]") for word in words(text)]
    return re.compile(r"(?<!\w)" + r"\W+".join(parts) + r"(?!\w)", re.I) if parts else None


def _without(event: ev.Event, turn: int, said: str, pattern: re.Pattern[str]) -> ev.Event:
    own = event.index if isinstance(event, ev.Turn) else getattr(event, "turn", None)
    if own == turn and isinstance(event, ev.Turn | ev.Edit):
        # An earlier wording of the turn may spell the words otherwise, so none is kept.
        return replace(event, text=pattern.sub(ERASED, said))
    texts = {name: text for name in _WRITTEN if isinstance(text := getattr(event, name, None), str)}
    for name, text in texts.items():
        quotes_it = (own == turn and name in ("quote", "trigger")) or (
            isinstance(event, ev.Question) and "“" in text
        )
        if quotes_it:
            text = _part_without(text, said, pattern, whole=not isinstance(event, ev.Question))
        texts[name] = pattern.sub(ERASED, text)
    return replace(event, **texts)  # type: ignore[arg-type]


def _part_without(text: str, said: str, pattern: re.Pattern[str], whole: bool) -> str:
    """A quote may hold only the start or the end of the words."""
    if not whole:
        return re.sub(
            "(?<=“).*?(?=”)",
            lambda m: _part_without(m[0], said, pattern, True) if m[0] in said else m[0],
            text,
        )
    start = said.find(text)
    if start < 0:
        return ERASED
    end = start + len(text)
    for found in reversed(list(pattern.finditer(said))):
        first, last = max(found.start(), start), min(found.end(), end)
        if first < last and WORD.search(said[first:last]):
            text = text[: first - start] + ERASED + text[last - start :]
    return text


def _before(events: list[ev.Event], turn: int, end_s: float) -> Iterator[ev.Event]:
    """Later changes by the user stay, if they are about what stays."""
    cards: set[int] = set()
    notes: list[bool] = []
    ended = False
    for event in events:
        about = [getattr(event, name, None) for name in ("turn", "first_turn", "heard")]
        about.append(event.index if isinstance(event, ev.Turn) else None)
        late = any(index is not None and index >= turn for index in about)
        match event:
            case ev.Note():
                notes.append(event.at < end_s)
                late = not notes[-1]
            case ev.NoteEdit():
                place = sum(notes[: event.note])
                late = not (notes.pop(event.note) if event.text is None else notes[event.note])
                event = replace(event, note=place)
            case ev.Guidance():
                late = late or event.id != len(cards)
                cards |= set() if late else {event.id}
            case ev.Tailored() | ev.Use() | ev.Clear():
                late = event.card not in cards
            case ev.Ended():
                ended, event = True, ev.Ended(min(event.at, end_s))
            case ev.Trim():
                late = True
            case ev.Usage() | ev.Started():
                pass
            case _:
                late = late or (not ended and getattr(event, "at", 0) > end_s)
        if not late:
            yield event
