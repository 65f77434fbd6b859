"""What the user knows about one account and deal before the call."""

from dataclasses import dataclass
from typing import Literal

from copilot.call.template import CallType, Letter

RepRole = Literal["ae", "sdr", "am", "csm", "se"]
Health = Literal["good", "at_risk", "poor"]


@dataclass(frozen=True)
class Contact:
    name: str
    title: str = ""
    role: str = ""
    """Their part in the deal, such as champion or economic buyer."""
    email: str = ""
    """Never sent to a model."""


@dataclass(frozen=True)
class Brief:
    account: str = ""
    role: RepRole | None = None
    call_type: CallType | None = None
    minutes: int | None = None
    facts: tuple[str, ...] = ()
    notes: str = ""
    contacts: tuple[Contact, ...] = ()
    stage: str = ""
    health: Health | None = None
    competitors: tuple[str, ...] = ()
    meddpicc: tuple[Letter, ...] = ()
    """The letters that are known already."""

    @property
    def names(self) -> tuple[str, ...]:
        """What speech recognition should expect."""
        names = self.account, *self.competitors, *(contact.name for contact in self.contacts)
        return tuple(dict.fromkeys(name for name in names if name))

    def sources(self) -> dict[str, str]:
        """Each filled field as text, under the name by which a card cites it."""
        people = (", ".join(filter(None, (c.name, c.title, c.role))) for c in self.contacts)
        fields = {
            "account": self.account,
            "role": (self.role or "").upper(),
            "call_type": self.call_type or "",
            "facts": "; ".join(self.facts),
            "notes": self.notes,
            "contacts": "; ".join(people),
            "stage": self.stage,
            "health": self.health or "",
            "competitors": ", ".join(self.competitors),
            "meddpicc": ", ".join(self.meddpicc),
        }
        return {f"brief: {name}": text for name, text in fields.items() if text}
