"""What the inbox calls things."""

from datetime import datetime

from copilot.review.approval import waiting
from copilot.review.artifact import Artifact, Failure, Review, Step
from copilot.review.kinds import TYPES
from copilot.ui.text import Tone

_NAMES = TYPES | {
    "pending_review": "Waiting",
    "auto_approved": "Auto-approved",
    "delivered": "Sent",
    "dti": "DTI",
}
TONES: dict[str, Tone] = {
    "pending_review": "warn",
    "review_pending": "warn",
    "approved": "good",
    "auto_approved": "good",
    "delivered": "good",
    "completed": "good",
    "failed": "bad",
}


def named(code: str) -> str:
    return _NAMES.get(code) or code.replace("_", " ").capitalize()


def when(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y, %H:%M}"


def is_marketing(artifact: Artifact) -> bool:
    return artifact.draft.agent == "marketing"


def status_of(review: Review) -> str:
    if review.status == "review_pending":
        return f"{len(waiting(review))} waiting"
    return named(review.status)


def origin_of(artifact: Artifact) -> str:
    draft = artifact.draft
    parts = [named(draft.agent), f"{draft.confidence:.0%} confident"]
    return " · ".join([*parts, *(["edited by you"] if artifact.edited else [])])


def step_line(step: Step) -> str:
    try:
        at = when(datetime.fromisoformat(step.at).astimezone())
    except ValueError:
        at = step.at
    return " · ".join(filter(None, [named(step.state), step.by.replace("_", " "), step.note, at]))


def failure_line(failure: Failure) -> str:
    turns = f"turns {failure.first_turn} to {failure.last_turn}"
    what = "left a finding out of" if failure.partial else "failed on"
    return f"{named(failure.agent)} {what} {turns}: {failure.cause}"
