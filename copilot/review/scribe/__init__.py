"""The scribe: action items, a summary, a follow-up e-mail and notes on the account."""

from copilot.review import receptionist
from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.scribe.actions import tasks_of
from copilot.review.scribe.email import email
from copilot.review.scribe.notes import notes
from copilot.review.scribe.recap import Recap, answers_of
from copilot.review.scribe.summary import summary


def run(context: Context, span: range) -> list[Draft]:
    state, tasks = context.state, tasks_of(context)
    drafts = [task.draft() for task in tasks if task.phrase.turn.index in span]
    if len(state.turns) - 1 not in span or not any(turn.text.strip() for turn in state.turns):
        return drafts
    recap = Recap(state, context.began, tasks, _meetings(context), answers_of(state))
    return [summary(recap), *drafts, email(recap), *notes(recap)]


def _meetings(context: Context) -> list[Draft]:
    try:
        return receptionist.run(context, range(len(context.state.turns)))
    except Exception:
        # The receptionist's own run records its failure, which must not cost the summary.
        return []
