"""`review`, `inbox`, `approve` and `reject`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from textwrap import indent
from typing import Any

from copilot.archive.page import one_line, printable
from copilot.cli.options import settings_for
from copilot.errors import CopilotError
from copilot.plan.briefs import read_brief
from copilot.plan.templates import find_template
from copilot.review.approval import waiting
from copilot.review.artifact import Artifact, Review
from copilot.review.kinds import TYPES
from copilot.services import folders
from copilot.services.settings import load_settings
from copilot.workflows import reviewing
from copilot.workflows.library import find_call

_SHOWN = "subject", "owner", "assignee", "due", "start", "category", "severity", "mitigation"


def review(options: Namespace) -> None:
    from copilot.live.models import Models

    settings, path, began = settings_for(options), Path(options.call), _date(options.date)
    brief = read_brief(options.brief) if options.brief else None
    if path.suffix or path.is_file() or len(path.parts) > 1:
        plan = find_template(settings.template, folders.templates())
        result = reviewing.review_file(
            path, settings, Models(), plan, began=began, brief=brief, you=options.you
        )
    elif options.you:
        raise CopilotError("--you is for a file. For a saved call, use `edit CALL --swap`.")
    else:
        other = find_template(options.template, folders.templates()) if options.template else None
        result = reviewing.review_call(
            find_call(options.call), settings, Models(), began=began, template=other, brief=brief
        )
    _print(result, options.json)
    if result.call:
        _send_automatically(result.call)
    if result.status == "failed":
        raise CopilotError("More than three agents failed, so the review is partial. Run it again.")


def inbox(options: Namespace) -> None:
    if options.call:
        _print(_stored(options.call), options.json)
        return
    for problem in reviewing.problems():
        print(problem, file=sys.stderr)
    calls = [
        (r, each) for r, each in reviewing.inbox() if _pending(each) or each.status == "failed"
    ]
    if options.json:
        print(json.dumps([{"title": row.title} | _as_json(each) for row, each in calls]))
        return
    for row, each in calls:
        print(f"{row.id}  {one_line(row.title)}  ({each.status.replace('_', ' ')})")
        for artifact in _pending(each):
            draft = artifact.draft
            print(f"  {artifact.id}  {TYPES[draft.type]}: {one_line(draft.text)[:80]}")
    if not calls:
        print("Nothing waits for approval.")


def approve(options: Namespace) -> None:
    _decide(options, True)


def reject(options: Namespace) -> None:
    _decide(options, False)


def _decide(options: Namespace, approved: bool) -> None:
    before = _stored(options.call)
    ids = set(options.ids) or {artifact.id for artifact in waiting(before)}
    after = reviewing.decide(before.call, ids, approved)
    print(f"{'Approved' if approved else 'Rejected'}: {len(ids)}. Waiting: {len(_pending(after))}.")
    if approved:
        _send_automatically(after.call)


def _send_automatically(call_id: str) -> None:
    if (settings := load_settings()).auto_send:
        from copilot.workflows.sending import send_automatically

        if outcome := send_automatically(call_id, settings):
            print(outcome.message, file=sys.stderr)


def _stored(call: str) -> Review:
    call_id = find_call(call).stem
    if found := reviewing.load(call_id):
        return found
    raise CopilotError(f"That call has not been reviewed. Run `review {call_id}`.")


def _pending(result: Review) -> list[Artifact]:
    return [artifact for artifact in result.artifacts if artifact.state == "pending_review"]


def _date(text: str | None) -> datetime | None:
    try:
        when = None if text is None else datetime.fromisoformat(text.strip())
        if when is None or 1970 < when.year < 3000:
            return when and (when if when.tzinfo else when.astimezone())
    except ValueError:
        pass
    raise CopilotError(f"“{text}” is not a date. Give one such as 2027-01-13T13:30:00-06:00.")


def _as_json(result: Review) -> dict[str, Any]:
    def flat(artifact: Artifact) -> dict[str, Any]:
        draft = asdict(artifact.draft)
        fields = draft.pop("fields")
        own = {"id": artifact.id, **draft, "state": artifact.state, "edited": artifact.edited}
        return {**own, **fields, **own, "steps": list(map(asdict, artifact.steps))}

    return asdict(result) | {"artifacts": list(map(flat, result.artifacts))}


def _print(result: Review, as_json: bool) -> None:
    print(json.dumps(_as_json(result)) if as_json else printable("\n".join(_lines(result))))


def _lines(result: Review) -> Iterable[str]:
    yield f"Status: {result.status.replace('_', ' ')}"
    for name, value in result.facts.items():
        if value is not None:
            shown = f"{value:,.10g}" if type(value) in (int, float) else value
            yield f"{name.replace('_', ' ').capitalize()}: {shown}"
    for failure in result.failures:
        yield f"{failure.agent}, turns {failure.first_turn} to {failure.last_turn}: {failure.cause}"
    for artifact in result.artifacts:
        draft = artifact.draft
        state = artifact.state.replace("_", " ")
        yield f"\n{artifact.id}  {TYPES[draft.type]}  ({state}, {draft.confidence:.0%} sure)"
        yield indent(draft.text, "  ")
        yield from (f"  {k.capitalize()}: {v}" for k in _SHOWN if (v := draft.fields.get(k)))
        yield f"  Turn {draft.turn}: “{one_line(draft.quote)}”"
