"""Where one item stands, and what came of one card."""

from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz import fuzz

from copilot.call import events as ev
from copilot.call.template import Item


@dataclass(frozen=True)
class Evidence:
    turn: int
    quote: str

    def among(self, turns: list[ev.Turn]) -> "Evidence | None":
        """After the user's changes: the same words as they now read, if they are still there."""
        text = turns[self.turn].text if self.turn < len(turns) else ""
        if self.quote in text:
            return self
        found = fuzz.partial_ratio_alignment(self.quote, text, score_cutoff=70)
        if not found or 2 * len(text) < len(self.quote):
            return None
        start, end = text.rfind(" ", 0, found.dest_start + 1) + 1, found.dest_end
        return Evidence(self.turn, text[start : (text + " ").find(" ", end - 1)])


@dataclass(frozen=True)
class Progress:
    """Where one item stands."""

    status: Literal["pending", "mentioned", "covered", "known"] = "pending"
    """`known` is from an earlier call: see `recalled`. Unticking it reopens it."""
    recalled: ev.Recalled | None = None
    evidence: Evidence | None = None
    correction: Evidence | None = None
    by: str = ""
    skipped: bool = False
    first_valid_turn: int = 0
    """The user ticked or unticked it after hearing every turn before this one."""
    refused: tuple[Evidence, ...] = ()
    """The quotes that the user unticked."""

    @property
    def is_open(self) -> bool:
        return self.status in ("pending", "mentioned")

    @property
    def answer(self) -> Evidence | None:
        """What summaries use: the latest correction, else the first quote."""
        return self.correction or self.evidence

    def among(self, turns: list[ev.Turn], item: Item) -> "Progress":
        """After the user's changes to the turns. Evidence that no longer holds is withdrawn."""

        def held(said: Evidence | None) -> Evidence | None:
            said = said and said.among(turns)
            right_side = said and (self.status == "mentioned" or turns[said.turn].can_cover(item))
            return said if right_side else None

        if self.evidence and not held(self.evidence):
            return Progress(
                "known" if self.recalled else "pending", self.recalled, refused=self.refused
            )
        return replace(self, evidence=held(self.evidence), correction=held(self.correction))

    def marked(self, covered: bool, turns_heard: int) -> "Progress":
        if covered:
            return Progress(
                "covered", by="user", first_valid_turn=turns_heard, refused=self.refused
            )
        shown = [each for each in (self.evidence, self.correction) if each]
        return Progress(first_valid_turn=turns_heard, refused=(*self.refused, *shown))


@dataclass(frozen=True)
class Offer:
    """A card that was shown, and what came of it."""

    card: ev.Guidance
    tailored: str = ""
    tailored_at: float = 0.0
    used: bool | None = None
    used_by: str = ""

    @property
    def read_by(self) -> float:
        """When someone who is also listening will have noticed it and read it."""
        shown = (self.card.at, self.card.text), (self.tailored_at, self.tailored)
        return max(at + 4 + len(text.split()) / 3 for at, text in shown if text)
