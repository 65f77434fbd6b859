"""Adds what the CRM knows to a brief."""

from dataclasses import astuple, replace

from copilot.call.brief import Brief, Contact
from copilot.crm.connection import Profile
from copilot.plan.briefs import MOST_CONTACTS
from copilot.plan.fields import MOST_LINES, folded


def filled(brief: Brief, profile: Profile) -> Brief:
    """Only blanks are filled: what the user typed stays, even where the CRM differs."""
    contacts = list(brief.contacts)
    for found in profile.contacts:
        place = next((i for i, each in enumerate(contacts) if _same(each, found)), None)
        if place is not None:
            pairs = zip(astuple(contacts[place]), astuple(found), strict=True)
            contacts[place] = Contact(*(typed or known for typed, known in pairs))
        elif found.name and len(contacts) < MOST_CONTACTS:
            contacts.append(found)
    topics = set(map(_topic, brief.facts))
    facts = [fact for fact in profile.facts if _topic(fact) not in topics]
    return replace(
        brief,
        contacts=tuple(contacts),
        stage=brief.stage or profile.stage,
        facts=(*brief.facts, *facts[: max(MOST_LINES - len(brief.facts), 0)]),
    )


def _same(one: Contact, other: Contact) -> bool:
    pairs = (one.name, other.name), (one.email, other.email)
    return any(a and folded(a) == folded(b) for a, b in pairs)


def _topic(fact: str) -> str:
    return folded(fact.partition(":")[0])
