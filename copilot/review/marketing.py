"""Marketing: their words worth quoting, and what could be made of them."""

from copilot.review.artifact import Draft
from copilot.review.context import Context


def run(context: Context, span: range) -> list[Draft]:
    return []
