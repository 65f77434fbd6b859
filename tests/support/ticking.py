"""What the real local judge ticks after a few lines."""

from copilot.judges.local import LocalJudge
from tests.support.calls import state_after


def ticked(reader, template, *lines):
    proposal = LocalJudge(reader, template).judge(state_after(*lines, template=template), 0)
    return {finding.item for finding in proposal.findings if finding.status == "covered"}


def exchange(item, answer):
    """The lines in which the item's speaker gives `answer`."""
    return (
        [f"Y: {answer}"] if item.speaker == "you" else [f"Y: {item.questions[0]}", f"T: {answer}"]
    )
