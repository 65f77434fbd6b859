"""What a check found."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["ok", "warn", "fail"]


@dataclass(frozen=True)
class Finding:
    check: str
    status: Status
    """`fail` is only for what would stop a call, or leave one side of it unheard."""
    text: str
    """Unless all is well, the cause and then the remedy."""
