"""Reviewing calls, and deciding on what the agents found. Every function blocks."""

import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from copilot.archive.journal import is_live
from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.brief import Brief
from copilot.call.state import CallState, fold
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.review import approval, store
from copilot.review.artifact import AgentName, Review
from copilot.review.kinds import LOAN_AGENTS
from copilot.review.parties import CAPTURES as CAPTURES
from copilot.review.parties import ROLES as ROLES
from copilot.review.parties import capture_of
from copilot.review.rules import Rules as Rules
from copilot.review.rules import read_rules as read_rules
from copilot.review.rules import save_rules as save_rules
from copilot.services import folders
from copilot.services.settings import Settings
from copilot.workflows.library import Row, list_calls

if TYPE_CHECKING:
    from copilot.live.models import Models


def review_call(
    path: Path,
    settings: Settings,
    models: "Models",
    *,
    began: datetime | None = None,
    template: Template | None = None,
    brief: Brief | None = None,
    only: Collection[AgentName] | None = None,
) -> Review:
    """Run the agents on a saved call, keeping the user's edits, decisions and deliveries.

    `began` and the agents of `template` are remembered for later runs. With Keep nothing on, the
    review is returned and not stored.
    """
    call_id, (state, _) = path.stem, open_call(path)
    if not state.ended and is_live(path):
        raise CopilotError("That call is still going on. Review it once it has ended.")

    def opened(state: CallState) -> Review:
        old = store.read(call_id) or Review(
            call_id, "processing", capture=capture_of(state.started)
        )
        own = old.agents + state.template.agents
        return replace(
            old,
            status="processing",
            began=began.isoformat() if began else old.began,
            agents=template.agents if template else tuple(dict.fromkeys(own)),
        )

    def found(state: CallState, old: Review) -> Review:
        state.brief = brief or state.brief
        names = [name for name in old.agents if only is None or name in only]
        when = datetime.fromisoformat(old.began or state.started.started)
        return _run(state, when, names, old.corrected_facts, settings, models)

    if settings.keep_nothing:
        return approval.carried_over(old := opened(state), found(state, old))
    with store.running(call_id):
        with store.locked(call_id):
            state, _ = open_call(path)
            store.write(old := opened(state))
        while True:
            new = found(state, old)
            with store.locked(call_id):
                # Words may have been erased or a fact corrected meanwhile.
                heard, (state, _) = (state.turns, state.started.memory), open_call(path)
                old = opened(state)
                is_current = heard == (state.turns, state.started.memory)
                if is_current and old.corrected_facts == new.corrected_facts:
                    store.write(review := approval.carried_over(old, new))
                    return review


def review_file(
    path: Path,
    settings: Settings,
    models: "Models",
    template: Template,
    *,
    began: datetime | None = None,
    brief: Brief | None = None,
    you: str | None = None,
) -> Review:
    """A transcript or a recording, judged as in a replay. Nothing is saved."""
    from copilot.live.given import read_given
    from copilot.live.prepare import Setup, prepare

    given = read_given(path, settings, you, whole_call=True)
    began = began or given.started or datetime.now().astimezone()
    setup = Setup(settings, template, file=path, realtime=False, given=given, imported=True)
    call = prepare(replace(setup, brief=brief or Brief()), models)
    events: list[ev.Event] = []
    call.subscribe(lambda event: None if isinstance(event, ev.Partial) else events.append(event))
    call.start()
    try:
        call.wait()
    finally:
        call.end()
    started = replace(fold(events[:1]).started, started=began.isoformat(), imported=path.name)
    review = _run(fold([started, *events[1:]]), began, template.agents, {}, settings, models)
    return replace(review, call="", began=began.isoformat())


def load(call_id: str) -> Review | None:
    """None for a call that is over and has not been reviewed."""
    path = _journal(call_id)
    if (review := store.read(call_id)) or not (path.exists() and is_live(path)):
        return review
    state, _ = open_call(path)
    return None if state.ended else Review(call_id, "active", capture=capture_of(state.started))


def inbox() -> list[tuple[Row, Review]]:
    """Every reviewed call, newest first. `problems` says which are left out."""
    reviewed, found = store.call_ids(), []
    for row in list_calls() if reviewed else ():
        with suppress(CopilotError):
            if row.id in reviewed and (review := store.read(row.id)):
                found.append((row, review))
    return found


def problems() -> list[str]:
    """Why each review that is left out of the inbox cannot be read."""
    causes = []
    for call_id in sorted(store.call_ids()):
        try:
            store.read(call_id)
        except CopilotError as error:
            causes.append(str(error))
    return causes


def decide(call_id: str, ids: Collection[str], approved: bool) -> Review:
    return store.change(call_id, lambda review: approval.decided(review, ids, approved))


def edit(
    call_id: str, id: str, text: str | None = None, fields: Mapping[str, Any] | None = None
) -> Review:
    """Fields that are not given stay as they are."""
    return store.change(call_id, lambda review: approval.edited(review, id, text, fields or {}))


def delivered(call_id: str, id: str, where: str) -> Review:
    return store.change(call_id, lambda review: approval.delivered(review, id, where))


def confirm(call_id: str, **fields: str) -> Review:
    """Values such as `recipient`, which are delivered whole. An empty one is forgotten."""

    def change(review: Review) -> Review:
        values = (review.confirmed | fields).items()
        return replace(review, confirmed={k: v.strip() for k, v in values if v.strip()})

    return store.change(call_id, change)


def set_facts(
    call_id: str,
    facts: Mapping[str, float | str | None],
    settings: Settings | None = None,
    models: "Models | None" = None,
) -> Review:
    """Correct these loan facts, and run the loan agents again. None says that one is unknown."""
    from copilot.live.models import Models

    for name, value in facts.items():
        if isinstance(value, int | float) and not (math.isfinite(value) and value >= 0):
            raise CopilotError(f"“{name.replace('_', ' ')}” must be a number from 0 up.")
    store.change(call_id, lambda r: replace(r, corrected_facts={**r.corrected_facts, **facts}))
    stored = (settings or Settings()).model_copy(update={"keep_nothing": False})
    return review_call(_journal(call_id), stored, models or Models(), only=LOAN_AGENTS)


def set_roles(call_id: str, roles: Mapping[str, str]) -> Review:
    """By speaker. The others keep theirs."""

    def change(review: Review) -> Review:
        for who, role in roles.items():
            _check("speaker", who, review.roles)
            _check("role", role, ROLES)
        return replace(review, roles={**review.roles, **roles})

    return store.change(call_id, change)


def set_capture(call_id: str, capture: str) -> Review:
    _check("kind of capture", capture, CAPTURES)
    return store.change(call_id, lambda review: replace(review, capture=capture))


def _check(what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise CopilotError(f"There is no {what} “{value}”. Choose one of {', '.join(choices)}.")


def _journal(call_id: str) -> Path:
    return folders.calls() / f"{Path(call_id).name}.jsonl"


def _run(
    state: CallState,
    began: datetime,
    names: Collection[AgentName],
    corrected_facts: dict[str, float | str | None],
    settings: Settings,
    models: "Models",
) -> Review:
    from copilot.review import pipeline
    from copilot.review.agents import agents_for
    from copilot.review.context import Context

    began = began if began.tzinfo else began.astimezone()
    context = Context(state, began, models.reader(), dict(corrected_facts))
    return pipeline.review(context, agents_for(names, settings), read_rules())
