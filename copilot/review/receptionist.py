"""The receptionist: meetings that were agreed, and those that still need a day or a time."""

import re
from dataclasses import dataclass
from datetime import date, datetime

from copilot.call.events import Turn
from copilot.review import moves as talk
from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.negotiation import Meeting, Slot, agreed_meetings
from copilot.review.spoken import plain
from copilot.review.times import Half, length_minutes
from copilot.review.zones import Zones, name_of

KINDS = {
    "demo": r"demo(?:nstration)?|walk ?through|show (?:you|it|them|her|him)",
    "site_visit": r"site visit|on ?site|come (?:out|over|round|down)",
    "meeting": r"in person|(?:my|our|your|the) office|come (?:in|by)|sit down|meet|meeting",
    "follow_up_call": r"call|ring|phone|talk|speak|catch up|check in|follow up|regroup|reconnect",
}
_TITLES = {"demo": "Demo", "site_visit": "Site visit", "follow_up_call": "Follow-up call"}
_LIKELY = 0.5
_POSSIBLE = 0.05
"""Of the scanner's chance that a turn fixes a meeting."""


@dataclass(frozen=True)
class Booking:
    slot: Slot
    half: Half | None
    turn: int
    quote: str
    kind: str
    minutes: int | None
    guests: tuple[str, ...] = ()


def run(context: Context, span: range) -> list[Draft]:
    """The whole call is followed, because its last minute may move a meeting fixed in its first."""
    meetings = agreed_meetings(context.state.turns, context.began.date())
    bookings = [booking for each in meetings if (booking := _booking(context, each))]
    drafts = as_drafts(context, sorted(bookings, key=lambda each: each.turn))
    return [draft for draft in drafts if draft.turn in span]


def _booking(context: Context, meeting: Meeting) -> Booking | None:
    slot, evidence = meeting.agreed, meeting.evidence
    if not slot or not evidence:
        return None
    first = meeting.moves[0].turn.index
    around = context.state.turns[max(first - 2, 0) : first]
    turns = list(dict.fromkeys(move.turn for move in meeting.moves))
    sentences = [plain(move.sentence) for move in meeting.moves]
    lead_up = [plain(turn.text) for turn in (*turns, *reversed(around))]
    if slot.day and slot.clock:
        is_proposed = any(move.stance == "offer" for move in meeting.moves)
        is_clear = any(m.days and m.clocks and m.clocks[0].sure for m in meeting.moves)
        is_named = is_proposed and is_clear and any(map(talk.MEETING.search, lead_up))
        if _chance(context, turns) < (_POSSIBLE if is_proposed else _LIKELY) and not is_named:
            return None
    elif not any(talk.MEETING.search(m.text) and talk.ASKS.search(m.text) for m in meeting.moves):
        if not slot.day or _chance(context, turns) < _LIKELY:
            return None
    elif slot.day in (None, context.began.date()) and not _is_later(meeting):
        return None
    texts = [*sentences, *lead_up]
    kinds = (
        kind for text in texts for kind, cue in KINDS.items() if re.search(rf"\b(?:{cue})\b", text)
    )
    offers = (text for text in texts if talk.ASKS.search(text) or text in sentences)
    minutes = next(filter(None, map(length_minutes, offers)), None)
    guests = _guests([*around, *turns])
    kind = next(kinds, "meeting")
    return Booking(
        slot, meeting.half, evidence.turn.index, evidence.sentence, kind, minutes, guests
    )


def _is_later(meeting: Meeting) -> bool:
    """ "Let's talk about pricing today" is this call's agenda."""
    return any(
        move.days and not re.search(r"\b(?:today|this morning|talk about)\b", move.text)
        for move in meeting.moves
    )


def _chance(context: Context, turns: list[Turn]) -> float:
    return max((s.chance("+meet") for turn in turns[-3:] for s in context.scans(turn)), default=0)


def _guests(turns: list[Turn]) -> tuple[str, ...]:
    """People who are to be brought along, by name."""
    name = r"([A-Z][a-z]+(?: [A-Z][a-z]+)?)\b(?!')"
    cue = rf"\b(?:[Bb]ring|[Ii]nvite|[Ii]nclude|[Ll]oop in) {name}|{name} (?:can|will|could) join"
    found = (a or b for turn in turns for a, b in re.findall(cue, turn.text))
    return tuple(each for each in found if each not in ("He", "She", "They", "We", "You", "Who"))


def as_drafts(context: Context, bookings: list[Booking]) -> list[Draft]:
    """One for each meeting. A loose plan that was pinned down later is left out."""
    if not bookings:
        return []
    zones = Zones(context.state, context.began)
    drafts: dict[object, Draft] = {}
    for booking in bookings:
        slot = booking.slot
        if (slot.day and slot.clock) or not any(_pins(other, booking) for other in bookings):
            draft = _draft(context, booking, zones)
            start = draft.fields["start"]
            drafts.setdefault(datetime.fromisoformat(start) if start else slot.day, draft)
    return list(drafts.values())


def _pins(exact: Booking, loose: Booking) -> bool:
    if not exact.slot.day or not exact.slot.clock:
        return False
    is_same_plan = not loose.slot.day and exact.turn >= loose.turn and exact.kind == loose.kind
    return exact.slot.day == loose.slot.day or is_same_plan


def _draft(context: Context, booking: Booking, zones: Zones) -> Draft:
    day, clock, state = booking.slot.day, booking.slot.clock, context.state
    title = _TITLES.get(booking.kind, "Meeting")
    title += f" with {state.account}" if state.account else ""
    people = list(dict.fromkeys(t.name or t.who for t in state.turns if t.name or t.who != "Room"))
    people += [g for g in booking.guests if not any(g in person for person in people)]
    fields = {
        "title": title,
        "start": None,
        "minutes": booking.minutes,
        "time_zone": None,
        "participants": list(dict.fromkeys(people)),
        "kind": booking.kind,
    }
    if not day or not clock:
        text = f"{title} on {_spelt(day)}: agree a time." if day else f"{title}: agree a day."
        fields["day"] = day.isoformat() if day else None
        return Draft("receptionist", "needs_date", text, booking.turn, booking.quote, 0.7, fields)
    # Borrowers meet after work, and businesses before they open.
    at = clock.at(booking.half, evenings=state.template.id == "mortgage" and day.weekday() < 5)
    start = zones.start(day, at, clock.zone)
    fields |= {"start": start.isoformat(), "time_zone": name_of(start)}
    when = f"{at.hour % 12 or 12}:{at.minute:02} {'pm' if at.hour >= 12 else 'am'}"
    text, confidence = f"{title} on {_spelt(day)} at {when} ({name_of(start)}).", 0.9
    if not zones.is_known(clock.zone):
        text, confidence = f"{text} That is their time, and their zone was not said: check it.", 0.6
    elif at.hour % 12 == 7 and not (clock.half or booking.half):
        text, confidence = f"{text} Morning or evening was not said: check it.", 0.6
    return Draft(
        "receptionist", "appointment", text, booking.turn, booking.quote, confidence, fields
    )


def _spelt(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"
