"""Changing a saved call. Every change is a new event at the end of its journal."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from copilot.archive.journal import journal_lock, line_of, new_call_id, write_journal
from copilot.archive.markdown import to_markdown
from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.excerpt import events_from, split_time
from copilot.call.state import CallState, fold
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.files import write_atomically
from copilot.privacy.conversation import mask, mask_lines
from copilot.privacy.kinds import SECRET
from copilot.review.forgetting import forgetting, without_turns
from copilot.services.settings import Settings

if TYPE_CHECKING:
    from copilot.live.models import Models

MOST_CHARACTERS = 50_000


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Nobody else may change this saved call meanwhile."""
    try:
        with journal_lock(path).acquire(timeout=1):
            yield
    except TimeoutError as error:
        raise CopilotError(
            "That call is still going on, or being saved. Try again after it."
        ) from error
    except OSError as error:
        raise CopilotError(f"Cannot save {path}: {error.strerror}. Check that folder.") from error


@contextmanager
def changing(path: Path) -> Iterator[tuple[CallState, list[ev.Event]]]:
    with locked(path):
        yield open_call(path)


def write_page(path: Path, state: CallState) -> None:
    write_atomically(path.with_suffix(".md"), to_markdown(state))


def amend(path: Path, *changes: ev.Event) -> list[ev.Event]:
    """Returns the whole journal. If any change is refused, none is made."""
    with changing(path) as (state, events):
        safe, said = [], [turn.text for turn in state.turns]
        for change in changes:
            safe.append(_checked(state, change))
            state.apply(safe[-1])
        if (kept := len(state.turns)) == len(said):
            return _append(path, state, events, safe)
        with forgetting(path.stem, lambda review: without_turns(review, kept, said[kept:])):
            return _append(path, state, events, safe)


def analyse(
    path: Path,
    template: Template | None,
    settings: Settings,
    models: "Models",
    progress: Callable[[int, int], None] | None = None,
    first: tuple[ev.Event, ...] = (),
) -> list[ev.Event]:
    """Judge the call again, after the changes in `first`. The user's own ticks stand."""
    from copilot.live.rejudging import rejudge

    with changing(path) as (state, events):
        changes = [*first, ev.Analysis(template or state.template, settings.judge)]
        for change in changes:
            state.apply(change)
        found = rejudge(state, settings, models, progress)
        for event in found:
            state.apply(event)
        return _append(path, state, events, changes + found)


def swap(path: Path, models: "Models") -> list[ev.Event]:
    """You become Them, and the call is judged again on this computer."""
    return analyse(path, None, Settings(), models, first=(ev.Swap(),))


def split(path: Path, turn: int, models: "Models | None" = None) -> Path:
    """From `turn` on becomes a call of its own, with no account. Returns its journal."""
    from copilot.live.models import Models
    from copilot.workflows.erasing import cut

    with changing(path) as (state, _):
        if not 0 < turn < len(state.turns):
            raise CopilotError(f"Split at a turn from 1 to {len(state.turns) - 1}.")
        began = datetime.fromisoformat(state.started.started)
        began += timedelta(seconds=split_time(state, turn))
        started = ev.Started(
            new_call_id(began),
            began.isoformat(timespec="seconds"),
            state.template,
            speech=state.started.speech,
            one_microphone=state.started.one_microphone,
        )
        second, later = path.with_name(f"{started.id}.jsonl"), events_from(state, turn, started)
        # The new call is whole on disk before the old one gives anything up.
        write_journal(second, later)
        write_page(second, fold(later))
    cut(path, turn)
    analyse(second, None, Settings(), models or Models())
    return second


def learn_from(path: Path, models: "Models") -> None:
    """Bring this call's lessons up to date with the user's ticks."""
    from copilot.live.prepare import learn

    learn(open_call(path)[0], models)


def _append(
    path: Path, state: CallState, events: list[ev.Event], changes: list[ev.Event]
) -> list[ev.Event]:
    with path.open("r+b") as file:
        saved = file.read()
        whole = saved[: saved.rfind(b"\n") + 1]
        # A last line that a crash cut short is dropped; one that only lacks its end is ended.
        ends_whole = sum(bool(line.strip()) for line in whole.splitlines()) == len(events)
        file.seek(len(whole) if ends_whole else len(saved))
        file.write(("\n" * (not ends_whole) + "".join(map(line_of, changes))).encode())
        file.truncate()
        file.flush()
        os.fsync(file.fileno())
    write_page(path, state)
    return events + changes


def _checked(state: CallState, change: ev.Event) -> ev.Event:
    """`change` with secrets masked. Raises CopilotError if it names what the call lacks."""
    counts = {"turn": len(state.turns), "note": len(state.notes), "card": len(state.offers)}
    for field, count in counts.items():
        if not 0 <= (number := getattr(change, field, None) or 0) < count and hasattr(
            change, field
        ):
            raise CopilotError(f"This call has no {field} {number}. Open it again to see its own.")
    if isinstance(change, ev.Mark) and change.item not in state.items:
        raise CopilotError(
            f"This call has no item “{change.item}”. It has: {', '.join(state.items)}."
        )
    if isinstance(change, ev.Trim) and not 0 < change.turns < len(state.turns):
        raise CopilotError(f"Keep from 1 to {len(state.turns) - 1} turns.")
    if isinstance(change, ev.Colleague) and not state.can_be_colleague(change.turn):
        raise CopilotError("Only one of their turns can be marked as a colleague's.")
    typed = {
        k: v for k, v in vars(change).items() if k in ("text", "title", "account", "name") and v
    }
    if any(len(text) > MOST_CHARACTERS for text in typed.values()):
        raise CopilotError(f"That is over the limit of {MOST_CHARACTERS:,} characters. Shorten it.")
    typed = {field: mask(text.strip(), SECRET) for field, text in typed.items()}
    if isinstance(change, ev.Edit):
        before = [turn.text for turn in state.turns[max(change.turn - 6, 0) : change.turn]]
        typed["text"] = mask_lines([*before, " ".join(change.text.split())], SECRET)[-1]
    return replace(change, **typed)
