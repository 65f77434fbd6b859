"""Street addresses and post office boxes, with their unit, town and postcode."""

import re
from collections import ChainMap

from copilot.privacy.dates import MONTH_AND_YEAR
from copilot.privacy.kinds import Kind, Span
from copilot.privacy.line import SMALL_WORDS, WORD, Line, either, word_set
from copilot.privacy.number_words import DIGITS, NUMBER_WORD, ONES, UNIT
from copilot.privacy.places import (
    COUNTRIES,
    FOREIGN_ENDINGS,
    FOREIGN_OPENINGS,
    LOOSE_STREET_TYPES,
    STATE_CODES,
    STATES,
    STREET_TYPES,
)
from copilot.privacy.runs import ALWAYS_A_DETAIL, digits_in, find_runs

_SPOKEN = (
    rf"(?i:(?!oh?\b){NUMBER_WORD}"
    rf"(?:(?:[ -]|(?<=hundred) and |, (?=(?:{ONES}|oh)\b(?!-))){NUMBER_WORD}){{0,5}})\b"
)
_HOUSE = rf"(?<![\w$£€:])(?<!\d[-.,])(?P<house>\d{{1,6}}(?:[ ,-]\d{{1,4}})?[A-Za-z]?\b|{_SPOKEN})"
_NOT_A_NAME = rf"(?!(?i:{either(' '.join(SMALL_WORDS))}|{UNIT})(?![\w']))"
_CAPITAL = rf"{_NOT_A_NAME}[A-ZÀ-Þ](?:[^\W\d]|['-]){{1,24}}(?!\w)"
_NTH = r"\d{1,3}(?:st|nd|rd|th)"
_NAME_WORD = rf"(?:(?:St|Mt|[NSEW])\.|{_NOT_A_NAME}[^\W\d][\w'-]{{0,24}}(?!\w)|{_NTH})"
_PROPER_WORD = rf"(?:(?:St|Mt|[NSEW])\b\.?|{_CAPITAL}|{_NTH})"
_TITLED = r"[A-Z][a-z]{1,12}"
_TYPE, _LOOSE = either(STREET_TYPES), either(LOOSE_STREET_TYPES)
_COMPASS = r"(?: (?:[NS][EW]|[NSEW]|(?i:(?:north|south)(?:east|west)?|east|west))\b(?![' ][a-z]))?"
_STREET = (
    rf"(?:(?i:(?:county|state) (?:highway|route|road)) (?:\d{{1,4}}|{_SPOKEN})"
    rf"|(?:(?>{_NAME_WORD}|{_TITLED})(?:, u[hm],)? ){{1,4}}(?i:{_TYPE})"
    rf"|(?:(?>{_PROPER_WORD}|{_TITLED}) ){{1,4}}(?=[A-Z])(?i:{_LOOSE})"
    rf"|(?i:highway|route|road) (?:\d{{1,4}}|{_SPOKEN})"
    rf"|Broadway)\b{_COMPASS}"
)
_LEAD = r"(?:,? u[hm],)?,? "
_NUMBERED = re.compile(rf"{_HOUSE}{_LEAD}(?P<name>{_STREET})")
_ANNOUNCED = re.compile(
    rf"{_HOUSE}{_LEAD}(?P<name>(?:{_NAME_WORD} ){{1,3}}(?i:{_LOOSE})\b"
    rf"|{_PROPER_WORD}(?: {_PROPER_WORD}){{0,3}})(?! {UNIT}\b)"
)
_NAME_FIRST = re.compile(rf"\b(?P<name>{_CAPITAL}(?: {_CAPITAL}){{0,3}}) (?P<house>\d{{1,4}})\b")
_REPEATED = re.compile(rf"{_HOUSE} (?P<name>{_NAME_WORD})")
_FOREIGN = re.compile(
    rf"\b(?:\d{{1,5}},? )?(?:(?i:{either(FOREIGN_OPENINGS)})\.? (?:[a-z']{{1,5}} ){{0,2}}"
    rf"{_CAPITAL}(?: [a-z]{{1,3}} {_CAPITAL}| {_CAPITAL}){{0,3}}"
    rf"|(?:{_CAPITAL} )?[A-ZÀ-Þ][\w-]{{1,24}} ?(?i:{either(FOREIGN_ENDINGS)})\b\.?)"
    r"(?:,? \d{1,5}[A-Za-z]?\b)?"
)
_FOREIGN_HINT = re.compile(rf"\b{either(FOREIGN_OPENINGS)}\.? |{either(FOREIGN_ENDINGS)}\.? \d")
_CODE = (
    rf"(?:\d{{1,5}}(?:-?[A-Za-z])?\b|{_SPOKEN}(?:[ -][A-HJ-Zb-h]\b)?|[A-Za-z]-?\d{{0,4}}\b(?!'))"
)
_NUMBER_LAST = re.compile(rf"\b(?={_CAPITAL}){_STREET},? number {_CODE}")
_BOX = re.compile(
    rf"\b(?i:(?:p\.? ?o\.?|post office|postal|(?:psc|unit) \d{{1,5}},?) box(?: number)?) #?{_CODE}"
)
_UNIT_NAME = r"(?i:(?:apartment|apt|unit|suite|ste|flat|floor|building|lot)\b\.?(?: number)?)"
_UNIT = rf"(?:(?:{_UNIT_NAME} #?|# ?)(?!(?:a|I) ){_CODE}|(?:\w{{1,9}}(?:st|nd|rd|th)) floor)"
_UNIT_BEHIND = re.compile(rf"\b(?:{_UNIT},? (?:at )?|{_UNIT_NAME} )$")
_POSTCODE = (
    r"(?:\d{5}(?:-\d{4})?\b(?![-,]\d)|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b|[A-Z]\d[A-Z] ?\d[A-Z]\d\b"
    rf"|(?i:{NUMBER_WORD}(?:,?[ -]{NUMBER_WORD}){{2,4}}\b(?!,?[ -]{NUMBER_WORD}\b)))(?! {UNIT}\b)"
)
_STATE = rf"(?:(?i:{either(STATES)})|{either(STATE_CODES)})(?![\w'])"
_PLACE = rf"(?:(?:St|Ft|Mt)\. )?{_CAPITAL}(?: {_CAPITAL}){{0,2}}"
_ENDS = r"(?![\w'-])(?=[,.;?!)]| *$| \d| (?:and|but|so|for|since|till|until|right|now|with)\b)"
_AND_ZIP = r"(?i:(?:and )?(?:the )?(?:zip(?: code)?|postcode)(?: is|'s)? )?"
_SEP = r"[,.]{0,2} {1,3}(?:(?i:u[hm]|that's|it's),? )?"
_IN = r"(?:(?:here |over |out )?in )?"
_ANY_PLACE = rf"(?:{_NAME_WORD} ){{0,2}}?{_NAME_WORD}"
_TAIL = re.compile(
    rf"(?P<unit>(?:{_SEP}(?:in )?(?:{_UNIT}|number {_CODE})){{1,2}})?"
    rf"(?:{_SEP}{_IN}{_ANY_PLACE},? (?P<state>{_STATE})"
    rf"|{_SEP}{_IN}{_ANY_PLACE}(?=[,.]? \d{{5}}\b)"
    rf"|,? {{1,3}}{_IN}(?:\d{{4,5}} )?{_PLACE}(?:{_ENDS}|(?= {_POSTCODE})))?"
    rf"(?:{_SEP}{_STATE})?"
    rf"(?:(?:,? {{1,3}}{_PLACE}){{1,3}},? {{1,3}}(?P<abroad>\d{{4,6}})\b(?![-,]\d| {UNIT}\b))?"
    rf"(?P<postcode>{_SEP}{_AND_ZIP}{_POSTCODE}|(?<=[A-Z]{{2}}) \d{{4}}\b)?"
    rf"(?:,? {{1,3}}(?=[A-Z])(?i:{either(COUNTRIES)})\b)?"
)
_WHEREABOUTS = re.compile(
    r"\b(?:(?:we're|i'm|we are|i am|she's|he's|they're) at|(?:offer|contract|closing) on|moved to"
    r"|(?:property|house|place|home|office)(?:'s| is| at)) $"
)
_OPENING = re.compile(r"\W{0,3}(?i:(?:and|okay|yeah|yes|so|uh|um|that's|it's|in|on)[,.]? ){0,4}")
_STREET_ALONE = re.compile(_NOT_A_NAME + _STREET)
_BARE_POSTCODE = re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b")
_TYPES = word_set(f"{STREET_TYPES} {LOOSE_STREET_TYPES} highway route broadway")
_FIGURES_OF_SPEECH = word_set("""
    way test hard long short lane car wall flash thumb usb disk shared google supreme
    tennis food sales membership fast different separate wheel
""")
_LABELS = word_set("address zip code postcode office windows room phase tier")
_DIGIT = re.compile(r"\d")


