"""The risks that came out in conversation, each at the turn where it first did."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from copilot.call.events import Turn
from copilot.call.progress import Evidence
from copilot.judges.passages import sentences
from copilot.review.context import Context
from copilot.review.loan.facts_topics import cue, plain
from copilot.review.loan.underwriter_general import UNNAMED
from copilot.review.loan.underwriter_kinds import KINDS, Kind
from copilot.review.loan.underwriter_protected import CIRCUMSTANCES, without_protected

_SURE = 0.6
"""The scanner's chance at which it needs no rule."""
_SAME_RISK_TURNS = 4
_MOST_SCANS = 60
_DENIES = cue("no|not|never|nothing|none|nobody's|without|zero|\\w+n't")
_ELSEWHERE = cue(
    "friend|buddy|neighbou?r|coworker|heard that|read that|what if|before i|what happens"
)
_ROUTINE = cue("sorry|misspoke|i mean|left on (?:it|that)|minimums?|paid off|every other week")
_STRAIN = cue("""new|just|about to|going to|gonna|go(?:es|ing)? up|once|still|start\\w*|will|next
    behind|tight|a lot|too much|high|barely|both|sign\\w*|haven't|not|plan\\w*|thinking|opened
    took|bought|ordered|support|alimony|irs|keep\\w*""")
_MAYBE = cue("if|could|would|might|may")
_REPORTS = cue("i see|i'm seeing|shows?|showing|there's a|there is a|came back")
_WORTH_SCANNING = cue("""credit|score|late|owe\\w*|debts?|loans?|cards?|pay\\w*|paid|cash|money
    account|income|tax\\w*|job|work\\w*|business|quit|start\\w*|contract\\w*|roof|house
    building|propert\\w+|units?|rent\\w*|letter|deposit\\w*|sav\\w+|thousand|months?|years?
    inspect\\w+|mention|say|tell|sign\\w*""")


@dataclass(frozen=True)
class Risk:
    kind: Kind
    evidence: Evidence
    confidence: float


def risks_said(context: Context) -> list[Risk]:
    turns = list(context.turns(range(len(context.state.turns))))
    risks: list[Risk] = []
    for turn in turns:
        for risk in _by_rule(turn):
            if all(risk.kind != old.kind and not _follows(risk, old, 0) for old in risks):
                risks.append(risk)
    for turn in _suspects(turns):
        for risk in _by_scanner(context, turn):
            if all(
                risk.kind != old.kind and not _follows(risk, old, _SAME_RISK_TURNS) for old in risks
            ):
                risks.append(risk)
    return sorted(risks, key=lambda risk: risk.evidence.turn)


def _follows(risk: Risk, other: Risk, turns: int) -> bool:
    is_near = abs(risk.evidence.turn - other.evidence.turn) <= turns
    return is_near and risk.kind.category == other.kind.category


def _is_excused(category: str, text: str) -> bool:
    return category in ("income", "employment", "dti") and bool(CIRCUMSTANCES.search(plain(text)))


def _by_rule(turn: Turn) -> Iterator[Risk]:
    for piece in sentences(turn):
        text = plain(piece.text)
        if turn.speaker == "you" and (
            "?" in text or _MAYBE.search(text) or not _REPORTS.search(text)
        ):
            continue
        for kind in KINDS:
            match = kind.words.search(text) if kind.words else None
            if not match or (turn.speaker == "you" and kind.category != "credit"):
                continue
            before = text[: match.start()]
            clause = re.split(r"[,;] |\bbut\b", before)[-1]
            is_denied = _DENIES.search(" ".join(clause.split()[-7:])) or _ELSEWHERE.search(before)
            if (is_denied and kind.category != "compliance") or _is_excused(kind.category, text):
                continue
            if quote := without_protected(piece.text, *match.span()):
                yield Risk(kind, Evidence(turn.index, quote), 0.8)


def _suspects(turns: list[Turn]) -> list[Turn]:
    """The borrower's turns with the most talk of money, work and the home."""
    counts = {t: len(_WORTH_SCANNING.findall(plain(t.text))) for t in turns if t.speaker == "them"}
    most = sorted((t for t in counts if counts[t]), key=lambda t: -counts[t])[:_MOST_SCANS]
    return sorted(most, key=lambda turn: turn.index)


def _is_routine(category: str, quote: str) -> bool:
    """A denial, or a bare or corrected figure such as every borrower gives."""
    is_bare = len(quote.split()) < 7 or bool(_ROUTINE.search(quote))
    is_bare = is_bare or (category == "dti" and not _STRAIN.search(quote))
    is_money = category in ("income", "dti", "assets")
    return bool(re.match(r"(?:no|never|nothing)\b", quote) or (is_money and is_bare))


def _by_scanner(context: Context, turn: Turn) -> Iterator[Risk]:
    for scan in context.scans(turn):
        category = max(UNNAMED, key=lambda name: scan.chance(f"+risk_{name}"))
        chance = scan.chance(f"+risk_{category}")
        if chance < _SURE or CIRCUMSTANCES.search(plain(scan.passage.text)):
            continue
        found = scan.quote(f"+risk_{category}")
        if _is_routine(category, plain(found.quote)):
            continue
        clause = max(re.finditer(r"[^,]*", found.quote), key=lambda match: len(match[0]))
        if quote := without_protected(found.quote, *clause.span()):
            yield Risk(UNNAMED[category], Evidence(found.turn, quote), round(0.75 * chance, 2))
