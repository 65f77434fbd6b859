"""Follows offers, refusals and changes through a call, to the meetings that were agreed."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from copilot.call.events import Turn
from copilot.review import moves as talk
from copilot.review.dates import Day, monday_of
from copilot.review.moves import Move
from copilot.review.spoken import plain
from copilot.review.times import Clock, Half, half_of_day

_MEMORY_TURNS = 6
"""How long a day on the table waits for its time."""
_REPLY_TURNS = 4
_ANOTHER = re.compile(r"\b(?:also|separate(?:ly)?|another|2th (?:call|meeting|session)|as well)\b")
_CONVERTS = re.compile(r"\b(?:that's|which is|that is|that'd be|that would be|for me|for you)\b")
_CALLED_OFF = re.compile(
    r"\b(?:cancel|scrap|call off|hold off on|forget|skip) (?:the|that|our) (?:\w+ )?"
    r"(?:meeting|call|demo|visit|appointment|invite)\b"
)


@dataclass(frozen=True)
class Slot:
    day: date | None = None
    clock: Clock | None = None

    def fits(self, other: "Slot") -> bool:
        """Nothing that both name differs."""
        days = not self.day or not other.day or self.day == other.day
        return days and (not self.clock or not other.clock or self.clock.same_face(other.clock))

    def filled(self, other: "Slot") -> "Slot":
        clock = self.clock or other.clock
        if self.clock and other.clock and self.clock.same_face(other.clock):
            half, zone = self.clock.half or other.clock.half, other.clock.zone or self.clock.zone
            named = self.clock.zone if "/" in self.clock.zone else zone
            clock = replace(self.clock, half=half, zone=named)
        return Slot(self.day or other.day, clock)


@dataclass
class Meeting:
    moves: list[Move]
    table: list[Slot] = field(default_factory=list)
    """What is on offer."""
    offer: Move | None = None
    """The move that awaits the other side's answer."""
    agreed: Slot | None = None
    evidence: Move | None = None
    last: Slot = Slot()
    """What was last spoken of, even if it was refused."""
    week: date | None = None
    half: Half | None = None

    def settle(self, move: Move) -> None:
        """Of several slots, only what they share is agreed."""
        days = {slot.day for slot in self.table}
        slot = self.table[0]
        if self.table[1:]:
            slot = Slot(slot.day if len(days) == 1 else None)
        if not self.agreed or _when(slot) != _when(self.agreed):
            self.evidence = move
        self.agreed, self.offer = slot, None


def _when(slot: Slot) -> object:
    return slot.day, slot.clock and (slot.clock.hour % 12, slot.clock.minute)


def _across(one: Turn, other: Turn) -> bool:
    """With one microphone, any later turn may be the other side's."""
    if "unattributed" in (one.voice, other.voice):
        return one.index != other.index
    return one.speaker != other.speaker


def agreed_meetings(turns: list[Turn], today: date) -> list[Meeting]:
    meetings: list[Meeting] = []
    heard: list[Move] = []
    for turn in turns:
        moves = list(talk.moves(turn, today))
        heard = [move for move in heard if turn.index - move.turn.index <= 2]
        if meetings:
            _answer(meetings[-1], turn, moves)
        for move in moves:
            if move.stance == "refuse":
                _refuse(meetings, move, today)
            elif move.stance != "aside" or _echoes(meetings, move, today):
                _put(meetings, move, today)
                if meetings and meetings[-1].offer is move and _takes_up(move, heard):
                    meetings[-1].settle(move)
        heard += moves
    return [meeting for meeting in meetings if meeting.agreed]


def _takes_up(move: Move, heard: list[Move]) -> bool:
    """It repeats a time that the other side has just named, in whatever words they put it."""
    theirs = (clock for each in heard if _across(each.turn, move.turn) for clock in each.clocks)
    return not move.asks and any(said.same_face(clock) for said in theirs for clock in move.clocks)


