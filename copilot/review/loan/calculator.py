"""The calculator: each part of the monthly payment, with DTI and LTV."""

from decimal import Decimal

from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.loan import assumptions
from copilot.review.loan.deal import Deal, deal_of, estimate
from copilot.review.loan.maths import ratio
from copilot.review.loan.pricing import Priced, discussed
from copilot.review.loan.wording import as_json, dollars, percent, with_assumptions

_PARTS = {
    "principal_and_interest": "Principal and interest",
    "tax": "Property tax",
    "insurance": "Home insurance",
    "mortgage_insurance": "Mortgage insurance",
}


def run(context: Context, span: range) -> list[Draft]:
    deal = deal_of(context, span)
    if not deal or not (deal.loan or deal.value or _debts_alone(deal) is not None):
        return []
    priced = Priced(deal, discussed(deal), deal.loan) if deal.loan else None
    parts = priced.parts if priced else {"tax": deal.tax, "insurance": deal.insurance}
    assumed = [*(assumptions.of_product(priced) if priced else []), *deal.assumptions()]
    lines = [_headline(priced)]
    for name, title in _PARTS.items():
        if (part := parts.get(name)) is not None:
            lines.append(f"{title}: {dollars(part, 2)}")
        elif priced:
            needed = "a rate" if name == "principal_and_interest" else "the home's value"
            lines.append(f"{title}: needs {needed}")
    if deal.facts.monthly_hoa:
        lines.append(f"HOA dues: {dollars(deal.facts.monthly_hoa, 2)}")
    fields = {name: as_json(parts.get(name)) for name in _PARTS} | {
        "hoa": as_json(deal.facts.monthly_hoa),
        "monthly_payment": as_json(priced.monthly_payment if priced else None),
        "loan_amount": as_json(deal.loan),
        "rate_percent": as_json(priced.rate if priced else None, 3),
        "ltv": as_json(deal.ltv),
        "front_dti": as_json(priced.front_dti if priced else None),
        "dti": as_json(priced.dti if priced else None),
    }
    text = with_assumptions([*lines, *_ratios(deal, priced)], assumed)
    about = {"product": priced.name if priced else None, "assumptions": assumed}
    return [estimate(context, deal, "calculator", "calculation", text, {**fields, **about})]


def _headline(priced: Priced | None) -> str:
    if not priced:
        return "Estimate without a monthly payment: the loan amount was not said"
    loan = f"{dollars(priced.base_loan)}, {priced.name}"
    if priced.rate is None:
        return f"Estimate for {loan}: the rate is missing"
    loan += f" at {percent(priced.rate)}" + (" (an old rate)" if priced.rate_is_old else "")
    if priced.monthly_payment is None:
        return f"Estimate for {loan}"
    return f"Estimated payment: {dollars(priced.monthly_payment, 2)} a month on {loan}"


def _ratios(deal: Deal, priced: Priced | None) -> list[str]:
    lines, income = [], deal.facts.monthly_income
    if deal.ltv and deal.value:
        lines.append(f"LTV: {percent(deal.ltv, 2)} of {dollars(deal.value)}")
    if not income:
        return lines
    of_income = f"of {dollars(income)} a month"
    if priced and priced.front_dti is not None:
        whole = "debts were not said"
        if priced.dti is not None:
            whole = f"{percent(priced.dti, 1)} with debts"
        return [*lines, f"DTI: {percent(priced.front_dti, 1)} {of_income} for housing; {whole}"]
    if (debts := _debts_alone(deal)) is not None:
        return [*lines, f"DTI before any housing payment: {percent(debts, 1)} {of_income}"]
    return [*lines, "DTI: needs debts or a whole monthly payment"]


def _debts_alone(deal: Deal) -> Decimal | None:
    income, debts = deal.facts.monthly_income, deal.facts.monthly_debts
    return ratio(debts, income) if income and debts is not None else None
