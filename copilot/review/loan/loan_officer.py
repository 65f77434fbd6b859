"""The junior loan officer: products side by side, and which programmes fit what was said."""

from dataclasses import asdict
from decimal import Decimal
from typing import Any

from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.loan import assumptions
from copilot.review.loan.deal import Deal, deal_of, estimate
from copilot.review.loan.eligibility import PROGRAMMES, dti_check, fitting, gates, verdict
from copilot.review.loan.pricing import Priced, Product, discussed
from copilot.review.loan.wording import as_json, dollars, percent, with_assumptions

_VERDICTS = {
    "fits": "fits what was said",
    "unknown": "more is needed",
    "borderline": "borderline",
    "outside": "outside the usual limits",
}


def run(context: Context, span: range) -> list[Draft]:
    if not (deal := deal_of(context, span)):
        return []
    drafts = [_scenarios(context, deal, deal.loan)] if deal.loan else []
    if deal.loan or deal.facts.credit_score or deal.facts.veteran:
        drafts.append(_eligibility(context, deal))
    return drafts


def _products(deal: Deal) -> list[Product]:
    first = discussed(deal)
    programmes = fitting(deal) or [first.programme]
    products = [first]
    for programme in programmes:
        products.append(Product(programme, 30))
        if programme in (programmes[0], first.programme) or f"{programme}_15" in deal.sheet:
            products.append(Product(programme, 15))
        if programme == "conventional":
            products.append(Product(programme, 30, adjusts=True))
    return list(dict.fromkeys(products))


def _scenarios(context: Context, deal: Deal, loan: Decimal) -> Draft:
    offers = [Priced(deal, product, loan) for product in _products(deal)]
    rated = [priced for priced in offers if priced.rate is not None]
    purpose = "refinance" if deal.refinance else "purchase"
    lines = [f"Estimated scenarios for a {purpose} loan of {dollars(loan)}", *map(_line, rated)]
    if missing := [priced.name for priced in offers if priced.rate is None]:
        lines.append(f"The rate is missing for {', '.join(missing)}. Add it to your rate sheet.")
    assumed = [line for priced in rated for line in assumptions.of_product(priced)]
    assumed += [*(assumptions.of_closing(deal) if rated else []), *deal.assumptions()]
    fields = {"rows": [_row(priced) for priced in offers], "assumptions": assumed}
    text = with_assumptions(lines, assumed)
    return estimate(context, deal, "loan_officer", "scenarios", text, fields)


def _line(priced: Priced) -> str:
    def shown(amount: Decimal | None, words: str, places: int = 0) -> str:
        return "" if amount is None else f"{dollars(amount, places)} {words}"

    figures = [
        percent(priced.rate or Decimal(0)) + (" (an old rate)" if priced.rate_is_old else ""),
        "APR unknown" if priced.apr is None else f"APR {percent(priced.apr)}",
        shown(priced.monthly_payment, "a month", 2)
        or shown(priced.principal_and_interest, "a month in principal and interest", 2),
        shown(priced.closing_costs, "closing costs"),
        shown(priced.cash_to_close, "cash to close"),
    ]
    checks = gates(priced.deal, priced.product.programme)
    checks.append(dti_check(priced.deal, priced.product.programme, priced.dti))
    warnings = [f" {check.text}." for check in checks if check.result == "outside"]
    return f"{priced.name}: {', '.join(filter(None, figures))}.{''.join(warnings)}"


def _row(priced: Priced) -> dict[str, Any]:
    listed = None if priced.rate_is_spoken else priced.deal.sheet.get(priced.sheet_key)
    amounts = priced.parts | {
        "loan_amount": priced.loan,
        "upfront_fee": priced.upfront,
        "monthly_payment": priced.monthly_payment,
        "highest_principal_and_interest": priced.highest_principal_and_interest,
        "closing_costs": priced.closing_costs,
        "cash_to_close": priced.cash_to_close,
        "dti": priced.dti,
    }
    return {
        "name": priced.name,
        **asdict(priced.product),
        "rate_percent": as_json(priced.rate, 3),
        "rate_source": "call" if priced.rate_is_spoken else "sheet" if listed else None,
        "rate_dated": listed.dated.isoformat() if listed else None,
        "rate_is_old": priced.rate_is_old,
        "apr_percent": as_json(priced.apr, 3),
    } | {name: as_json(amount) for name, amount in amounts.items()}


def _eligibility(context: Context, deal: Deal) -> Draft:
    first = discussed(deal)
    lines, programmes = ["Estimated eligibility, from what was said"], []
    for programme, name in PROGRAMMES.items():
        product = first if programme == first.programme else Product(programme, deal.years)
        dti = Priced(deal, product, deal.loan).dti if deal.loan else None
        checks = [*gates(deal, programme), dti_check(deal, programme, dti)]
        result = verdict(checks)
        if programme == "va" and not deal.facts.veteran:
            checks = [check for check in checks if check.name == "service"]
            result = verdict(checks)
        lines.append(f"{name}: {_VERDICTS[result]}. {'. '.join(each.text for each in checks)}.")
        programmes.append(
            {"programme": programme, "result": result, "checks": list(map(asdict, checks))}
        )
    assumed = [
        "Nothing said is verified. The limits are the usual ones for a one-unit main home.",
        *deal.assumptions(),
    ]
    fields = {"programmes": programmes, "assumptions": assumed}
    text = with_assumptions(lines, assumed)
    return estimate(context, deal, "loan_officer", "eligibility", text, fields)
