"""How the two sides talk, measured from the turns."""

import re
from dataclasses import dataclass

from copilot.call.events import Turn

_QUESTION = re.compile(
    r"\?|(?:^|[.!] )(?:so,? |and |okay,? )?(?:(?:what|how|who|when|where|why|which)(?:'s| \w+)?"
    r" (?:do|does|did|is|are|was|would|will|have|has)|(?:can|could|would|do|did|have|are) you)"
    r"\b[^.?!]*(?:[.!]|$)",
    re.IGNORECASE,
)


def questions_in(text: str) -> int:
    """Recognisers often end a question with a full stop, so its opening counts too."""
    return len(_QUESTION.findall(text))


@dataclass(frozen=True)
class Talk:
    """One side's totals so far."""

    seconds: float = 0.0
    words: int = 0
    questions: int = 0

    def after(self, turn: Turn) -> "Talk":
        return Talk(
            self.seconds + turn.end - turn.start,
            self.words + len(turn.text.split()),
            self.questions + questions_in(turn.text),
        )

    @property
    def words_a_minute(self) -> int | None:
        """None until there is enough speech to tell."""
        return round(60 * self.words / self.seconds) if self.seconds >= 10 else None
