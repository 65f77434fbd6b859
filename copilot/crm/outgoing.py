"""What may leave a review: its approved artifacts, masked, and what the user confirmed."""

from dataclasses import replace

from copilot.archive.page import one_line, printable
from copilot.privacy.conversation import mask
from copilot.review.artifact import Artifact, Review
from copilot.review.kinds import TYPES


def cleared(review: Review, *types: str) -> list[Artifact]:
    """The approved and the delivered, of these types or of all, masked once more."""
    return [
        replace(each, draft=replace(each.draft, text=safe(each.draft.text)))
        for each in review.artifacts
        if (each.is_approved or each.state == "delivered")
        and (not types or each.draft.type in types)
    ]


def safe(text: str) -> str:
    return mask(printable(text))


def heading(artifact: Artifact) -> str:
    return TYPES[artifact.draft.type]


def value(artifact: Artifact, name: str) -> str:
    given = artifact.draft.fields.get(name)
    text = ", ".join(map(str, given)) if isinstance(given, list | tuple) else str(given or "")
    return one_line(text) if name in ("due", "start") else mask(one_line(text))


def details(artifact: Artifact) -> dict[str, str]:
    names = "owner", "assignee", "due", "start", "participants", "category", "severity"
    return {name: text for name in (*names, "mitigation") if (text := value(artifact, name))}


def in_full(artifact: Artifact) -> str:
    """Its text, and beneath it the values that the text does not state."""
    text, told = artifact.draft.text, details(artifact)
    if side := told.pop("owner", ""):
        told = {"owner": told.pop("assignee", "Us" if side == "you" else "Them")} | told
    lines = [f"{name.capitalize()}: {said}" for name, said in told.items() if said not in text]
    if artifact.draft.fields.get("needs_permission"):
        lines.append("Needs their permission before it is used.")
    return "\n".join([text, *lines])
