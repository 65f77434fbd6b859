"""The exact words that the local models are given. Training uses the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain

from copilot.call.template import Item, Side

Tokenize = Callable[[str], Sequence[int]]
"""One word in, its tokens out."""

_TAGS: dict[Side, tuple[str, str]] = {"you": ("Them:", "You:"), "them": ("You:", "Them:")}
_MOST_TOKENS_A_WORD = 6
_MOST_TOKENS = 150
_MOST_CONTEXT_TOKENS = 32
_MOST_EXAMPLES = 3

CLAIMS = {
    label: Item(label, title, covered_when, ())
    for label, title, covered_when in [
        ("!", "Objection", "They object, or give a doubt or a reason not to go ahead with You."),
        ("@metrics", "Metrics", "They put a figure on the problem or on the gain."),
        ("@economic_buyer", "Economic buyer", "They say who controls or approves the money."),
        ("@decision_criteria", "Criteria", "They say what a solution must have to be chosen."),
        ("@decision_process", "Process", "They describe the steps of their decision."),
        ("@paper_process", "Paperwork", "They describe legal, security or purchasing steps."),
        ("@pain", "Pain", "They describe a problem that hurts them."),
        ("@champion", "Champion", "They, or someone they name, will push for this internally."),
        ("@competition", "Competition", "They mention another option that they are weighing."),
    ]
}
"""The scanner's fixed labels that the checker gives a second opinion on."""


def description(item: Item) -> str:
    return " ".join(f"{item.title}: {item.covered_when}".split()[:48])


def full_description(item: Item) -> str:
    """With how it is asked and answered. This is read once a call, so it can be longer."""
    examples = [f"e.g. {example}" for example in item.examples[-_MOST_EXAMPLES:]]
    extras = [" ".join(text.split()[:24]) for text in (*item.questions[:1], *examples)]
    return " ".join([description(item), *extras])


@dataclass(frozen=True)
class Speller:
    """Lays text out as one model's tokens."""

    tokenize: Tokenize
    start: int
    separator: int

    def _each_word(self, text: str) -> list[Sequence[int]]:
        return [self.tokenize(word)[:_MOST_TOKENS_A_WORD] for word in text.split()]

    def _tokens(self, text: str) -> list[int]:
        return list(chain.from_iterable(self._each_word(text)))[:_MOST_TOKENS]

    def alone(self, text: str) -> list[int]:
        return [self.start, *self._tokens(text), self.separator]

    def exchange(self, context: str, speaker: Side, text: str) -> tuple[list[int], list[int]]:
        """The tokens, and where each word of `text` that fits begins, then where the last ends."""
        other, own = map(self._tokens, _TAGS[speaker])
        before = other + self._tokens(context)[-_MOST_CONTEXT_TOKENS:] if context else []
        tokens = [self.start, *before, *own]
        edges = accumulate(map(len, self._each_word(text)), initial=len(tokens))
        fitting = [edge for edge in edges if edge <= len(tokens) + _MOST_TOKENS]
        return [*tokens, *self._tokens(text), self.separator], fitting

    def claim(self, context: str, speaker: Side, text: str, item: Item) -> list[int]:
        return self.exchange(context, speaker, text)[0] + self.alone(description(item))[1:]
