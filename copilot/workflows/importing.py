"""Making a saved call of a transcript or a recording."""

import hashlib
import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from copilot.archive.importers.script import Script
from copilot.archive.importers.sides import NOBODY, NeedsYou, is_placeholder
from copilot.archive.journal import journal_lock, new_call_id, write_journal
from copilot.call import events as ev
from copilot.call.state import fold
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.live.given import SUFFIXES, Given, read_given
from copilot.live.models import Models
from copilot.live.prepare import Setup, prepare
from copilot.privacy.conversation import mask, mask_lines
from copilot.privacy.kinds import SECRET
from copilot.services import folders
from copilot.services.models import Progress
from copilot.services.settings import Settings, change_settings, load_settings
from copilot.workflows.revising import write_page

__all__ = [
    "NOBODY",
    "SUFFIXES",
    "Imported",
    "Inspection",
    "NeedsYou",
    "import_file",
    "inspect_file",
    "remember_you",
]

_CARDS = ev.Guidance, ev.Tailored, ev.Use, ev.Clear
_CALL_ID = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-[0-9a-f]{4}")
_REPORT_EVERY_S = 0.1


@dataclass(frozen=True)
class Inspection:
    speakers: list[str]
    """Those to choose You from; none if the file has its own sides, or names nobody."""
    you: str | None
    """Remembered, or evident."""
    sides_known: bool
    warning: str


@dataclass(frozen=True)
class Imported:
    id: str
    path: Path
    already: bool
    warning: str


def inspect_file(path: Path) -> Inspection:
    given = read_given(path, load_settings(), whole_call=True)
    return Inspection(list(given.speakers), given.you, given.sides_known, given.warning)


def import_file(
    path: Path,
    settings: Settings,
    models: Models,
    template: Template,
    *,
    you: str | None = None,
    account: str = "",
    progress: Progress | None = None,
) -> Imported:
    """Blocks. `progress` may raise CopilotError to cancel; nothing is written until the end."""
    if settings.keep_nothing:
        raise CopilotError("Importing saves a call, but Keep nothing is on. Turn that setting off.")
    progress, account = progress or (lambda done, total: None), mask(account.strip(), SECRET)
    remembered = settings.model_copy(update={"your_names": _your_names(settings)})
    given = read_given(path, remembered, you, whole_call=True)
    try:
        digest = given.script.digest if given.script else _digest(path)
        if earlier := _earlier(digest, given):
            return Imported(earlier.stem, earlier, True, given.warning)
        setup = Setup(settings, template, account, path, realtime=False, imported=True)
        events = _as_saved(given.script, account) or _analysed(setup, given, models, progress)
        progress(1, 1)
        # Another import of the same file may have finished meanwhile.
        with journal_lock(folders.calls() / "import").acquire(timeout=30):
            if earlier := _earlier(digest, given):
                return Imported(earlier.stem, earlier, True, given.warning)
            saved = _save(events, given, digest)
    except OSError as error:
        raise CopilotError(
            f"{path} was not imported: {error.strerror or 'another import is being saved'}."
            f" Check that {folders.calls()} can be written and has room."
        ) from error
    faults = dict.fromkeys(e.text for e in events if isinstance(e, ev.Fault) and e.text)
    warnings = [given.warning, *(() if given.script and given.script.journal else faults)]
    if you and given.you:
        try:
            remember_you(given.you)
        except (CopilotError, OSError, ValueError):
            warnings.append("Your name was not remembered, because the settings cannot be saved.")
    return Imported(saved.stem, saved, False, " ".join(filter(None, warnings)))


def remember_you(name: str) -> None:
    if not is_placeholder(name):
        change_settings(your_names=(*load_settings().your_names, name))


def _your_names(settings: Settings) -> tuple[str, ...]:
    """The caller's settings may be older than the last answer."""
    with suppress(CopilotError):
        return *settings.your_names, *load_settings().your_names
    return settings.your_names


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _own_id(given: Given) -> str | None:
    first = given.script.journal[0] if given.script and given.script.journal else None
    return first.id if isinstance(first, ev.Started) and _CALL_ID.fullmatch(first.id) else None


def _earlier(digest: str, given: Given) -> Path | None:
    """The saved call that was made of the same content, or of which this is an export."""
    own_id = _own_id(given)
    for path in folders.calls().glob("*.jsonl"):
        if path.stem == own_id:
            return path
        with suppress(OSError, ValueError, AttributeError), path.open("rb") as file:
            first = file.readline()
            if digest.encode() in first and json.loads(first).get("imported") == digest:
                return path
    return None


def _as_saved(script: Script | None, account: str) -> list[ev.Event]:
    """A journal keeps its findings, cards and notes. One that holds a secret is heard afresh."""
    events = list(script.journal) if script else []
    said = [e.text for e in events if isinstance(e, ev.Turn | ev.Edit)]
    if not events or mask_lines(said, SECRET) != said:
        return []
    events = [_masked(event) for event in events]
    if not (state := fold(events)).ended:
        events.append(ev.Ended(state.seconds))
    return events + [ev.Move(account)] * bool(account)


def _masked(event: ev.Event) -> ev.Event:
    if isinstance(event, ev.Note | ev.NoteEdit) and event.text:
        return replace(event, text=mask(event.text, SECRET))
    return event


def _analysed(setup: Setup, given: Given, models: Models, progress: Progress) -> list[ev.Event]:
    """What the live engine makes of it, without the cards, which nobody was offered."""
    notes: list[ev.Event] = []
    if (script := given.script) and script.journal:
        state = fold(script.journal)
        setup = replace(setup, account=setup.account or state.account)
        notes = [_masked(note) for note in state.notes]
    elif script:
        in_order = sorted(script.turns, key=lambda turn: turn.start)
        given = replace(given, script=replace(script, turns=in_order))
    call = prepare(replace(setup, given=given), models, progress)
    events: list[ev.Event] = []
    ended = threading.Event()

    def keep(event: ev.Event | ev.Partial) -> None:
        if isinstance(event, ev.Ended):
            events.extend([*notes, event])
            ended.set()
        elif not isinstance(event, ev.Partial) and not isinstance(event, _CARDS):
            events.append(event)

    call.subscribe(keep)
    call.start()
    try:
        total = int(given.seconds) + 1
        progress(0, total)
        while not ended.wait(_REPORT_EVERY_S):
            progress(min(int(call.seconds), total), total)
    finally:
        call.end()
        call.wait()
    if not any(isinstance(event, ev.Turn) for event in events):
        raise CopilotError(f"No speech was heard in {given.path}. Check that it plays.")
    return events


def _save(events: list[ev.Event], given: Given, digest: str) -> Path:
    started = fold(events[:1]).started
    when = given.started or datetime.now().astimezone()
    is_journal = given.script and given.script.journal
    started = replace(
        started,
        id=_own_id(given) or new_call_id(when),
        started=when.isoformat(timespec="seconds"),
        title=mask(started.title if is_journal else given.path.stem, SECRET),
        imported=digest,
    )
    while (path := folders.calls() / f"{started.id}.jsonl").exists():
        started = replace(started, id=new_call_id(when))
    events = [started, *events[1:]]
    try:
        write_page(path, fold(events))
        write_journal(path, events)
    except BaseException:
        path.with_suffix(".md").unlink(missing_ok=True)
        raise
    return path
