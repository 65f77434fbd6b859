"""Time zones as people name them: "Pacific", "London time", "your time"."""

import re
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from copilot.call.state import CallState
from copilot.call.template import Side

_NAMED = {
    "America/New_York": "eastern|east coast|est|edt|et",
    "America/Chicago": "central(?! europe)|cst|cdt|ct",
    "America/Denver": "mountain|mst|mdt|mt",
    "America/Los_Angeles": "pacific|west coast|pst|pdt|pt",
    "Europe/London": "bst|gmt",
    "Europe/Paris": "central european|cet|cest",
    "Australia/Sydney": "aest|aedt",
    "UTC": "utc",
}
_PLACES = {
    "America/New_York": "new york|boston|atlanta|miami|philadelphia|pittsburgh|charlotte|raleigh"
    "|detroit|cleveland|columbus|cincinnati|baltimore|orlando|tampa|toronto|montreal|ottawa|ohio"
    "|new jersey|virginia|massachusetts|pennsylvania|(?:north|south) carolina|indianapolis",
    "America/Chicago": "chicago|dallas|houston|austin|san antonio|minneapolis|milwaukee|nashville"
    "|memphis|new orleans|kansas city|st\\.? louis|omaha|tulsa|des moines|winnipeg|texas|illinois"
    "|minnesota|wisconsin|iowa|missouri|oklahoma",
    "America/Denver": "denver|boulder|salt lake(?: city)?|boise|albuquerque|calgary|edmonton"
    "|colorado|utah|montana|new mexico",
    "America/Phoenix": "phoenix|tucson|arizona",
    "America/Los_Angeles": "los angeles|san francisco|san diego|san jose|sacramento|oakland"
    "|seattle|spokane|portland|las vegas|reno|vancouver|california|oregon|nevada",
    "America/Anchorage": "anchorage|alaska",
    "Pacific/Honolulu": "honolulu|hawaii",
    "America/Halifax": "halifax",
    "America/Mexico_City": "mexico city",
    "America/Sao_Paulo": "s[aã]o paulo",
    "Europe/London": "london|manchester|leeds|bristol|edinburgh|glasgow|uk|england|scotland",
    "Europe/Dublin": "dublin|ireland|irish",
    "Europe/Lisbon": "lisbon",
    "Europe/Paris": "paris|berlin|munich|hamburg|amsterdam|brussels|madrid|barcelona|rome|milan"
    "|zurich|vienna|stockholm|oslo|copenhagen|warsaw|germany|france|spain|netherlands",
    "Africa/Lagos": "lagos|abuja",
    "Africa/Johannesburg": "johannesburg|cape town",
    "Africa/Nairobi": "nairobi",
    "Asia/Dubai": "dubai",
    "Asia/Kolkata": "india|mumbai|delhi|bangalore|bengaluru|chennai|pune|hyderabad",
    "Asia/Singapore": "singapore",
    "Asia/Hong_Kong": "hong kong",
    "Asia/Tokyo": "tokyo|japan",
    "Australia/Sydney": "sydney|melbourne",
    "Australia/Brisbane": "brisbane",
    "Australia/Perth": "perth",
    "Pacific/Auckland": "auckland|wellington|new zealand",
}
_NAME, _PLACE = "|".join(_NAMED.values()), "|".join(_PLACES.values())
SPOKEN = rf"(?:{_NAME}|(?:{_PLACE}|your|my|our) time|(?:your|my|our) end|yours|mine)\b"
"""What may follow a time to give its zone."""
_WHERE = (
    rf"(?:(?:in|out of) (?:the )?(?P<place>{_PLACE})"
    rf"|(?:(?:on|in) (?:the )?)?(?P<name>{_NAME})(?=$|[,.?]| (?:time|here|and|so)))\b"
)
_ADVERBS = r"(?: (?:all|both|based|located|out|over|up|down|here|actually))*"
_OWN_HOME = re.compile(rf"\b(?:i'm|i am|we're|we are|i live|here|office is){_ADVERBS} {_WHERE}")
_YOUR_HOME = re.compile(rf"\b(?:you're|you are|are you){_ADVERBS} {_WHERE}")
_TRAVEL = re.compile(r"\b(?:\w+day|tomorrow|week|month|until|till|visiting|trip|conference)\b")


def named(words: str) -> str | None:
    for zone, pattern in (*_NAMED.items(), *_PLACES.items()):
        if re.match(rf"(?:{pattern})\b", words):
            return zone
    return None


def meant(words: str, speaker: Side) -> str:
    """A zone's name, or the side whose own zone the speaker means."""
    other = "them" if speaker == "you" else "you"
    return named(words) or (other if words.startswith("your") else speaker)


class Zones:
    """Where the two sides are. A time with no zone is in the user's."""

    def __init__(self, state: CallState, began: datetime) -> None:
        self._began = began
        homes = _homes(state)
        self.theirs = homes.get("them")
        self.yours = began.tzinfo.key if isinstance(began.tzinfo, ZoneInfo) else None
        if not self.yours and (said := homes.get("you")):
            agrees = began.astimezone(ZoneInfo(said)).utcoffset() == began.utcoffset()
            self.yours = said if agrees else None

    def is_known(self, zone: str) -> bool:
        return zone != "them" or bool(self.theirs)

    def start(self, day: date, clock: time, zone: str) -> datetime:
        """With the offset in force on that day."""
        wall = datetime.combine(day, clock)
        sides = {"": self.yours, "you": self.yours, "them": self.theirs or self.yours}
        if name := sides.get(zone, zone):
            return wall.replace(tzinfo=ZoneInfo(name))
        # An offset alone has no rules for daylight saving; this computer's do, if it agrees.
        if self._began.astimezone().utcoffset() == self._began.utcoffset():
            return wall.astimezone()
        return wall.replace(tzinfo=self._began.tzinfo)


def name_of(start: datetime) -> str:
    zone = start.tzinfo
    return zone.key if isinstance(zone, ZoneInfo) else f"UTC{start.isoformat()[-6:]}"


def _homes(state: CallState) -> dict[str, str]:
    """A zone named outright beats a place, and the call beats the brief."""
    found: list[tuple[str, re.Match[str]]] = []
    for turn in state.turns:
        for sentence in re.split(r"(?<=[.?!]) ", turn.text.lower().replace("’", "'")):
            for pattern, whose in (_OWN_HOME, "my"), (_YOUR_HOME, "your"):
                if (match := pattern.search(sentence)) and not _TRAVEL.search(sentence):
                    found.append((meant(whose, turn.speaker), match))
    brief = ". ".join([*state.brief.facts, state.brief.notes]).lower()
    if match := re.search(rf"\b{_WHERE}", brief):
        found.append(("them", match))
    homes: dict[str, str] = {}
    for side, match in sorted(found, key=lambda each: not each[1]["name"]):
        if zone := named(match["name"] or match["place"]):
            homes.setdefault(side, zone)
    return homes