def _answer(meeting: Meeting, turn: Turn, moves: list[Move]) -> None:
    """A yes or a no that names no slot of its own."""
    if any(move.stance in ("offer", "take") and move.clocks for move in moves):
        return
    if meeting.agreed and _CALLED_OFF.search(turn.text.lower()) and "?" not in turn.text:
        meeting.agreed, meeting.table, meeting.offer = None, [], None
    offer = meeting.offer
    if not offer or not meeting.table or not _across(offer.turn, turn):
        return
    if turn.index - offer.turn.index > _REPLY_TURNS or any(m.stance == "refuse" for m in moves):
        return
    text = plain(turn.text)
    opening = " ".join(text.split()[:14])
    yes, no, hedge = talk.YES.search(opening), talk.NO.search(opening), talk.HEDGE.search(text)
    if choice := re.search(r"\bthe (?:(1th|former|earlier)|2th|latter|later)\b", opening):
        meeting.table = [meeting.table[0 if choice[1] else -1]]
    if hedge and not re.search(r"\b(?:yes|yeah|yep|works|fine|free)\b", text[hedge.end() :]):
        meeting.offer = offer if hedge[0].startswith("let me") else None
        return
    # "Yeah, but I can't" refuses; "that works, but Dana can't" does not.
    is_hollow = no and re.search(r"^(?!.*\b(?:works|fine|good)\b).* but ", opening[: no.start()])
    refuses = no and (not yes or no.start() < yes.start() or is_hollow)
    yes = yes or (re.match(r"m+ ?hm+|huh\.", text) if offer.asks else None)
    if refuses or talk.RELUCTANT.search(opening):
        meeting.table, meeting.offer = [meeting.agreed] if meeting.agreed else [], None
    elif yes or choice or hedge or (not offer.asks and meeting.moves[1:] and "?" not in text):
        meeting.settle(offer)


def _is_live(meeting: Meeting, move: Move) -> bool:
    return move.turn.index - meeting.moves[-1].turn.index <= _MEMORY_TURNS


def _echoes(meetings: list[Meeting], move: Move, today: date) -> bool:
    """Whatever else the clause says, it repeats the time just offered."""
    if not meetings or not move.clocks or not _is_live(meetings[-1], move):
        return False
    said = _slots(move, meetings[-1], today)[0]
    if not move.days:
        return meetings[-1].offer is not None and any(
            slot.clock and said.fits(slot) for slot in meetings[-1].table
        )
    return any(slot.clock and said.fits(slot) for slot in meetings[-1].table)


def _date(day: Day, meeting: Meeting | None, today: date) -> date | None:
    """A bare weekday is in the week that is being spoken of."""
    if not day.bare or not day.date or not meeting:
        return day.date
    for slot in (*meeting.table, meeting.last):
        if slot.day and slot.day.weekday() == day.date.weekday():
            return slot.day
    week = meeting.week
    if not week and meeting.last.day and day.date == today + timedelta(days=1):
        # Had they meant tomorrow, they would have said so.
        week = monday_of(meeting.last.day)
    within = week + timedelta(days=day.date.weekday()) if week else day.date
    return within if within > today else day.date


def _slots(move: Move, meeting: Meeting | None, today: date) -> list[Slot]:
    context = meeting
    if week := next((day.week for day in move.days if day.week), None):
        context = Meeting([], week=week)
    days = [(day.start, _date(day, context, today)) for day in move.days if day.date]
    clocks = list(move.clocks)
    if len({clock.zone for clock in clocks if clock.zone}) > 1 or " or " not in move.text:
        # One moment in two zones, or a slip put right, unless each time has its own day.
        if clocks[1:] and len(days) < len(clocks):
            clocks = [max(reversed(clocks), key=lambda c: (c.zone == "you", "/" in c.zone, c.sure))]
        if days[1:] and re.search(r"\b(?:move|push|shift|switch|change|mean|sorry)\b", move.text):
            days = days[-1:]
    if not days or not clocks:
        return [Slot(day) for _, day in days] or [Slot(None, c) for c in clocks] or [Slot()]
    if len(days) == len(clocks):
        return [Slot(day, clock) for (_, day), clock in zip(days, clocks, strict=True)]
    return [Slot(day, clock) for _, day in days for clock in clocks]


def _refuse(meetings: list[Meeting], move: Move, today: date) -> None:
    for meeting in reversed(meetings):
        live = meeting is meetings[-1] and _is_live(meeting, move)
        blunt = talk.NO.search(move.text) or move.text.startswith(("instead", "rather"))
        changes = talk.CHANGE.search(plain(move.turn.text))
        for slot in _slots(move, meeting, today):
            if slot == Slot() or not (slot.day or live):
                continue
            if half_of_day(move.text) and not slot.clock and not changes:
                continue
            held = meeting.agreed
            if held and _names(slot, held):
                if not (changes or (blunt and re.search(_UNDOES, move.text))):
                    continue
                meeting.agreed = None
            elif not live or not any(_names(slot, each) for each in meeting.table):
                continue
            meeting.table = [each for each in meeting.table if not _names(slot, each)]
            meeting.offer = meeting.offer if meeting.table else None
            meeting.moves.append(move)
            _bring_up(meetings, meeting)
            return


_UNDOES = r"\b(?:cancel|scrap|forget|(?:can't|cannot|n't|not) (?:do|make|work|going to)|no good)\b"


