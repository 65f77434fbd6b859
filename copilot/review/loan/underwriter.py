"""The underwriter: the five Cs, risk flags and what to review."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from copilot.call.progress import Evidence
from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.loan.amounts import amounts_in
from copilot.review.loan.deal import Deal, deal_of
from copilot.review.loan.pricing import Priced, discussed
from copilot.review.loan.underwriter_general import HIGH_DTI, HIGH_LTV, LOW_SCORE
from copilot.review.loan.underwriter_kinds import Kind
from copilot.review.loan.underwriter_protected import names_protected, without_protected
from copilot.review.loan.underwriter_risks import Risk, risks_said
from copilot.review.loan.wording import dollars, percent

__all__ = ["names_protected", "run"]

_USUAL_LEAST_SCORE, _FHA_LEAST_SCORE = 620, 580
_USUAL_MOST_DTI, _AUTOMATED_MOST_DTI = 45, 50
_MOST_LTV, _MOST_CASH_OUT_LTV = 97, 80
_FIVE_CS = {
    "character": ("credit", "compliance"),
    "capacity": ("income", "employment", "dti"),
    "capital": ("assets",),
    "collateral": ("property",),
    "conditions": (),
}
_NEEDED = {
    "monthly_income": "gross monthly income",
    "monthly_debts": "monthly debt payments",
    "credit_score": "credit score",
    "loan_amount": "loan amount",
    "price": "home's price or value",
}


def run(context: Context, span: range) -> list[Draft]:
    turns = context.state.turns
    deal = deal_of(context, range(len(turns)))
    if not deal:
        return []
    dti = Priced(deal, discussed(deal), deal.loan).dti if deal.loan else None
    risks = risks_said(context)
    heard = {risk.kind.category for risk in risks}
    risks += [risk for risk in _in_figures(deal, dti) if risk.kind.category not in heard]
    drafts = [draft for risk in risks if risk.evidence.turn in span for draft in _report(risk)]
    if len(turns) - 1 in span:
        drafts += _whole_call(deal, dti, risks)
    return drafts


def _draft(kind: str, text: str, said: Evidence, confidence: float, /, **fields: object) -> Draft:
    return Draft("underwriter", kind, text, said.turn, said.quote, confidence, fields)


def _report(risk: Risk) -> list[Draft]:
    kind, found = risk.kind, (risk.evidence, risk.confidence)
    fields = {"category": kind.category, "severity": kind.severity, "mitigation": kind.mitigation}
    return [
        _draft("risk_flag", kind.description, *found, **fields),
        _draft("review_item", kind.review, *found, category=kind.category),
    ]


def _quotable(deal: Deal, *names: str) -> Evidence | None:
    """The words behind the first of these facts that can be quoted."""
    for said in filter(None, map(deal.facts.evidence.get, names)):
        places = [amount.start for amount in amounts_in(said.quote)][::-1] or [0]
        for place in places:
            if quote := without_protected(said.quote, place, place + 1):
                return Evidence(said.turn, quote)
    return None


def _in_figures(deal: Deal, dti: Decimal | None) -> Iterator[Risk]:
    def flag(kind: Kind, figure: str, is_grave: bool, *names: str) -> Iterator[Risk]:
        if said := _quotable(deal, *names):
            severity = "high" if is_grave else kind.severity
            text = kind.description.format(figure)
            yield Risk(replace(kind, description=text, severity=severity), said, 0.7)

    facts, score = deal.facts, deal.facts.credit_score
    if score and score < _USUAL_LEAST_SCORE:
        yield from flag(LOW_SCORE, f"{score:.0f}", score < _FHA_LEAST_SCORE, "credit_score")
    if dti and dti > _USUAL_MOST_DTI:
        is_grave = dti > _AUTOMATED_MOST_DTI
        yield from flag(HIGH_DTI, percent(dti, 1), is_grave, "monthly_debts", "monthly_income")
    most = _MOST_CASH_OUT_LTV if facts.cash_out else _MOST_LTV
    if deal.ltv and deal.ltv > (100 if facts.veteran or "va" in deal.named else most):
        names = "cash_out", "down_payment", "loan_amount", "price"
        yield from flag(HIGH_LTV, percent(deal.ltv, 1), deal.ltv > 100, *names)


def _figures(deal: Deal, dti: Decimal | None) -> dict[str, list[str | None]]:
    facts = deal.facts

    def money(title: str, amount: Decimal | None, unit: str = "") -> str | None:
        return None if amount is None else f"{title} {dollars(amount)}{unit}"

    return {
        "character": [f"credit score {facts.credit_score:.0f}" if facts.credit_score else None],
        "capacity": [
            money("income", facts.monthly_income, " a month"),
            money("debts", facts.monthly_debts, " a month"),
            f"estimated DTI {percent(dti, 1)}" if dti else None,
        ],
        "capital": [money("down payment", facts.down_payment), money("savings", facts.assets)],
        "collateral": [
            money("value", deal.value),
            f"LTV {percent(deal.ltv, 1)}" if deal.ltv else None,
        ],
        "conditions": [
            facts.purpose,
            facts.occupancy and f"occupancy: {facts.occupancy.replace('_', ' ')}",
            money("loan", deal.loan),
            f"rate {percent(facts.rate_percent)}" if facts.rate_percent else None,
        ],
    }


def _whole_call(deal: Deal, dti: Decimal | None, risks: list[Risk]) -> Iterator[Draft]:
    findings: dict[str, str | None] = {}
    for name, figures in _figures(deal, dti).items():
        said = ", ".join(filter(None, figures))
        lines = [said[0].upper() + said[1:] + "."] if said else []
        lines += [risk.kind.description for risk in risks if risk.kind.category in _FIVE_CS[name]]
        findings[name] = " ".join(lines) or None
    anchor = _quotable(deal, *_NEEDED, *deal.facts.evidence) or (risks and risks[0].evidence)
    if not anchor or sum(map(bool, findings.values())) < 2:
        return
    text = "\n".join(
        f"{c.title()}: {said or 'Not enough was said.'}" for c, said in findings.items()
    )
    yield _draft("five_cs", text, anchor, 0.7, **findings)
    if missing := [title for name, title in _NEEDED.items() if getattr(deal.facts, name) is None]:
        text = f"Ask for what the call did not settle: {', '.join(missing)}."
        yield _draft("review_item", text, anchor, 0.7, category=None)
