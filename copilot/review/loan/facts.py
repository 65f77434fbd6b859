"""The loan's facts, as they were said on the call and corrected by the user."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from itertools import pairwise
from typing import Any

from copilot.call.events import Turn
from copilot.call.progress import Evidence
from copilot.judges.passages import sentences
from copilot.review.context import Context
from copilot.review.loan import facts_debts, facts_figures, facts_totals
from copilot.review.loan.facts_heard import hear
from copilot.review.loan.facts_topics import cue, plain

FIGURES = (
    "price",
    "down_payment",
    "loan_amount",
    "monthly_income",
    "monthly_debts",
    "credit_score",
    "rate_percent",
    "term_years",
)
_STATED: dict[str, dict[str | bool, str]] = {
    "purpose": {
        "refinance": "refinanc(?:e|ing)|refi|cash[- ]out|streamline|lower (?:my|our|the) rate",
        "purchase": "buy(?:ing)?(?! (?:\\w+ )?out)|purchas(?:e|ing)|under contract|pre-?approv\\w+",
    },
    "veteran": {
        False: "not a veteran|never served|no military",
        True: """(?:i'm|i am|he's|she's|is) an? (?:\\w+ )?vet(?:eran)?|active duty
            va (?:loan|disability)|(?:in|out of|from) the (?:army|navy|air force|marines
            marine corps|coast guard)""",
    },
    "occupancy": {
        "investment": "investment property|pure investment|as a rental|rent it out",
        "second_home": "second home|vacation (?:home|place|house)|weekend place",
        "primary": "primary|live (?:in it|there|here)|living (?:in it|there)|lived here|our home",
    },
    "first_time_buyer": {
        False: "not (?:my|our) first|owned (?:a \\w+ )?before(?<!never owned before)",
        True: "first[- ]time (?:home ?)?buyers?|(?:my|our) first (?:home|house|place)|never owned",
    },
}
_NEGATION = cue("not|never|no|isn't|won't|don't|if")
_NO_DEBTS = cue("no (?:other |monthly )?debts?|debt[- ]free|don't (?:owe anything|have any debts?)")
_WANTS_CASH = cue("cash[- ]out|(?:take|pull) (?:some |a little )?(?:cash|money|equity) out")
_NOTHING_DOWN = cue("(?:nothing|no money) down(?![^.]*\\?)")
_NONE = re.compile(r"(?:(?:no|nope|none|nothing|zero|not really|at all)\b[,.! ]*)+(?:$|(?<=\. ))")
_CENT = Decimal("0.01")


@dataclass(frozen=True)
class Facts:
    """What was not said is None. Money is in dollars."""

    price: Decimal | None = None
    """In a refinance, the home's value."""
    down_payment: Decimal | None = None
    loan_amount: Decimal | None = None
    monthly_income: Decimal | None = None
    """Gross, of all borrowers together."""
    monthly_debts: Decimal | None = None
    """Without rent or the mortgage being replaced."""
    credit_score: Decimal | None = None
    rate_percent: Decimal | None = None
    term_years: Decimal | None = None
    purpose: str | None = None
    """`purchase` or `refinance`."""
    property_value: Decimal | None = None
    loan_balance: Decimal | None = None
    cash_out: Decimal | None = None
    veteran: bool | None = None
    occupancy: str | None = None
    """`primary`, `second_home` or `investment`."""
    first_time_buyer: bool | None = None
    assets: Decimal | None = None
    annual_tax: Decimal | None = None
    annual_insurance: Decimal | None = None
    monthly_hoa: Decimal | None = None
    evidence: dict[str, Evidence] = field(default_factory=dict)
    """By fact. One that only the user gave has none."""

    def as_json(self) -> dict[str, float | None]:
        """The eight figures that a review reports."""
        values = {name: getattr(self, name) for name in FIGURES}
        return {name: None if value is None else float(value) for name, value in values.items()}


def facts_of(context: Context) -> Facts:
    turns = tuple(context.turns(range(len(context.state.turns))))
    return facts_in(turns, context.corrected_facts)


def facts_in(turns: tuple[Turn, ...], corrected: dict[str, float | str | None]) -> Facts:
    """What follows by arithmetic is worked out after the user's corrections."""
    said, quotes = _said(turns)
    fixes = {
        name: _typed(name, value)
        for name, value in corrected.items()
        if name in Facts.__dataclass_fields__ and name != "evidence"
    }
    values: dict[str, Any] = said | fixes
    evidence = dict(quotes)

    def derive(name: str, value: Decimal | None, source: str) -> None:
        if name not in fixes and value is not None and value >= 0:
            values[name] = value
            if source in evidence:
                evidence.setdefault(name, evidence[source])

    def is_open(name: str, *inputs: str) -> bool:
        return values.get(name) is None or any(each in fixes for each in inputs)

    if values.get("purpose") == "refinance":
        derive("price", values.get("property_value"), "property_value")
        derive("property_value", values.get("price"), "price")
        if "price" in fixes and "property_value" not in fixes:
            values["property_value"] = fixes["price"]
        values["down_payment"] = fixes.get("down_payment")
        is_sized = values.get("cash_out") is not None or "cash_out" not in evidence
        if (
            is_sized
            and values.get("loan_balance")
            and is_open("loan_amount", "loan_balance", "cash_out")
        ):
            loan = values["loan_balance"] + (values.get("cash_out") or 0)
            derive("loan_amount", loan, "loan_balance")
    elif price := values.get("price"):
        down, loan = values.get("down_payment"), values.get("loan_amount")
        if loan and is_open("down_payment", "loan_amount"):
            derive("down_payment", price - loan, "loan_amount")
        elif down is not None:
            derive("loan_amount", price - down, "down_payment")
    known = {name: quote for name, quote in evidence.items() if values.get(name) is not None}
    return Facts(**values, evidence=known)


def _typed(name: str, value: float | str | None) -> Decimal | str | bool | None:
    if value is None or name in ("purpose", "occupancy"):
        return str(value) if value else None
    if name in _STATED:
        return str(value).lower() in ("true", "yes", "1", "1.0")
    try:
        number = Decimal(str(value).replace(",", "").strip("$% "))
    except InvalidOperation:
        return None
    return number if number.is_finite() and number >= 0 else None


@lru_cache(16)
def _said(turns: tuple[Turn, ...]) -> tuple[dict[str, Any], dict[str, Evidence]]:
    values, evidence = _statements(turns)
    call = hear(list(turns))
    said = facts_figures.figures(call)
    chosen = {name: facts_figures.standing(each) for name, each in said.items()}
    if "purpose" not in values and chosen["loan_balance"] and not chosen["price"]:
        values["purpose"] = "refinance"
    elif "purpose" not in values and chosen["price"]:
        values["purpose"] = "purchase"
    if values.get("purpose") != "refinance":
        chosen["loan_balance"] = chosen["cash_out"] = chosen["property_value"] = None
    else:
        chosen["price"] = None
    price = chosen["price"].value if chosen["price"] else None
    chosen["down_payment"] = facts_figures.down_payment(said["down_payment"], price)
    chosen["loan_amount"] = facts_figures.loan_amount(said["loan_amount"])
    chosen["credit_score"] = facts_figures.credit_score(said["credit_score"])
    chosen["term_years"] = facts_figures.term(call)
    chosen["rate_percent"] = facts_figures.rate(call, chosen["term_years"])
    for name, figure in chosen.items():
        if figure:
            values[name], evidence[name] = figure.value, figure.heard.evidence
    for name, parts in (
        ("monthly_income", facts_totals.incomes(call)),
        ("monthly_debts", facts_debts.debts(call, turns)),
    ):
        if parts:
            values[name] = sum((part.monthly for part in parts), Decimal(0)).quantize(_CENT)
            evidence[name] = parts[0].heard.evidence
    for name in _implausible(values):
        del values[name]
    return values, evidence


def _implausible(values: dict[str, Any]) -> Iterator[str]:
    """The figures that cannot be right beside the others."""
    home = values.get("price") or values.get("property_value")
    income = values.get("monthly_income")
    if income and not (home or 0) / 250 <= income <= (home or 600_000) / 6:
        income = None
        yield "monthly_income"
    if income and values.get("monthly_debts", 0) > income * 6 / 10:
        yield "monthly_debts"
    if values.get("price") and values.get("down_payment", 0) > values["price"] * 4 / 5:
        yield "price"
    if home and not home / 8 <= values.get("loan_amount", home) <= home * 21 / 20:
        yield "loan_amount"


def _statements(turns: tuple[Turn, ...]) -> tuple[dict[str, Any], dict[str, Evidence]]:
    """The facts that are not figures, from the first sentence of the borrower's to give each."""
    values: dict[str, Any] = {}
    evidence: dict[str, Evidence] = {}
    cues: list[tuple[str, object, re.Pattern[str]]] = [
        *((name, value, cue(words)) for name in _STATED for value, words in _STATED[name].items()),
        ("monthly_debts", Decimal(0), _NO_DEBTS),
        ("down_payment", Decimal(0), _NOTHING_DOWN),
        ("cash_out", None, _WANTS_CASH),
    ]
    for question, answer in pairwise(turns):
        if re.search(r"\bdebts?\b.*\?", plain(question.text)) and _NONE.match(plain(answer.text)):
            values["monthly_debts"] = Decimal(0)
            evidence["monthly_debts"] = Evidence(answer.index, answer.text)
    for turn in turns:
        for piece in sentences(turn) if turn.speaker == "them" else ():
            text = plain(piece.text)
            for name, value, words in cues:
                match = None if name in values else words.search(text)
                if match and not _NEGATION.search(text[: match.start()].rpartition(",")[2]):
                    values[name], evidence[name] = value, Evidence(turn.index, piece.text)
    return values, evidence
