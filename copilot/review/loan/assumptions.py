"""What a priced product rests on, in words."""

from collections.abc import Iterator

from copilot.plan.lender import FIGURES
from copilot.review.loan.deal import Deal
from copilot.review.loan.pricing import Priced
from copilot.review.loan.wording import dollars, percent


def _source(deal: Deal, group: str) -> str:
    return deal.lender.source(*(name for name in FIGURES if name.startswith(group)))


def of_product(priced: Priced) -> list[str]:
    return [f"{priced.name}: {'; '.join(_clauses(priced))}."]


def of_closing(deal: Deal) -> list[str]:
    lender = deal.lender
    others = "refinance_fees" if deal.refinance else "purchase_fees"
    source = lender.source(
        "origination_percent", "lender_fees", others, "prepaid_days", "escrow_months"
    )
    return [
        f"Closing costs are {percent(lender.origination_percent)} origination, "
        f"{dollars(lender.lender_fees)} lender fees, {dollars(getattr(lender, others))} to third "
        f"parties, {lender.prepaid_days} days of interest and {lender.escrow_months} months of "
        f"escrow ({source}), paid in cash.",
        "APR counts origination, lender fees, prepaid interest and mortgage insurance or fees.",
    ]


def _clauses(priced: Priced) -> Iterator[str]:
    deal, lender, programme = priced.deal, priced.deal.lender, priced.product.programme
    if priced.rate_is_spoken:
        origin = "said on the call" if "rate_percent" in deal.facts.evidence else "that you entered"
        yield f"the rate {origin} is taken to be for this product"
    elif listed := deal.sheet.get(priced.sheet_key):
        yield f"the rate is from your sheet ({listed.standing(deal.day)})"
    else:
        yield "the rate is missing, as neither the call nor your rate sheet gives one"
    if priced.upfront:
        charge = (
            "upfront premium" if programme == "fha" else "first-use funding fee, unless exempt,"
        )
        share = percent(priced.upfront_percent)
        yield f"a {share} {charge} adds {dollars(priced.upfront)} to the loan"
    if priced.premium_percent:
        lasts = f" for {len(priced.premiums)} months" if priced.premiums else ""
        source = _source(deal, "fha_" if programme == "fha" else "pmi_")
        yield f"mortgage insurance is {percent(priced.premium_percent)} a year{lasts} ({source})"
    if priced.product.adjusts and (highest := priced.highest_principal_and_interest):
        caps = lender.arm_first_cap, lender.arm_later_cap, lender.arm_lifetime_cap
        yield (
            f"fixed for {lender.arm_fixed_years} years, then it changes every "
            f"{lender.arm_adjusts_months} months to the index plus {percent(lender.arm_margin)}, "
            f"with caps of {', '.join(map(percent, caps))} ({_source(deal, 'arm_')})"
        )
        yield f"principal and interest could reach {dollars(highest, 2)}"
        if index := deal.sheet.get("arm_index"):
            yield f"the index stays at {percent(index.percent)} ({index.standing(deal.day)})"
        else:
            yield "its APR needs the ARM index, which is missing from your rate sheet"
