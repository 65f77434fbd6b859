"""The `send` and `crm` commands."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import asdict

from copilot.archive.exporters import save_outside
from copilot.errors import CopilotError
from copilot.review.artifact import Review
from copilot.services.settings import load_settings
from copilot.workflows import sending
from copilot.workflows.library import find_call

_FILES: dict[str, Callable[[Review], bytes]] = {
    "text": lambda review: sending.as_text(review).encode(),
    "eml": sending.as_eml,
    "ics": sending.as_ics,
    "csv": sending.as_csv,
}


def send(options: Namespace) -> None:
    call_id, settings, to = find_call(options.call).stem, load_settings(), options.to
    if not to and options.output:
        suffix = options.output.suffix[1:].lower()
        to = suffix if suffix in _FILES else "text"
    elif not to:
        to = "text" if settings.crm == "none" and not options.record else "crm"
    if to in _FILES:
        if options.record:
            raise CopilotError("A file has no record. Leave out --record, or use --to crm.")
        data = _FILES[to](sending.reviewed(call_id))
        if options.output:
            save_outside(data, options.output)
        else:
            sys.stdout.buffer.write(data)
        return
    if options.output:
        raise CopilotError("--output is for text, eml, ics and csv. Leave it out, or choose one.")
    if to != "crm":
        settings = settings.model_copy(update={"crm": to})
    if options.record:
        sending.link(call_id, sending.record_named(options.record, settings), settings)
    _report(sending.send(call_id, settings))


def find(options: Namespace) -> None:
    found = sending.find(options.text, load_settings())
    if options.json:
        print(json.dumps([asdict(match) | {"record": match.reference} for match in found]))
    elif found:
        _list(found)
    else:
        print("No record matches.", file=sys.stderr)


def test(options: Namespace) -> None:
    print(sending.try_crm(load_settings()))


def flush(options: Namespace) -> None:
    _report(sending.flush_outbox(load_settings()))


def _list(matches: Iterable[sending.Match]) -> None:
    for match in matches:
        print(f"{match.reference}  {match.name}  {match.detail}".rstrip())


def _report(outcome: sending.Outcome) -> None:
    _list(outcome.matches)
    if outcome.needs_record:
        raise CopilotError(f"{outcome.message} Then send with --record; `crm find` searches.")
    if not outcome.ok:
        later = " `crm flush` tries again." if outcome.waiting else ""
        raise CopilotError(outcome.message + later)
    print(outcome.message)