class Addresses:
    """Remembers each house number and street name, so that "1420 Maple" is known again."""

    def __init__(self) -> None:
        self._known: ChainMap[tuple[str, str], None] = ChainMap()

    def copy(self) -> "Addresses":
        other = Addresses()
        other._known = self._known.new_child()
        return other

    def find(self, line: Line, asked: bool) -> list[Span]:
        has_digit = bool(_DIGIT.search(line.lower))
        if not has_digit and line.words.isdisjoint(DIGITS):
            return []
        wanted = {
            _BOX: "box" in line.words,
            _NUMBERED: not line.words.isdisjoint(_TYPES),
            _FOREIGN: has_digit and bool(_FOREIGN_HINT.search(line.lower)),
            _NUMBER_LAST: "number" in line.words,
            _NAME_FIRST: has_digit,
            _ANNOUNCED: True,
            _REPEATED: bool(self._known),
            _BARE_POSTCODE: has_digit,
        }
        spans: list[Span] = []
        for form in (form for form, worth_trying in wanted.items() if worth_trying):
            found: list[Span] = []
            for street in form.finditer(line.text):
                floor = found[-1].end if found else 0
                tail = _TAIL.match(line.text, street.end())
                if tail and street.start() >= floor and self._accepts(line, street, tail, asked):
                    unit = _UNIT_BEHIND.search(
                        line.text, max(floor, street.start() - 30), street.start()
                    )
                    found.append(Span((unit or street).start(), tail.end(), Kind.ADDRESS))
                    if "house" in form.groupindex:
                        self._known[_key(street)] = None
            line.take(found)
            spans += found
        return spans

    def _accepts(self, line: Line, street: re.Match[str], tail: re.Match[str], asked: bool) -> bool:
        if street.re is not _NUMBERED and _cuts_into_dictation(line, street):
            return False
        if street.re is _FOREIGN:
            return bool(_DIGIT.search(street[0]))
        if "house" not in street.re.groupindex or _key(street) in self._known:
            return True
        if street.re is _REPEATED:
            return False
        name = street["name"].split()
        if street.re is _NUMBERED:
            idiom = len(name) > 1 and name[-2] in _FIGURES_OF_SPEECH
            small = len(digits_in(street["house"])) < 2 and name[0].islower()
            return asked or not (idiom or small)
        acronym = len(name) == 1 and name[0].isupper()
        if acronym or _is_a_time(street["name"]) or len(street["name"]) < 3:
            return False
        if street.re is _NAME_FIRST:
            after = line.text[street.end() : street.end() + 2]
            leads_a_street = after[:1] == " " and after[1:].isupper() and not tail["unit"]
            named_unit = re.search(rf"\b{_UNIT_NAME}$", street["name"])
            if leads_a_street or named_unit or name[-1].lower() in _LABELS:
                return False
        elif _WHEREABOUTS.search(line.before(street.start(), 20)):
            return True
        return asked or any(tail.group("postcode", "state", "unit", "abroad"))


