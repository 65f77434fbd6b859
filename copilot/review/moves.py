"""What each clause does in fixing a meeting: offer a slot, take one, or turn one down."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from copilot.call.events import Turn
from copilot.review import zones
from copilot.review.dates import WEEKDAYS, Day, find_days
from copilot.review.spoken import plain
from copilot.review.times import Clock, find_times


def _any(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


MEETING = _any(
    r"meet(?:ing)?|talk|speak|chat|(?:call|ring|phone|see|show|join|visit|walk) (?:you|me|us)"
    r"|(?:a|another|next|our|the|quick|minute) (?:\w+ )?(?:call|session|visit|review)|demo|regroup"
    r"|reconnect|reconvene|catch up|check in|touch base|circle back|follow up|sync|walk ?through"
    r"|go (?:over|through)|sit down|get (?:back )?together|come|(?:stop|swing|drop) by|kick ?off"
    r"|on the (?:phone|calendar|books)|appointment|invite|book|schedule|workshop|pick this up"
    r"|set (?:something |that |it )?up|(?:find|grab|get) (?:a |some )?time|half an hour|\d+ minutes"
)
ASKS = _any(
    r"how(?:'s| is| about)|what about|what if|let's|let us|shall|why don't|say|make (?:it|that)"
    r"|(?:can|could|should|may) (?:we|i|you)|(?:i|we)(?: can| could|'d like to|'d love to)"
    r"|(?:call|ring|phone|see|meet|put|pencil) (?:you|me|us|it)|(?:talk|speak)(?: to you| on| then)"
    r"|(?:we're|we are) (?:meeting|talking|speaking|set|booked)|any chance|can come|could come"
    r"|^(?:talk|speak|come)|(?:we'll|i'll|we will|i will) (?:talk|speak|meet|come|be|take|do)"
    r"|(?:i'm|we're|is|'s|am|are) (?:free|open|available|on for)|invite|keep|stick with|instead"
)
YES = _any(
    r"yes|yeah|yep|yup|sure|ok|okay|alright|all right|fine|good|great|perfect|works|work for"
    r"|suits?|done|deal|lovely|brilliant|excellent|wonderful|absolutely|definitely|certainly|grand"
    r"|of course|it is|see you|be there|booked|you're on|can do|will do|'ll do|let's|go on|better"
    r"|agreed|confirmed|happy to|got it|(?:should|would|could|will|'d|'ll) work|please do|invite"
    r"|in (?:my|the) (?:calendar|diary|book)|(?:you|me|it) down|easier|best|why not|i'd like that"
)
NO = _any(
    r"no(?! (?:problem|worries|rush|charge|trouble))|nope|(?<!why )not(?! a problem)|cannot"
    r"|can't(?! wait)|(?<!why )(?:do|does|wo|is|could|would)n't(?! see why)"
    r"|bad|busy|tough|tight|tricky|awful"
    r"|terrible|packed|slammed|swamped|impossible|too (?:early|late|soon)|conflict|clash(?:es)?"
    r"|(?:'s|is|'m|'re|am|are) (?:out|off|away|full|gone|travell?ing|(?:fully|double) booked)"
    r"|i'm booked|cancel|scrap|scratch|forget|hold off"
)
RELUCTANT = _any(
    r"(?:i'd|we'd|would) (?:rather|prefer)|(?:don't|do not) (?:want|book|put|think)|not ready"
    r"|not yet|just (?:send|email)|hold off|too (?:early|soon) (?:to|for)"
)
HEDGE = _any(
    r"(?:let me|have to|need to|i'll|i'd) (?:check|ask|think|confirm)|get back to you|let you know"
    r"|we'll see|might|possibly|not sure|no promises|may be|by ear|reach out"
)
CHANGE = _any(
    r"actually|instead|wait|hang on|hold on|sorry|move|push|reschedule|shift|switch|change|rather"
    r"|make (?:it|that)|2th thought|i mean|bump|scratch"
)
_OCCUPIED = _any(r"(?:i|we|he|she)(?:'ve got| have| has|'s got)|(?:i'm|we're|he's|she's) (?:at|in)")
_TASK = _any(
    r"send(?:ing)?|e ?mail|mail|text|upload|forward|post|submit|sign|finish|ship|pay|due|deadline"
    r"|(?:you'll|i'll|we'll) (?:have|get)|get (?:you|it|that|them|those)|expires?|go(?:es)? live"
    r"|clos(?:e|es|ing)|renew(?:s|al)|deliver(?:y|ed)?|i'll (?:call|ring|ask) (?!you)\w+"
    r"|(?:talk|speak|meet|check)(?:ing)? (?:to|with) (?!you|me|us)\w+"
)
_PAST = _any(
    r"was(?! thinking| hoping)|were(?! thinking)|(?<!i )had|did|ago|yesterday|last|went|came|met"
    r"|spoke|happened|called|talked|usually|normally|always|every|meets|used to"
)
_FILLER = _any(
    r"at|on|the|in|then|so|and|or|for|of|it's|that's|is|s|with|a|to|us|me|right|well|oh|maybe"
    r"|morning|afternoon|evening|sharp|time|same|again|just|about|around|early|late|thanks"
)
_SENTENCE = re.compile(r"\S.*?(?:[?!]+|(?<![ap]\.m)(?<!\bdr)(?<!\bmr)\.+|$)(?=\s|$)", re.I | re.S)
_CLAUSE = re.compile(
    r";|,? (?:but|because|since|unless|otherwise) |,? (?=(?:instead of|rather than) )"
    r"|(?:,? (?:and|so)(?: then)?|,) (?=(?:i|we|you|he|she|let's|can|could|shall|how|what|not|no"
    r"|come|call|talk|make|see|have|bring|tell|before|after|once|if|which|that's when|put|send)\b)"
    r"|(?<=no good), |(?<=work), |(?<=bad), |(?<=out), |(?<=\bno), "
    r"| (?=(?:how about|what about|can we|could we|could you|i'll|let's)\b)"
)
_MAY_BE_WHEN = re.compile(r"\d|day|morrow|night|noon|morning|evening|week|month|year|time|\bin ")

Stance = Literal["offer", "take", "refuse", "aside"]


@dataclass(frozen=True)
class Move:
    turn: Turn
    sentence: str
    """In the turn's own words."""
    text: str
    """The clause, in plain spelling."""
    stance: Stance
    days: tuple[Day, ...]
    clocks: tuple[Clock, ...]
    """Their zones are as `zones.meant` gives them."""

    @property
    def asks(self) -> bool:
        return self.sentence.endswith("?")


