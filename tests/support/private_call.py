"""A saved call with a personal detail in every kind of field."""

from dataclasses import replace

from copilot.archive.journal import write_journal
from copilot.call import events as ev
from copilot.call.brief import Brief, Contact
from copilot.services import folders
from tests.support.calls import started, turns

DETAILS = ["415", "0134", "oh one", "1985", "Larkspur", "dana@", "frontdesk", "7788"]


def card(id, turn, trigger, text):
    return ev.Guidance(
        id, "answer", "high", turn, trigger, text, text, "playbook", "", None, turn, turn * 10 + 9
    )


PRIVATE = [
    started(
        account="Nord",
        brief=Brief(
            facts=("Lives at 42 Larkspur Avenue",),
            notes="Cell 415-555-0134",
            contacts=(Contact("Dana", email="frontdesk"),),
        ),
        memory=ev.Memory(owed=(ev.Recalled("ring 212-555-7788", "2027-01-02", "gone"),)),
    ),
    *turns(
        "Y: What is the best number to reach you?",
        "T: It is four one five, five five five,",
        "T: oh one three four, and I run the depot.",
        "Y: And your date of birth?",
        "T: March 3rd, 1985. We have twenty vans.",
        "T: I live at 42 Larkspur Avenue. The avenue is busy.",
        "T: Write to dana@example.com or ring 415-5\u200b55-0134 about the budget.",
    ),
    ev.Tick("role", "covered", 2, "three four, and I run the depot", 2),
    ev.Tick("scale", "covered", 4, "1985. We have twenty vans", 4),
    ev.LetterFound("champion", 2, "oh one", 2),
    ev.Promise(6, "Write to dana@example.com"),
    ev.Chapter(0, "Larkspur Avenue", 0),
    card(0, 4, "3rd, 1985", "Born in 1985"),
    ev.Tailored(0, "Mention Larkspur Avenue", 50),
    ev.Note(30, "ends in 0134"),
    ev.Ended(70),
    ev.Title("Call with dana@example.com"),
    ev.Rename(1, "+1 415 555 0134"),
]


def save(events, id="test-call", **fields):
    path = folders.calls() / f"{id}.jsonl"
    write_journal(path, [replace(events[0], id=id, **fields), *events[1:]])
    return path