def find_rest(line: Line, town_asked: bool) -> list[Span]:
    """The unit, town or postcode that opens a line, soon after the street was given."""
    start = _opening(line)
    tail = _TAIL.match(f", {line.text[start : start + 160]}")
    if not tail or not tail[0]:
        return []
    postcode = len(digits_in(tail["postcode"] or "")) in (5, 9)
    end = start + tail.end() - 2
    alone = len(WORD.findall(line.after(end))) <= 3
    if town_asked or tail["unit"] or tail["state"] or (postcode and alone):
        line.take(spans := [Span(start, end, Kind.ADDRESS)])
        return spans
    return []


def find_street_alone(line: Line) -> list[Span]:
    """A street that opens a line, whose house number is in another line."""
    start = _opening(line)
    street = _STREET_ALONE.match(line.text, start)
    if not street or not (tail := _TAIL.match(line.text, street.end())):
        return []
    line.take(spans := [Span(start, tail.end(), Kind.ADDRESS)])
    return spans


def _cuts_into_dictation(line: Line, street: re.Match[str]) -> bool:
    """A capital in "three, four, three, Six, four" does not make a street of part of a number."""
    low = max(0, street.start() - 120)
    return any(
        run.start < street.end() - low <= run.end
        and (run.singles >= ALWAYS_A_DETAIL or (run.start <= street.start() - low and run.dictated))
        for run in find_runs(Line(line.text[low : street.end() + 120]))
    )


def _opening(line: Line) -> int:
    opening = _OPENING.match(line.text)
    return opening.end() if opening else 0


def _key(street: re.Match[str]) -> tuple[str, str]:
    return digits_in(street["house"]), street["name"].split()[0].lower()


def _is_a_time(name: str) -> bool:
    zone = re.fullmatch(r"\w+day|Eastern|Central|Pacific|Mountain|[ECMP][SD]?T|[AP]M", name)
    return bool(zone or MONTH_AND_YEAR.fullmatch(name.lower()))
