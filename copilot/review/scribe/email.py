"""The follow-up e-mail. Every statement in it is one that was made on the call."""

import re

from copilot.call.transcript import content_words
from copilot.review.artifact import Draft
from copilot.review.scribe import people
from copilot.review.scribe.actions import Task
from copilot.review.scribe.recap import Answer, Recap, with_due
from copilot.review.scribe.wording import capital, day, listed, section, turned_round

_MOST_POINTS = 4
_MOST_WORDS = 30
_PRIVATE = re.compile(
    r"credit|income|debt|asset|saving|salary|employ|budget|\brole\b|champion|compet|alternativ"
    r"|decides|decision|buyer|authority|consent|risk|concern",
    re.I,
)
"""Topics that do not belong in a message that may be forwarded."""
_WANTED = re.compile(r"good looks|outcome|goal|purpose|timeline|timing|ideal|must", re.I)
_UNFIT = re.compile(
    r"^(?:that|this|they|he|she|those|these|which|like|at|of|for|with)\b|\byou(?:r|rs)?\b|\?"
    r"|\[[A-Z_]+\]"
    r"|\b(?:damn|hell|bloody|crap|shit|fuck\w*|stupid|idiots?|hates?|fired?|sacked|boss|divorce\w*"
    r"|between us|off the record|confidential\w*|ma'am|sir|sorry|I mean|said)\b",
    re.I,
)


def email(recap: Recap) -> Draft:
    state = recap.state
    theirs = [people.first_name(name) for name in people.names(state, "them")]
    yours = people.names(state, "you")
    points = _points(recap)
    steps = [_step(task, len(theirs) > 1) for task in recap.tasks if task.owner == "you"]
    asks = [_step(task, len(theirs) > 1) for task in recap.tasks if task.owner == "them"]
    appointments = recap.appointments()
    if appointments:
        closing = f"We're set for {listed(appointments)}."
    else:
        closing = "Which day and time would suit you to talk again?" * recap.needs_date
    check = "If I've missed or misheard anything, just let me know." * bool(points or recap.tasks)
    blocks = [
        f"Hi {listed(theirs)}," if theirs else "Hello,",
        f"Thank you for your time on {recap.began:%A}.",
        section("Here's what I took from our conversation:", points),
        section("What I'll do:", steps),
        section("On your side:", asks),
        " ".join(filter(None, [closing, check])),
        "\n".join(["Best regards,", *yours[:1]]),
    ]
    kind = "Recap and next steps" if recap.tasks or appointments else "Thank you"
    subject = f"{kind}: our call on {day(recap.began.date())}"
    return recap.draft("email", blocks, 0.75 if points or recap.tasks else 0.5, subject=subject)


def _points(recap: Recap) -> list[str]:
    """The weightiest of their statements that stand on their own, in the template's order."""
    chosen: list[Answer] = []
    for answer in sorted(filter(_is_fit, recap.answers), key=_weight, reverse=True):
        said = set(content_words(answer.text))
        if all(2 * len(said & set(content_words(other.text))) < len(said) for other in chosen):
            chosen.append(answer)
    kept = sorted(chosen[:_MOST_POINTS], key=recap.answers.index)
    return [_point(answer, recap.state.is_sale) for answer in kept]


def _point(answer: Answer, is_sale: bool) -> str:
    """Outside a sale their exact words may matter, so they are quoted and not retold."""
    title = re.sub(
        r"(?i)\bthe(y|ir)\b", lambda m: "you" if m[1] == "y" else "your", answer.item.title
    )
    if not is_sale:
        return f"{capital(title)}: “{answer.text}”"
    return f"{capital(title)}: {capital(turned_round(answer.text)).rstrip('.!')}."


def _is_fit(answer: Answer) -> bool:
    return (
        answer.is_theirs
        and not answer.item.closing
        and len(re.split(r"[.!] ", answer.text)[0].split()) >= 4
        and len(answer.text.split()) <= _MOST_WORDS
        and not _PRIVATE.search(answer.item.title)
        and not _UNFIT.search(answer.text)
    )


def _weight(answer: Answer) -> int:
    item = answer.item
    return (
        2 * (item.priority == "high") + 2 * bool(_WANTED.search(item.title)) + bool(item.meddpicc)
    )


def _step(task: Task, several: bool) -> str:
    text = task.text if task.owner == "you" else turned_round(task.text)
    if task.assignee and (task.is_delegated or (several and task.owner == "them")):
        name = task.assignee
        whose = "Our" if task.owner == "you" else "Your"
        who = f"{whose} {name}" if name[0].islower() else people.first_name(name)
        text = f"{who} will {text[0].lower()}{text[1:]}"
    return with_due(text, task) + "."
