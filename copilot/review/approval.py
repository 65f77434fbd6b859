"""An artifact's steps from created to delivered. Each function returns a new review."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from copilot.errors import CopilotError
from copilot.privacy.conversation import mask
from copilot.privacy.kinds import SECRET
from copilot.review.artifact import Artifact, CallStatus, Draft, Review, State, Step
from copilot.review.duplicates import digest, is_reworded
from copilot.review.kinds import FIGURES, TYPES, fault_in, is_time
from copilot.review.rules import Rules, approves

MOST_FAILED_AGENTS = 3
MOST_CHARACTERS = 50_000


def routed(id: str, draft: Draft, rules: Rules) -> Artifact:
    """For a draft that is masked and valid."""
    steps = (
        _step("created", draft.agent),
        _step("redacted", "pipeline"),
        _step("validated", "pipeline"),
        _step("auto_approved" if approves(rules, draft) else "pending_review", "rules"),
    )
    return Artifact(id, draft, steps, made=digest(draft.text, draft.fields))


def waiting(review: Review) -> list[Artifact]:
    """Those that hold the call up, which marketing never does."""
    pending = (each for each in review.artifacts if each.state == "pending_review")
    return [each for each in pending if each.draft.agent != "marketing"]


def settled(review: Review) -> Review:
    """With the status that its failures and artifacts give it."""
    failed = {failure.agent for failure in review.failures if not failure.partial}
    status: CallStatus = "review_pending" if waiting(review) else "completed"
    return replace(review, status="failed" if len(failed) > MOST_FAILED_AGENTS else status)


def decided(review: Review, ids: Collection[str], approved: bool) -> Review:
    """A decision can be changed until the artifact is delivered."""
    state: State = "approved" if approved else "rejected"

    def decide(artifact: Artifact) -> Artifact:
        if not approved:
            _refuse_if_delivered(artifact)
        done = artifact.state in (state, "delivered")
        return artifact if done else _after(artifact, _step(state, "user"))

    return _changed(review, ids, decide)


def edited(review: Review, id: str, text: str | None, fields: Mapping[str, Any]) -> Review:
    """Giving a meeting that needs a date its `start` makes it an appointment."""

    def edit(artifact: Artifact) -> Artifact:
        old = artifact.draft
        changes = {k: v for k, v in fields.items() if v != old.fields.get(k)}
        typed = {k: v if is_time(k, v) else _typed(v) for k, v in changes.items()}
        words = old.text if text in (None, old.text) else _typed(text)
        draft = replace(old, text=words, fields=old.fields | typed)
        if draft == old:
            return artifact
        _refuse_if_delivered(artifact)
        if draft.type == "needs_date" and draft.fields.get("start"):
            draft = replace(draft, type="appointment")
        if fault := fault_in(draft):
            raise CopilotError(f"The edit was not saved: {fault}.")
        step = _step(artifact.state, "user", "edited")
        return replace(_after(artifact, step), draft=draft, edited=True)

    return _changed(review, [id], edit)


def delivered(review: Review, id: str, where: str) -> Review:
    def deliver(artifact: Artifact) -> Artifact:
        if any((step.state, step.note) == ("delivered", where) for step in artifact.steps):
            return artifact
        if not artifact.is_approved and artifact.state != "delivered":
            raise CopilotError("That is not approved, so it cannot be delivered. Approve it first.")
        return _after(artifact, _step("delivered", "delivery", where))

    return _changed(review, [id], deliver)


def carried_over(old: Review, new: Review) -> Review:
    """The new findings, with all that the user has edited, decided or delivered as it was.

    Figures that have changed wait for a new decision. An agent that has failed this time, or was
    not run, keeps what it found before.
    """
    failed = {failure.agent for failure in new.failures if not failure.partial}
    rerun, fresh_ids = set(new.agents) - failed, {each.id for each in new.artifacts}
    made_now = {each.made for each in new.artifacts}
    unmatched = list(old.artifacts)
    artifacts: list[Artifact] = []
    for fresh in new.artifacts:
        earlier = _earlier(fresh, unmatched, fresh_ids)
        if earlier:
            unmatched.remove(earlier)
        if earlier and (_is_touched(earlier) or earlier.made == fresh.made):
            artifacts.append(earlier)
        elif any(each.id == fresh.id and _is_final(each) for each in old.artifacts):
            artifacts.append(replace(fresh, id=digest(fresh.id, fresh.made)))
        else:
            artifacts.append(fresh)
    taken = {each.id for each in artifacts}
    for each in unmatched:
        outdated = each.draft.type in FIGURES and each.made not in made_now
        stays = each.draft.agent not in rerun or (_is_touched(each) and not outdated)
        if (stays or _is_final(each)) and each.id not in taken:
            if outdated and each.is_approved and each.draft.agent in rerun:
                each = _after(each, _step("pending_review", "pipeline", "the figures have changed"))
            artifacts.append(each)
    order = list(TYPES)
    artifacts.sort(key=lambda each: (order.index(each.draft.type), each.draft.turn))
    failures = *(each for each in old.failures if each.agent not in new.agents), *new.failures
    return settled(
        replace(
            old,
            artifacts=tuple(artifacts),
            failures=failures,
            facts=new.facts,
            corrected_facts=new.corrected_facts,
            roles={who: old.roles.get(who, role) for who, role in new.roles.items()},
        )
    )


def _earlier(fresh: Artifact, old: list[Artifact], fresh_ids: set[str]) -> Artifact | None:
    if fresh.draft.type in FIGURES:
        return next((each for each in old if each.made == fresh.made), None)
    same = (each for each in old if each.id == fresh.id)
    lost = (each for each in old if each.id not in fresh_ids and _is_touched(each))
    reworded = (each for each in lost if is_reworded(each.draft, fresh.draft))
    return next(same, None) or next(reworded, None)


def _is_final(artifact: Artifact) -> bool:
    return artifact.edited or artifact.state == "delivered"


def _is_touched(artifact: Artifact) -> bool:
    return _is_final(artifact) or artifact.state in ("approved", "rejected")


def _changed(
    review: Review, ids: Collection[str], change: Callable[[Artifact], Artifact]
) -> Review:
    if unknown := sorted(set(ids) - {each.id for each in review.artifacts}):
        raise CopilotError(f"This review has no artifact “{unknown[0]}”. The inbox lists its own.")
    artifacts = tuple(change(each) if each.id in ids else each for each in review.artifacts)
    changed = replace(review, artifacts=artifacts)
    return changed if review.status == "processing" else settled(changed)


def _typed(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_typed, value))
    if not isinstance(value, str):
        return value
    if len(value) > MOST_CHARACTERS:
        raise CopilotError(f"That is over the limit of {MOST_CHARACTERS:,} characters. Shorten it.")
    return mask(value, SECRET)


def _refuse_if_delivered(artifact: Artifact) -> None:
    if artifact.state == "delivered":
        raise CopilotError("That has been delivered already. Change it where it was sent.")


def _after(artifact: Artifact, step: Step) -> Artifact:
    return replace(artifact, steps=(*artifact.steps, step))


def _step(state: State, by: str, note: str = "") -> Step:
    return Step(state, datetime.now().astimezone().isoformat(timespec="seconds"), by, note)
