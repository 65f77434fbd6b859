"""Which of a file's speakers is the user."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from copilot.call.events import Turn
from copilot.errors import CopilotError

NOBODY = "nobody"
"""The answer of a user who was not on the call."""
_EVIDENT = "you", "me"
_PLACEHOLDER = re.compile(
    r"(?:(?:speaker|channel|spk|participant|person|them|guest)[ _-]?(?:\d+|[a-z])? ?)+|\w|\d+",
    re.IGNORECASE,
)
_MOST_LISTED = 12


class NeedsYou(CopilotError):
    def __init__(self, file: str, speakers: Sequence[str], asked: str | None = None) -> None:
        listed = "; ".join(speakers[:_MOST_LISTED]) + "; …" * (len(speakers) > _MOST_LISTED)
        cause = f"“{asked}” is not one speaker" if asked else "It is not known who You are"
        super().__init__(f"{cause} in {file}. Give --you with one of: {listed}; or {NOBODY}.")
        self.speakers = list(speakers)


def is_placeholder(name: str) -> bool:
    """ "Speaker 1" is somebody else in the next file."""
    return bool(_PLACEHOLDER.fullmatch(name)) or name.casefold() in (*_EVIDENT, NOBODY)


def find_you(speakers: Sequence[str], asked: str | None, remembered: Iterable[str]) -> str | None:
    """The one speaker that fits. What the user typed may be part of a name."""
    if asked:
        wanted = _parts(asked)
        fitting = (
            [name for name in speakers if name == asked]
            or [name for name in speakers if _parts(name) == wanted]
            or [name for name in speakers if wanted and _parts(name) >= wanted]
            or [NOBODY] * (asked.casefold() == NOBODY)
        )
    else:
        known = set(map(_parts, remembered))
        fitting = [name for name in speakers if name.casefold() in _EVIDENT]
        fitting = fitting or [name for name in speakers if _parts(name) in known]
    return fitting[0] if len(fitting) == 1 else None


def on_side(turn: Turn, you: str | None) -> Turn:
    """With no `you`, or no name, a turn may be anyone's."""
    if not you or not turn.name:
        return replace(turn, speaker="them", voice="unattributed")
    return replace(turn, speaker="you" if turn.name == you else "them", voice="known")


def _parts(name: str) -> frozenset[str]:
    """So that "Doe, José" is "jose doe"."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return frozenset(re.findall(r"\w+", re.sub("[\u0300-\u036f]", "", letters)))
