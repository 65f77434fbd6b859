"""Finding a call's record in the CRM, and sending it what was approved. Every function blocks."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import cast, get_args

from copilot.archive.recent import open_call
from copilot.call.brief import Brief
from copilot.call.events import Started
from copilot.crm import outbox
from copilot.crm.briefing import filled
from copilot.crm.connection import NAMES, Connection, Profile, RecordKind, Write
from copilot.crm.connection import Match as Match
from copilot.crm.connection import Outcome as Outcome
from copilot.crm.courier import Courier
from copilot.crm.documents import as_csv as as_csv
from copilot.crm.documents import as_eml as as_eml
from copilot.crm.documents import as_ics as as_ics
from copilot.crm.documents import as_text as as_text
from copilot.crm.hubspot import HubSpot
from copilot.crm.mapping import read_mapping
from copilot.crm.salesforce import Salesforce
from copilot.crm.webhook import Webhook
from copilot.crm.writes import writes_of
from copilot.errors import CopilotError
from copilot.plan.accounts import find_brief
from copilot.plan.fields import folded
from copilot.review.artifact import Review
from copilot.services import folders
from copilot.services.settings import Settings, load_settings
from copilot.workflows import reviewing
from copilot.workflows.library import find_call

_LONGEST_QUERY = 200


class Ambiguous(CopilotError):
    """The user has to choose one of `matches`."""

    def __init__(self, name: str, matches: list[Match]) -> None:
        super().__init__(
            f"Choose which record in the CRM is “{name}”."
            if matches
            else f"The CRM has no record called “{name}”. Search for it by another name."
            if name
            else "This call has no account to look for. Choose its record in the CRM."
        )
        self.matches = matches


def destinations(settings: Settings) -> list[str]:
    """The connected CRM's name, if there is one."""
    return [NAMES[settings.crm]] if settings.crm in NAMES else []


def has_records(settings: Settings) -> bool:
    return settings.crm in ("hubspot", "salesforce")


def connect(settings: Settings) -> Connection:
    """Checks the settings, and sends nothing."""
    if settings.crm == "none":
        raise CopilotError("No CRM is connected. Choose one in the settings.")
    if settings.crm == "webhook":
        return Webhook(settings)
    return HubSpot(settings) if settings.crm == "hubspot" else Salesforce(settings)


def try_crm(settings: Settings) -> str:
    read_mapping(settings.crm_fields)
    return connect(settings).test()


def find(text: str, settings: Settings) -> list[Match]:
    if len(text) > _LONGEST_QUERY:
        raise CopilotError(
            f"That is over {_LONGEST_QUERY} letters. Search for a name or an e-mail."
        )
    return connect(settings).find(text.encode(errors="replace").decode())


def record_named(reference: str, settings: Settings) -> Match:
    kind, _, id = reference.partition(":")
    if kind not in get_args(RecordKind):
        raise CopilotError(
            f"“{reference}” is not a record. Give one from `crm find`, like deal:42."
        )
    return connect(settings).read(cast(RecordKind, kind), id).match


def matches(call_id: str, query: str = "", settings: Settings | None = None) -> list[Match]:
    """With no query, by the confirmed recipient and the call's account."""
    settings = settings or load_settings()
    queries = [query] if query.strip() else _clues(call_id)
    return list(dict.fromkeys(match for text in queries for match in find(text, settings)))


def link(call_id: str, match: Match, settings: Settings | None = None) -> None:
    find_call(call_id)
    with outbox.changing(call_id, (settings or load_settings()).crm) as tray:
        tray.record = match


def linked(call_id: str, settings: Settings) -> Match | None:
    return outbox.tray(call_id, settings.crm).record


def send(call_id: str, settings: Settings) -> Outcome:
    """Put what is approved in the outbox, and try it now."""
    connect(settings)
    if not _writes(call_id, settings):
        return Outcome()
    with outbox.lock("sending"):
        _queue(call_id, settings)
        return _flush([call_id], settings)


def send_automatically(call_id: str, settings: Settings) -> Outcome | None:
    """None unless the user has turned that on. A failure is told, not raised."""
    if not (settings.auto_send and destinations(settings)) or settings.keep_nothing:
        return None
    try:
        return send(call_id, settings)
    except CopilotError as error:
        return Outcome(problem=str(error))


def flush_outbox(settings: Settings) -> Outcome:
    """Try again whatever was sent before and is due. It adds nothing to the outbox."""
    calls, problem = outbox.waiting_calls(settings.crm)
    for gone in [call for call in calls if not (folders.calls() / f"{call}.jsonl").exists()]:
        outbox.forget(gone)
        calls.remove(gone)
    if not calls:
        return Outcome(problem=problem)
    with outbox.lock("sending"):
        return _flush(calls, settings, problem)


