"""Marketing: their words worth quoting, why those matter to them, and what could be made."""

import re
from collections.abc import Iterator

from copilot.call.events import Turn
from copilot.call.progress import Evidence
from copilot.call.state import CallState
from copilot.judges.passages import sentences
from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.scribe import people
from copilot.review.scribe.recap import Answer, answers_of
from copilot.review.scribe.wording import section

PERMISSION = "Needs their permission before any use."
_LEAST_CHANCE = 0.5
_LEAST_WORDS = 5
_WARM = re.compile(
    r"\b(?:lov|best|first|only|amaz|brillian|fantas|wonderf|beautif|incredib|great|exactly|easi"
    r"|easy"
    r"|simpl|nice|happ|sav|reliev|relief|dream|wow|magic|never|ever|finally|more|most|better|like"
    r"|thank|recommend|impress|help|clear|perfect|kiss|cry|feel|felt|life|you)",
    re.I,
)
COMPLAINT = re.compile(
    r"\b(?:disappoint\w*|unacceptable|frustrat\w*|terrible|awful|useless|worst|nightmare|fed up"
    r"|too expensive|rip-?off|refund|cancel\w*|broke again|let us down|drives me|not (?:happy"
    r"|impressed)"
    r"|yeah,? right|oh,? (?:great|wonderful|brilliant),? another)\b",
    re.I,
)
_STAKES = re.compile(
    r"difficult|pain|problem|impact|cost|why now|good looks|goal|purpose|result", re.I
)
_RESULT = re.compile(
    r"\b(?:\d+|two|three|four|five|six|ten|twenty|thirty|forty|fifty|half|hundred)\b.*"
    r"\b(?:minutes|hours|days|weeks|percent|dollars|pounds|thousand)\b",
    re.I,
)
_EXPLAINED = re.compile(r"\b(?:explain\w*|understand|understood|taught|makes? sense|in English)\b")


def run(context: Context, span: range) -> list[Draft]:
    drafts = []
    state = context.state
    praise = [found for turn in context.turns(span) for found in _praise(context, turn)]
    for said, chance in praise:
        text = f"“{said.quote}” ({_speaker(state, said)})"
        drafts.append(_draft("testimonial", text, said, chance))
    if praise:
        said, chance = max(praise, key=lambda each: each[1])
        stakes = [a for a in answers_of(state) if a.is_theirs and _STAKES.search(a.item.title)]
        stakes = [answer for answer in stakes if answer.said.turn != said.turn][:3]
        if stakes:
            drafts.append(_draft("story", _story(state, said, stakes), said, chance * 0.8))
        drafts.append(_draft("content_idea", _idea(state, said, stakes), said, chance * 0.7))
    return drafts


def _praise(context: Context, turn: Turn) -> Iterator[tuple[Evidence, float]]:
    """Whole sentences only, so that a "but" is never cut off."""
    if turn.speaker != "them" or turn.voice != "known" or not _WARM.search(turn.text):
        return
    if len(turn.text.split()) < _LEAST_WORDS:
        return
    scan = max(context.scans(turn), key=lambda scan: scan.chance("+praise"))
    said, chance = scan.quote("+praise"), scan.chance("+praise")
    if chance < _LEAST_CHANCE or said.turn != turn.index:
        return
    start = turn.text.find(said.quote)
    held = [s for s in sentences(turn) if s.start < start + len(said.quote) and start < s.end]
    quote = turn.text[held[0].start : held[-1].end]
    objects = scan.chance("!") > 0.5 and re.search(r"\bbut\b", quote)
    if len(quote.split()) >= _LEAST_WORDS and not (
        objects or COMPLAINT.search(quote) or quote.endswith("?")
    ):
        yield Evidence(turn.index, quote), chance


def _speaker(state: CallState, said: Evidence) -> str:
    names = people.names(state, "them")
    name = state.turns[said.turn].name or (names[0] if len(names) == 1 else "")
    return ", ".join(filter(None, [name, state.account or state.brief.account])) or "the customer"


def _story(state: CallState, said: Evidence, stakes: list[Answer]) -> str:
    lines = [f"{answer.item.title}: “{answer.text}”" for answer in stakes]
    why = section(f"Why it matters to {_speaker(state, said)}:", lines)
    return f"{why}\nTheir reaction: “{said.quote}”"


def _idea(state: CallState, said: Evidence, stakes: list[Answer]) -> str:
    who, quote = _speaker(state, said), f"“{said.quote}”"
    if _EXPLAINED.search(said.quote):
        return f"A one-minute explainer of what you told {who} just before they said {quote}"
    if stakes:
        return (
            f"A before-and-after story about {who}: open on “{stakes[0].text}” and end on {quote}"
        )
    if _RESULT.search(said.quote):
        return f"A short case study with {who}, its headline the figure in {quote}"
    return f"A quote card for the website or a social post, from {who}: {quote}"


def _draft(type: str, text: str, said: Evidence, confidence: float) -> Draft:
    fields = {"needs_permission": True}
    text = f"{text}\n{PERMISSION}"
    return Draft("marketing", type, text, said.turn, said.quote, round(confidence, 2), fields)
