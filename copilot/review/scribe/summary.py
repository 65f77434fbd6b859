"""The call on one screen, for a colleague or the CRM."""

from copilot.review.artifact import Draft
from copilot.review.scribe import people
from copilot.review.scribe.actions import Task
from copilot.review.scribe.recap import Recap, with_due
from copilot.review.scribe.wording import day, listed, section

_MOST_TOPICS = 10


def summary(recap: Recap) -> Draft:
    state = recap.state
    yours, theirs = people.names(state, "you"), people.names(state, "them")
    participants = [*(f"{name} (you)" for name in yours), *theirs]
    if not yours:
        participants.insert(0, "You")
    if not theirs and any(turn.speaker == "them" for turn in state.turns):
        participants.append(state.account or state.brief.account or "the other side")
    minutes = max(1, round(state.seconds / 60))
    titles = (part for chapter in state.chapters for part in chapter.title.split(" · "))
    topics = [title for title in dict.fromkeys(titles) if title != "Introductions"]
    head = [
        f"{state.title}, {day(recap.began.date())}, {recap.began.year} ({minutes} min)",
        f"Participants: {listed(participants)}",
        f"Topics: {'; '.join(topics[:_MOST_TOPICS])}" if topics else "",
        f"Outcome: {_outcome(recap)}",
    ]
    learned: dict[str, list[str]] = {}
    for answer in recap.answers:
        if not answer.item.closing:
            learned.setdefault(answer.text, []).append(answer.item.title)
    concerns = [o.card.trigger for o in state.offers if o.card.type == "objection_response"]
    decisions = [f"Meet on {when}" for when in recap.appointments()]
    decisions += [with_due(f"{_who(task)}: {task.record}", task) for task in recap.tasks]
    missing = recap.open_topics()
    blocks = [
        "\n".join(filter(None, head)),
        section("What was said", [f"{', '.join(t)}: “{text}”" for text, t in learned.items()]),
        section("Concerns", [f"“{concern}”" for concern in dict.fromkeys(concerns)]),
        section("Decisions and next steps", decisions),
        f"Not covered: {'; '.join(missing)}" if missing and learned else "",
    ]
    return recap.draft("summary", blocks, 0.85 if learned else 0.6)


def _outcome(recap: Recap) -> str:
    if appointments := recap.appointments():
        return f"Next meeting agreed for {appointments[0]}."
    if recap.needs_date:
        return "Agreed to talk again; the time is still to be set."
    if recap.tasks:
        return "Follow-up agreed, with no meeting booked."
    closing = next((answer for answer in recap.answers if answer.item.closing), None)
    return f"“{closing.text}”" if closing else "No next step was noted."


def _who(task: Task) -> str:
    if task.is_delegated or task.owner == "them":
        name = task.assignee or "Them"
        return name[0].upper() + name[1:]
    return "You"
