"""Each programme's usual limits, against what was said. Guidance, never a decision."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from copilot.review.loan.deal import Deal
from copilot.review.loan.wording import dollars, percent

Result = Literal["fits", "unknown", "borderline", "outside"]
PROGRAMMES = {"conventional": "Conventional", "fha": "FHA", "va": "VA"}
_WORST_FIRST: tuple[Result, ...] = "outside", "borderline", "unknown", "fits"


@dataclass(frozen=True)
class Check:
    name: str
    result: Result
    text: str


def verdict(checks: list[Check]) -> Result:
    return min((check.result for check in checks), key=_WORST_FIRST.index)


def gates(deal: Deal, programme: str) -> list[Check]:
    """The checks that need no rate."""
    checks = [_ltv(deal, programme)]
    checks.append(_service(deal) if programme == "va" else _score(deal, programme))
    if deal.loan and programme != "va":
        checks.append(_size(deal, deal.loan, programme))
    if programme != "conventional":
        checks.append(_occupancy(deal))
    return checks


def fitting(deal: Deal) -> list[str]:
    """The programmes that nothing said rules out. VA needs service said, or to be talked over."""
    may_be_va = deal.facts.veteran or _attention(deal, "va")
    return [
        programme
        for programme in PROGRAMMES
        if verdict(gates(deal, programme)) != "outside" and (programme != "va" or may_be_va)
    ]


def leading(deal: Deal) -> str:
    """The one that the call is about: named with the rate, or else the most named that fits."""
    programmes = fitting(deal) or ["conventional"]
    return deal.rate_named or max(programmes, key=lambda each: _attention(deal, each))


def _attention(deal: Deal, programme: str) -> int:
    """One mention counts for nothing: lenders name programmes in passing."""
    return max(deal.named.count(programme) - 1, 0)


def dti_check(deal: Deal, programme: str, dti: Decimal | None) -> Check:
    if dti is None:
        return Check("dti", "unknown", "DTI needs income, debts and a whole monthly payment")
    lender = deal.lender
    usual, top = {
        "conventional": (lender.conventional_dti, lender.conventional_top_dti),
        "fha": (lender.fha_dti, lender.fha_top_dti),
        "va": (lender.va_dti, None),
    }[programme]
    said = f"DTI {percent(dti, 1)}"
    if top is not None and dti > top:
        return Check("dti", "outside", f"{said} is over the top of {percent(top)}")
    if dti > usual:
        needs = "more residual income" if programme == "va" else "compensating factors"
        return Check("dti", "borderline", f"{said} is over {percent(usual)} and needs {needs}")
    return Check("dti", "fits", f"{said} is within {percent(usual)}")


def _ltv(deal: Deal, programme: str) -> Check:
    if (ltv := deal.ltv) is None:
        return Check("ltv", "unknown", "LTV needs the loan and the home's value")
    facts, lender = deal.facts, deal.lender
    said, top = f"LTV {percent(ltv, 2)}", lender.conventional_ltv
    if programme == "va":
        top = lender.va_ltv
    elif deal.refinance and facts.cash_out:
        top = lender.cash_out_ltv
    elif programme == "fha":
        low = facts.credit_score is not None and facts.credit_score < lender.fha_score
        top = lender.fha_low_score_ltv if low else lender.fha_ltv
    elif facts.first_time_buyer:
        top = lender.first_time_ltv
    elif (
        facts.first_time_buyer is None and not deal.refinance and top < ltv <= lender.first_time_ltv
    ):
        return Check("ltv", "borderline", f"{said} is allowed only for a first-time buyer")
    if ltv > top:
        return Check("ltv", "outside", f"{said} is over the top of {percent(top)}")
    return Check("ltv", "fits", f"{said} is within {percent(top)}")


def _score(deal: Deal, programme: str) -> Check:
    if (score := deal.facts.credit_score) is None:
        return Check("credit_score", "unknown", "The credit score was not said")
    least = deal.lender.fha_least_score if programme == "fha" else deal.lender.conventional_score
    if score < least:
        return Check("credit_score", "outside", f"Score {score:.0f} is under {least}")
    return Check("credit_score", "fits", f"Score {score:.0f} meets {least}")


def _size(deal: Deal, loan: Decimal, programme: str) -> Check:
    lender = deal.lender
    limit = lender.fha_limit if programme == "fha" else lender.conventional_limit
    if loan <= limit:
        return Check("loan_limit", "fits", f"The loan is within {dollars(limit)}")
    over = f"The loan is over {dollars(limit)}"
    if loan <= lender.ceiling:
        return Check("loan_limit", "borderline", f"{over}: check the county's limit")
    if programme == "fha":
        return Check("loan_limit", "outside", f"{over} and the high-cost ceiling")
    return Check("loan_limit", "borderline", f"{over}: a jumbo loan, with the lender's own rules")


def _service(deal: Deal) -> Check:
    if deal.facts.veteran is None:
        return Check("service", "unknown", "Military service was not said")
    if deal.facts.veteran:
        return Check("service", "fits", "Has served; needs a Certificate of Eligibility")
    return Check("service", "outside", "No military service")


def _occupancy(deal: Deal) -> Check:
    if deal.facts.occupancy is None:
        return Check("occupancy", "unknown", "Whether it is their main home was not said")
    if deal.facts.occupancy == "primary":
        return Check("occupancy", "fits", "It is their main home")
    return Check("occupancy", "outside", "It is not their main home")
