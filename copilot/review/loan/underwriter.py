"""The underwriter: the five Cs, risk flags and what to review."""

from copilot.review.artifact import Draft
from copilot.review.context import Context


def names_protected(text: str) -> bool:
    return False


def run(context: Context, span: range) -> list[Draft]:
    return []