def profile_of(account: str, settings: Settings, match: Match | None = None) -> Profile:
    """Raises Ambiguous unless `match` is given, or only one record can be meant."""
    if not match:
        found = find(account, settings)
        if not (match := _certain(found, [account])):
            raise Ambiguous(account, found)
    return connect(settings).read(match.kind, match.id)


def brief_from_crm(account: str, settings: Settings, match: Match | None = None) -> Brief:
    """The saved brief with its blanks filled. Nothing is saved."""
    filed = find_brief(folders.accounts(), account)
    if filed.problem:
        raise CopilotError(filed.problem)
    return filled(filed.brief, profile_of(account, settings, match))


def reviewed(call_id: str) -> Review:
    if not (review := reviewing.load(call_id)):
        raise CopilotError("That call has not been reviewed. Review it first.")
    return review


def _started(call_id: str) -> Started:
    return open_call(find_call(call_id))[0].started


def _clues(call_id: str) -> list[str]:
    review = reviewing.load(call_id)
    recipient = review.confirmed.get("recipient", "") if review else ""
    return [clue for clue in (recipient, _started(call_id).account) if clue]


def _certain(found: list[Match], clues: list[str]) -> Match | None:
    """The only record found, if it bears the very name: Ann Lee is not Joann Leeds."""
    if len(found) != 1:
        return None
    told = f", {folded(found[0].name)}, {folded(found[0].detail)}, "
    return found[0] if any(f", {folded(clue)}, " in told for clue in clues) else None


def _writes(call_id: str, settings: Settings, started: Started | None = None) -> dict[str, Write]:
    review, started = reviewed(call_id), started or _started(call_id)
    began = datetime.fromisoformat(review.began or started.started)
    began = began if began.tzinfo else began.astimezone()
    mapping = read_mapping(settings.crm_fields)
    return writes_of(review, began, started.account, linked(call_id, settings), mapping)


def _queue(call_id: str, settings: Settings, only_fields: bool = False) -> None:
    writes = {id: w for id, w in _writes(call_id, settings).items() if not (only_fields and id)}
    with outbox.changing(call_id, settings.crm) as tray:
        if "" in writes and tray.fields_key != writes[""].key:
            tray.entries.pop(tray.fields_key, None)
            tray.fields_key = writes[""].key
        for write in writes.values():
            entry = tray.entries.setdefault(write.key, outbox.Entry())
            if entry.state != "done":
                entry.state, entry.retry_at, entry.problem = "waiting", 0.0, ""


def _flush(calls: Iterable[str], settings: Settings, problem: str = "") -> Outcome:
    courier = Courier(settings.crm, partial(connect, settings))
    tried: list[outbox.Entry] = []
    unsure: Ambiguous | None = None
    for call_id in calls:
        try:
            _choose_record(call_id, settings, courier)
            tried += _carry(call_id, settings, courier)
        except CopilotError as error:
            entries = outbox.tray(call_id, settings.crm).entries.values()
            tried += [entry for entry in entries if entry.state == "waiting"]
            problem, unsure = str(error), error if isinstance(error, Ambiguous) else unsure
    states = [entry.state for entry in tried]
    if "waiting" in states:
        problem = problem or courier.stopped
    return Outcome(
        states.count("done"),
        states.count("waiting"),
        states.count("refused"),
        problem=problem or next((entry.problem for entry in tried if entry.problem), ""),
        needs_record=unsure is not None,
        matches=tuple(unsure.matches if unsure else ()),
    )


def _choose_record(call_id: str, settings: Settings, courier: Courier) -> None:
    if not has_records(settings) or linked(call_id, settings):
        return
    if courier.stopped:
        raise CopilotError(courier.stopped)
    try:
        found, clues = matches(call_id, "", settings), _clues(call_id)
    except CopilotError as error:
        courier.stop(error)
        raise
    if match := _certain(found, clues):
        link(call_id, match, settings)
        _queue(call_id, settings, only_fields=True)
        return
    # Only the user can answer this, so nothing is left to be tried again.
    with outbox.changing(call_id, settings.crm) as tray:
        tray.entries.clear()
    raise Ambiguous(clues[-1] if clues else "", found)


def _carry(call_id: str, settings: Settings, courier: Courier) -> list[outbox.Entry]:
    """The review is read anew for each entry, so a rejection counts up to the last moment."""
    started, entries = _started(call_id), outbox.tray(call_id, settings.crm).entries
    waiting = {key: entry for key, entry in entries.items() if entry.state == "waiting"}
    for key, entry in waiting.items():
        for id, write in _writes(call_id, settings, started).items():
            if write.key == key:
                courier.carry(write, entry, partial(_arrived, call_id, id, NAMES[settings.crm]))
                break
        else:
            entry.state, entry.problem = "withdrawn", ""
            outbox.update(call_id, settings.crm, key, entry)
    return list(waiting.values())


def _arrived(call_id: str, id: str, where: str) -> None:
    if any(each.id == id and each.is_approved for each in reviewed(call_id).artifacts):
        reviewing.delivered(call_id, id, where)
