"""Saved calls with an account."""

from copilot.archive.journal import line_of
from copilot.call import events as ev
from copilot.call.template import Item, Stage, Template
from copilot.services import folders
from tests.support.calls import turns


def template_of(*items):
    return Template("plan", "Plan", "Learn.", (Stage("all", "All", items),))


ROLE = Item("role", "Their role", "They say what they do.", ("What do you do?",))
PAIN = Item("pain", "The problem", "They name a problem.", ("What hurts?",), meddpicc="pain")
NOTICE = Item("notice", "Notice", "You give the notice.", ("May I?",), speaker="you")
NEXT = Item("next", "Next step", "They agree a step.", ("What next?",), closing=True)
PLAN = template_of(ROLE, PAIN, NOTICE, NEXT)
TALK = turns("T: I do the books. Well, I run finance. Closing is slow.", "Y: I'll send a quote.")
PROMISE = ev.Promise(1, "I'll send a quote")


def tick(item, quote="I do the books"):
    return ev.Tick(item, "covered", 0, quote, 0)


def save_call(day, *events, account="Acme", template=PLAN, talk=TALK, **fields):
    started = ev.Started(
        f"call-{day}", f"2027-01-{day:02}T09:00:00-06:00", template, account, **fields
    )
    path = folders.calls() / f"{started.id}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(map(line_of, [started, *talk, *events])))
    return path
