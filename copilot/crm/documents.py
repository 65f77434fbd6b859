"""Approved artifacts as text, an e-mail, a calendar or a table. None needs an account."""

import csv
import io
import re
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP

from copilot.archive.exporters.table import cell
from copilot.crm.outgoing import cleared, heading, in_full, safe, value
from copilot.errors import CopilotError
from copilot.review.artifact import Artifact, Review
from copilot.review.calendar import appointments, to_ics

_ADDRESS = re.compile(r"[\w%+'-]+(\.[\w%+'-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)+", re.ASCII | re.I)
_COLUMNS = "owner", "assignee", "due", "start", "category", "severity", "mitigation"


def as_text(review: Review) -> str:
    sections: dict[str, list[str]] = {}
    for artifact in _some(cleared(review), "Nothing"):
        sections.setdefault(heading(artifact), []).append(in_full(artifact))
    return "\n".join(f"{name.upper()}\n{_listed(texts)}\n" for name, texts in sections.items())


def as_eml(review: Review) -> bytes:
    """An unsent draft. It has a recipient only if the user confirmed one."""
    email = _some(cleared(review, "email"), "No e-mail")[0]
    message = EmailMessage(SMTP)
    if recipients := review.confirmed.get("recipient", "").strip():
        message["To"] = [_address(each.strip()) for each in re.split("[,;]", recipients) if each]
    # Mail libraries decode "=?...?=", and what it decodes to may hold a line end.
    message["Subject"] = re.sub(r"=(?=\?)", "= ", value(email, "subject"))
    message["X-Unsent"] = "1"
    message.set_content(email.draft.text, cte="quoted-printable")
    return message.as_bytes()


def as_ics(review: Review) -> bytes:
    return to_ics(_some(appointments(cleared(review)), "No appointment"))


def as_csv(review: Review) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["call", "type", "text", *_COLUMNS, "needs_permission", "turn", "quote"])
    for artifact in _some(cleared(review), "Nothing"):
        draft = artifact.draft
        cells = [review.call, draft.type, draft.text, *(value(artifact, name) for name in _COLUMNS)]
        cells.append("yes" if draft.fields.get("needs_permission") else "")
        table.writerow([*map(cell, cells), draft.turn, cell(safe(draft.quote))])
    return text.getvalue().encode("utf-8-sig")


def _listed(texts: list[str]) -> str:
    if len(texts) == 1:
        return texts[0]
    return "\n".join("- " + text.replace("\n", "\n  ") for text in texts)


def _some(artifacts: list[Artifact], nothing: str) -> list[Artifact]:
    if not artifacts:
        raise CopilotError(f"{nothing} in this call is approved. Approve it in the inbox first.")
    return artifacts


def _address(text: str) -> Address:
    if not _ADDRESS.fullmatch(text):
        raise CopilotError("The recipient is not an e-mail address. Give one like a@example.com.")
    return Address(addr_spec=text)