def _names(said: Slot, slot: Slot) -> bool:
    return said.fits(slot) and bool((said.day and slot.day) or (said.clock and slot.clock))


def _bring_up(meetings: list[Meeting], meeting: Meeting) -> None:
    meetings.sort(key=lambda each: each is meeting)


def _subject(meetings: list[Meeting], move: Move, today: date) -> Meeting | None:
    """The meeting that a move is about, or None for a new one."""
    if not meetings:
        return None
    latest, live = meetings[-1], _is_live(meetings[-1], move)
    if live and not latest.agreed:
        return latest
    for meeting in reversed(meetings):
        said = _slots(move, meeting, today)[0]
        if (meeting.agreed and (said.day or live)) and any(
            _names(said, slot) for slot in meeting.table
        ):
            return meeting
    said, held = _slots(move, latest, today)[0], latest.agreed
    if _ANOTHER.search(plain(move.sentence)):
        return None
    if talk.CHANGE.search(plain(move.turn.text)) and (live or move.stance == "offer"):
        return latest if live else next((m for m in reversed(meetings) if m.agreed), None)
    if not held:
        return None
    is_open = not (held.day and held.clock)
    if is_open and said.fits(held) and (live or (said.day and not held.day)):
        return latest
    if not live:
        return None
    is_new = said.day != held.day and move.days and talk.MEETING.search(plain(move.sentence))
    is_added = said.day and said.day != held.day and move.sentence.lower().startswith("and ")
    return None if is_new or is_added else latest


def _put(meetings: list[Meeting], move: Move, today: date) -> None:
    meeting = _subject(meetings, move, today)
    if not move.days and not any(clock.sure for clock in move.clocks):
        is_whole = meeting and meeting.agreed and meeting.agreed.clock
        if not meeting or (is_whole and not (move.asks or talk.CHANGE.search(move.text))):
            return
    slots = _slots(move, meeting, today)
    held = meeting.agreed if meeting and not meeting.offer else None
    # "Good luck today" moves nothing.
    if held and move.stance == "take" and not move.clocks and not slots[0].fits(held):
        return
    if not meeting:
        meetings.append(meeting := Meeting([]))
    elif slots == [Slot()] and meeting.agreed:
        return
    _bring_up(meetings, meeting)
    meeting.moves.append(move)
    same_day = slots[0].day in (None, meeting.last.day)
    meeting.half = half_of_day(move.text) or (meeting.half if same_day else None)
    for day in move.days:
        if not day.bare:
            meeting.week = day.week or (monday_of(day.date) if day.date else None)
    if _is_conversion(meeting, move, slots[0]):
        return
    matches = [new.filled(old) for new in slots for old in meeting.table if new.fits(old)]
    before, offer = meeting.table, meeting.offer
    meeting.table = matches or [_carried(slot, meeting, move) for slot in slots]
    if not matches and offer and offer.turn == move.turn and move.text.startswith("or "):
        meeting.table = before + meeting.table
    meeting.last = meeting.table[0]
    repeats = {_when(slot) for slot in meeting.table} <= {_when(slot) for slot in before}
    answers = offer and _across(offer.turn, move.turn)
    if matches and (answers or not offer) and (repeats or not move.asks):
        meeting.settle(move)
        if meeting.table[1:]:
            meeting.offer = move
    else:
        meeting.offer = move


def _carried(slot: Slot, meeting: Meeting, move: Move) -> Slot:
    """A counter-offer of a time keeps the day and the zone; one of a day, "the same time"."""
    last, clock = meeting.last, slot.clock
    if clock and last.clock and not clock.zone:
        clock = replace(clock, zone=last.clock.zone)
    if not clock and re.search(r"\bsame time\b", move.sentence.lower()):
        clock = last.clock
    return Slot(slot.day if move.days else last.day, clock)


def _is_conversion(meeting: Meeting, move: Move, said: Slot) -> bool:
    """ "So that's noon my time" moves nothing, but may tell what the time is in the user's zone."""
    if len(meeting.table) != 1 or not (old := meeting.table[0]).clock or not (new := said.clock):
        return False
    if (
        new.same_face(old.clock)
        or new.minute != old.clock.minute
        or said.day not in (None, old.day)
    ):
        return False
    other_zone = new.zone and new.zone != old.clock.zone
    if not (other_zone or (old.clock.zone and _CONVERTS.search(move.text))):
        return False
    if move.stance == "offer" and talk.ASKS.search(move.text):
        return False
    if old.clock.zone in ("", "them") and new.zone not in ("", "them"):
        meeting.table = [Slot(old.day, new)]
    if not meeting.offer or _across(meeting.offer.turn, move.turn):
        meeting.settle(meeting.evidence or move)
    return True