def moves(turn: Turn, today: date) -> Iterator[Move]:
    """One for each clause that names a day or a time."""
    for sentence in _SENTENCE.findall(turn.text):
        if not _MAY_BE_WHEN.search(whole := plain(sentence)):
            continue
        for text in _CLAUSE.split(whole):
            days = find_days(text, today)
            clocks = find_times(text, days)
            if days or clocks:
                stance = _stance(text, days, clocks, whole)
                zoned = (
                    replace(c, zone=zones.meant(c.zone, turn.speaker)) if c.zone else c
                    for c in clocks
                )
                yield Move(turn, sentence, text, stance, _distinct(days), tuple(zoned))


def _distinct(days: list[Day]) -> tuple[Day, ...]:
    """In "next week, say Tuesday at two, the nineteenth", the weekday only describes the date."""
    exact = {WEEKDAYS[day.date.weekday()] for day in days if day.date and not day.bare}
    return tuple(d for d in days if not (d.bare and d.date and WEEKDAYS[d.date.weekday()] in exact))


def _stance(text: str, days: list[Day], clocks: list[Clock], sentence: str) -> Stance:
    rest = text
    for start, end in [(d.start, d.end) for d in days] + [(c.start, c.end) for c in clocks]:
        rest = rest[:start] + " " * (end - start) + rest[end:]
    left = re.findall(r"\w+", _FILLER.sub("", rest))
    asks, meets = ASKS.search(text), MEETING.search(text)
    if text.startswith(("instead of", "rather than")) or (
        NO.search(rest) and not re.search(r"\b(?:if|or) (?:\S+ ){0,2}not\b", text)
    ):
        return "refuse"
    is_deadline = days and re.search(r"\b(?:by|before|until) (?:\w+ ){0,3}$", text[: days[0].start])
    is_invite = "invite" in text and clocks
    if _PAST.search(rest) or (is_deadline and not (meets and clocks)):
        return "aside"
    if _TASK.search(rest) and not is_invite and not (meets and clocks and asks):
        return "aside"
    if HEDGE.search(text) and not sentence.endswith("?"):
        return "aside"
    if _OCCUPIED.search(text):
        is_free = re.search(r"\b(?:free|open(?:ings?)?|slot|down|time|or)\b", text)
        return "offer" if is_free or sentence.endswith("?") or not left[2:] else "refuse"
    if asks or (sentence.endswith("?") and (meets or len(left) <= 4 or (days and clocks))):
        return "offer"
    if not left[1:] or (YES.search(rest) and len(left) <= 6):
        return "take"
    return "offer" if meets and re.search(r"\b(?:you|we'll|us)\b", text) else "aside"
