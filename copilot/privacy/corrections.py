"""What is said to put a birth date or a house number right: "sorry, the thirteenth"."""

import re

from copilot.privacy.dates import DATE_PART
from copilot.privacy.kinds import Kind, Span
from copilot.privacy.line import CORRECTION, Line
from copilot.privacy.number_words import NUMBER_WORD

_HOUSE = rf"(?:number )?(?:\d{{1,5}}[a-z]?|{NUMBER_WORD}(?:[ -]{NUMBER_WORD}){{0,4}})\b"
_VALUES = {Kind.BIRTH_DATE: rf"{DATE_PART}(?:,? (?:of )?{DATE_PART}){{0,4}}", Kind.ADDRESS: _HOUSE}
_SOFTENER = r"(?:(?:oh|u[hm]|it's|that's|it is|it was|on|in)[,.]? ){0,3}"
_ENDS = r"(?=[,.?!;](?!\d)| *$| (?:not|and|i mean|sorry)\b)"
_CORRECTED = {
    kind: re.compile(
        rf"[ ,.?!-]{{0,4}}{_SOFTENER}(?:{CORRECTION}[,.]? {_SOFTENER}){{1,4}}({value}){_ENDS}"
    )
    for kind, value in _VALUES.items()
}
_QUERIED = re.compile(rf"(?:(?:was|is) that |did you say )?({_VALUES[Kind.BIRTH_DATE]})\?$")
CORRECTABLE = frozenset(_VALUES)


def find_corrections(line: Line, just_given: Kind | None) -> list[Span]:
    """Those right after a detail in the line, or opening it when one was `just_given`."""
    anchors = [(span.end, span.kind) for span in line.taken if span.kind in CORRECTABLE]
    if just_given:
        anchors.append((0, just_given))
    spans = []
    for place, kind in anchors:
        while found := _CORRECTED[kind].match(line.lower, place):
            spans.append(Span(*found.span(1), kind))
            place = found.end()
    if just_given is Kind.BIRTH_DATE and (found := _QUERIED.match(line.lower)):
        spans.append(Span(*found.span(1), just_given))
    line.take(spans := sorted(spans))
    return spans
