"""What every CRM offers, and what is handed to it."""

from dataclasses import dataclass, field
from typing import Literal, Protocol

from copilot.call.brief import Contact
from copilot.errors import CopilotError

RecordKind = Literal["lead", "contact", "deal", "loan"]
WriteKind = Literal["note", "task", "meeting", "fields"]
NAMES = {"hubspot": "HubSpot", "salesforce": "Salesforce", "webhook": "Webhook"}
MOST_MATCHES = 10
"""Of each kind."""


@dataclass(frozen=True)
class Match:
    """One record in the CRM."""

    kind: RecordKind
    id: str
    name: str
    detail: str = ""
    """What tells it from others of that name, such as a company or a stage."""

    @property
    def reference(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (self.name, self.kind, self.detail)))


@dataclass(frozen=True)
class Profile:
    """What the CRM knows of a record that a brief can use."""

    match: Match
    contacts: tuple[Contact, ...] = ()
    stage: str = ""
    facts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Write:
    key: str
    """The same on every attempt. It is stored in the CRM too, where a later attempt finds it."""
    call: str
    kind: WriteKind
    record: Match | None
    title: str
    body: str
    at: str
    """ISO 8601 with a zone: a meeting's start, otherwise the call's."""
    due: str | None = None
    minutes: int | None = None
    fields: dict[str, str] = field(default_factory=dict)
    """For `fields`, by the CRM's own names. Otherwise the artifact's type and values."""


class Refused(CopilotError):
    """Certainly nothing was written. After any other error, something may have been."""

    def __init__(self, message: str, status: int = 0, retry_after_s: float | None = None) -> None:
        super().__init__(message, retry_after_s=retry_after_s)
        self.status = status


class Connection(Protocol):
    """Every method blocks, and raises CopilotError."""

    def test(self) -> str: ...

    def find(self, text: str) -> list[Match]: ...

    def read(self, kind: RecordKind, id: str) -> Profile: ...

    def write(self, write: Write) -> str:
        """Returns the id that the CRM gave it."""

    def written(self, write: Write) -> str | None:
        """The id of what an earlier attempt made, or None if it is safe to write."""


@dataclass(frozen=True)
class Outcome:
    sent: int = 0
    waiting: int = 0
    """Kept in the outbox, to be tried again."""
    refused: int = 0
    """Kept too, until the user has dealt with the cause and sends again."""
    problem: str = ""
    needs_record: bool = False
    """Nothing was sent, because the user has to choose the record first."""
    matches: tuple[Match, ...] = ()

    @property
    def ok(self) -> bool:
        return not (self.waiting or self.refused or self.needs_record or self.problem)

    @property
    def message(self) -> str:
        counts = (self.sent, "sent"), (self.waiting, "waiting"), (self.refused, "refused")
        told = ", ".join(f"{count} {what}" for count, what in counts if count)
        return (
            f"{told and f'{told}.'} {self.problem}".strip() or "Nothing approved is left to send."
        )
