"""E-mail addresses, written, spoken or spelled."""

import re

from copilot.privacy.email_names import EVERYDAY, JOINERS, name_start
from copilot.privacy.fluent import Fluent
from copilot.privacy.kinds import Kind, Span, merged
from copilot.privacy.line import BLANK, CORRECTION, SMALL_WORDS, WORD, Line, either
from copilot.privacy.number_words import DIGITS
from copilot.privacy.reading import is_listening

_ENDING = either("""
    com net org edu gov mil io co ai us uk ca au de fr nl es in ie nz eu me tv biz info app dev
    example test tech health cloud xyz calm c[_-]o[_-]m agency studio consulting solutions
    realty law ch se dk fi pl pt br mx jp cn sg za il
""")
_PROVIDER = either("g_?mail yahoo hotmail outlook icloud aol proton_?mail comcast")
_DOT = r"(?:,? dot,? |\. dot |\.)"
_LABEL = r"(?!(?:at|dot|is|on|or|to|our)\b)[a-z0-9]{1,40}"
_DOMAIN = (
    rf"{_LABEL}(?:(?:[ -]|{_DOT}){_LABEL}){{0,3}}?(?:[ -][a-z]\b){{0,20}}"
    rf"(?:{_DOT}{_ENDING}\b|\. (?:com|org|net|edu)\b(?! \w)| dotcom\b)(?:{_DOT}{_ENDING}\b){{0,2}}"
)
_WRITTEN = re.compile(r"(?<![\w.%+-])[\w.%+'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,6}")
_AT_DOMAIN = re.compile(
    rf"(?:\bat(?: sign| symbol)?[,.]? (?:u[hm],? )?|@ ?|[(\[]at[)\]] ?)"
    rf"(?:{_PROVIDER}(?= (?!(?:dot|dotcom|period|mail|dash|hyphen)\b)[a-z]{{2}})"
    rf"|{_DOMAIN}|{_PROVIDER}\b|(?:{_LABEL}(?: {_LABEL})? dot [a-z]{{2,12}}\b))"
)
_BARE_DOMAIN = re.compile(
    rf"\W{{0,3}}(?:(?:okay|yeah|yes|it's|that's),? )?({_DOMAIN}|dot {_ENDING})\W{{0,3}}$"
)
_DOTTED_NAME = re.compile(
    rf"(?:(?:sure|okay|yeah|yes|so|it's|that's),? ){{0,3}}"
    rf"\w+ (?:dot|underscore) (?!{_ENDING}\b)\w+\W*"
)
_OPEN_AT = re.compile(r" at(?: (?P<host>[a-z]+))?$")
JOINER = either(" ".join(sorted(JOINERS)))
_ENDS_IN_JOINER = re.compile(r"\b(?:dot|underscore|dash|hyphen) $")
_AFTERTHOUGHT = re.compile(
    rf"\b(?:same(?: thing| name| one| again)?|but|or|just|{CORRECTION})[,.]? (?:it's |with )?"
    rf"(?!(?<=but ){_DOMAIN} (?:was|keeps|has|went)\b)"
    rf"((?:at )?(?:{_DOMAIN}|{_PROVIDER}\b(?! \w))|at {_PROVIDER}\b|(?:dot {_ENDING}\b ?){{1,2}}\b)"
    r"|(?:^|\b(?:that's|spelled|spelt|is that|was that|so),? )([a-z](?:(?:,? |-)[a-z]\b(?!')){2,})"
    rf"|\b(?!{either(' '.join(sorted(EVERYDAY)))} )"
    r"(\w+ with (?:an?|one|two|double|no) [a-z](?:'?s)?)(?=[,.?!]|$)"
)
_FALSE_START = re.compile(
    rf"\b(\w+(?: (?:dot|underscore|dash|hyphen) \w+){{1,3}}(?: at(?: \w+)?)?)"
    rf"(?:[,.-]* {CORRECTION}){{1,3}}[,.]? (?:it's )?{BLANK}"
)


def find_emails(line: Line, asked: bool, recent: bool) -> list[Span]:
    """Part of an address is enough if an earlier line `asked` for one, or one is `recent`."""
    written = _WRITTEN.finditer(line.lower) if "@" in line.lower else ()
    line.take(spans := merged(_with_spoken_start(line, *found.span()) for found in written))
    spoken = find_spoken(line, asked)
    if asked and not spans and not spoken and (found_part := _BARE_DOMAIN.match(line.lower)):
        spoken.append(Span(*found_part.span(1), Kind.EMAIL))
    line.take(spoken)
    spans += spoken
    if spans or recent:
        since = 0 if recent else min(spans).end
        added = [*_AFTERTHOUGHT.finditer(line.lower, since), *_FALSE_START.finditer(line.lower)]
        line.take(rest := merged(Span(*it.span(it.lastindex or 0), Kind.EMAIL) for it in added))
        spans += rest
    return spans


def find_spoken(line: Line, asked: bool) -> list[Span]:
    """Addresses with an "at", read both as they stand and without their asides."""
    if "at" not in line.words and "@" not in line.lower:
        return []
    fluent = Fluent(line.lower)
    return merged([*_around_at(line, asked), *map(fluent.source, _around_at(fluent.line, asked))])


def name_alone(line: Line) -> Span | None:
    """The words of a line that could be no more than part of the name, as "it's bryn walsh" is."""
    end = len(line.lower.rstrip(" .,-"))
    start = name_start(line, 0, end)
    if line.lower[start:end] in EVERYDAY:
        return None
    return (
        Span(start, end, Kind.EMAIL) if start < end and is_listening(line.lower[:start]) else None
    )


def _around_at(line: Line, asked: bool) -> list[Span]:
    spans: list[Span] = []
    for found in _AT_DOMAIN.finditer(line.lower):
        start = name_start(line, spans[-1].end if spans else 0, found.start())
        if start < found.start() or (asked and start < 12):
            spans.append(Span(start, found.end(), Kind.EMAIL))
    return spans


def _with_spoken_start(line: Line, start: int, end: int) -> Span:
    joined = _ENDS_IN_JOINER.search(line.before(start, 12))
    return Span(name_start(line, 0, start) if joined else start, end, Kind.EMAIL)


def is_dotted_name(line: Line) -> bool:
    """Whether the line is no more than "it's dana dot k"."""
    return bool(_DOTTED_NAME.fullmatch(line.lower))


def find_first_half(line: Line) -> list[Span]:
    """A line's closing "dana dot k" or "dana at", whose domain is still to come."""
    end = len(line.lower.rstrip(" .,-?"))
    found = _OPEN_AT.search(line.before(end))
    at = len(found[0]) if found and found["host"] not in DIGITS.keys() | SMALL_WORDS else 0
    start = name_start(line, 0, end - at)
    words = WORD.findall(line.lower[start:end])
    spelled = sum(len(word) == 1 for word in words) >= 3
    if start < end - at and len(words) > 1 and (at or spelled or not JOINERS.isdisjoint(words)):
        line.take(spans := [Span(start, end, Kind.EMAIL)])
        return spans
    return []
