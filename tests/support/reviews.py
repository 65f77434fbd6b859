"""Saved calls to review, and agents that do as a test says."""

from dataclasses import replace
from datetime import datetime

from copilot import bundled
from copilot.archive.journal import write_journal
from copilot.call import events as ev
from copilot.plan.templates import read_template
from copilot.review.artifact import Draft
from copilot.services import folders
from tests.support.calls import started, turns

MORTGAGE = read_template(bundled.TEMPLATES / "mortgage.toml")
BEGAN = datetime.fromisoformat(started().started)
LOAN_CALL = (
    "Y: Hi Dana, are you buying or refinancing?",
    "T: Buying. The price is $415,000 and we have $25,000 for the down payment.",
    "Y: What do you earn, and how is your credit?",
    "T: I make $120,000 a year. My credit score is 662, and I had two late payments last year.",
    "Y: The rate today is 6.625 percent on a thirty year fixed.",
    "T: Wow. This is the first time anyone's explained this in a way that I understand.",
    "Y: I'll send you the pre-approval letter by Friday.",
    "T: Great. I'll upload my pay stubs tomorrow.",
    "Y: Can we talk again on Tuesday at two?",
    "T: Tuesday at two works for me.",
)


def save_call(*lines, id="loan", template=MORTGAGE, **fields):
    path = folders.calls() / f"{id}.jsonl"
    said = turns(*(lines or LOAN_CALL))
    first = replace(started(template, **fields), id=id)
    write_journal(path, [first, *said, ev.Ended(said[-1].end)])
    return path


def of_type(review, type):
    return [each for each in review.artifacts if each.draft.type == type]


def draft_of(turn, type="note", text=None, confidence=0.9, agent="scribe", **fields):
    return Draft(agent, type, text or turn.text, turn.index, turn.text, confidence, fields)
