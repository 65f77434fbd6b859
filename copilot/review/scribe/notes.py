"""What this call adds to the account's earlier ones."""

import re

from copilot.call.events import Recalled
from copilot.call.transcript import content_words, words
from copilot.review.artifact import Draft
from copilot.review.scribe.recap import Recap
from copilot.review.scribe.wording import section

_FIGURE = re.compile(
    r"\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|hundred|thousand"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|million|not|no|never|\w+n't"
)


def notes(recap: Recap) -> list[Draft]:
    """Nothing for a first call in which the user typed nothing: the summary says it all."""
    state, memory = recap.state, recap.state.started.memory
    typed = [note.text for note in state.notes if note.text]
    blocks = []
    if memory.known or memory.gaps or memory.owed:
        known = {each.item: each for each in memory.known}
        new, changed = [], []
        for answer in recap.answers:
            line, before = f"{answer.item.title}: “{answer.text}”", known.get(answer.item.id)
            if not before and not answer.item.closing:
                new.append(line)
            elif before and before.quote and _differs(before.quote, answer.text):
                changed.append(f"{line} (on {before.date}: “{before.quote}”)")
        blocks = [
            section("New in this call", new),
            section("Changed", changed),
            section("Still open", recap.open_topics()),
            section("Still owed from earlier calls", [_owed(each) for each in memory.owed]),
        ]
    blocks.append(section("Your notes", typed))
    return [recap.draft("note", blocks, 0.9)] if any(blocks) else []


def _differs(before: str, now: str) -> bool:
    """Other figures, or mostly other words."""
    figures = [set(filter(_FIGURE.fullmatch, words(text))) for text in (before, now)]
    old, new = set(content_words(before)), set(content_words(now))
    return figures[0] != figures[1] or 2 * len(old & new) < min(len(old), len(new))


def _owed(promise: Recalled) -> str:
    who = {"you": "You", "them": "They", None: "Somebody"}[promise.owner]
    return f"{who} said on {promise.date}: “{promise.quote}”"
