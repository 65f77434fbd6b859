"""The scribe: action items, a summary, a follow-up e-mail and notes on the account."""

from copilot.review.artifact import Draft
from copilot.review.context import Context


def run(context: Context, span: range) -> list[Draft]:
    return []
