"""What each programme adds to a loan: mortgage insurance, upfront fees and ARM adjustments."""

from collections.abc import Sequence
from decimal import Decimal

from copilot.plan.lender import Lender
from copilot.review.loan.maths import ZERO, Month, monthly, payments_until, ratio

PMI_ABOVE_LTV = 80
_PMI_ENDS_AT_LTV = 78
_FHA_SHORT_PREMIUM_YEARS = 11


def pmi_percent(ltv: Decimal, lender: Lender) -> Decimal:
    bands = {
        PMI_ABOVE_LTV: ZERO,
        85: lender.pmi_to_85,
        90: lender.pmi_to_90,
        95: lender.pmi_to_95,
    }
    return next((percent for top, percent in bands.items() if ltv <= top), lender.pmi_over_95)


def pmi(loan: Decimal, value: Decimal, percent: Decimal, rows: Sequence[Month]) -> list[Decimal]:
    """Each month's premium, until the Homeowners Protection Act ends it."""
    if not percent:
        return []
    months = min(payments_until(rows, value * _PMI_ENDS_AT_LTV / 100), len(rows) // 2)
    return [monthly(loan, percent)] * months


def fha_percent(loan: Decimal, ltv: Decimal, years: int, lender: Lender) -> Decimal:
    large = loan > lender.fha_large_loan
    if years > 15:
        usual = lender.fha_to_95 if ltv <= 95 else lender.fha_over_95
        return usual + (lender.fha_large_extra if large else ZERO)
    usual = lender.fha_short_to_90 if ltv <= 90 else lender.fha_short_over_90
    return usual + (lender.fha_short_large_extra if large and ltv > 78 else ZERO)


def fha_premiums(
    loan: Decimal, value: Decimal, percent: Decimal, rows: Sequence[Month]
) -> list[Decimal]:
    """Charged on each year's average balance. `rows` leaves out the financed upfront premium."""
    owed = [loan, *(row.balance for row in rows[:-1])]
    if ratio(loan, value) <= 90:
        owed = owed[: 12 * _FHA_SHORT_PREMIUM_YEARS]
    years = [owed[first : first + 12] for first in range(0, len(owed), 12)]
    return [monthly(sum(year, ZERO) / len(year), percent) for year in years for _ in year]


def va_fee_percent(ltv: Decimal | None, refinance: bool, lender: Lender) -> Decimal:
    """For a first use. Equity does not lower the fee on a refinance."""
    if refinance or ltv is None or ltv > 95:
        return lender.va_fee
    return lender.va_fee_5_down if ltv > 90 else lender.va_fee_10_down


def arm_resets(rate: Decimal, target: Decimal, months: int, lender: Lender) -> dict[int, Decimal]:
    """The rate's steps towards `target`, as far as the caps allow, by payments made."""
    target = min(target, rate + lender.arm_lifetime_cap)
    cap, resets = lender.arm_first_cap, {}
    for paid in range(12 * lender.arm_fixed_years, months, lender.arm_adjusts_months):
        if step := max(-cap, min(cap, target - rate)):
            resets[paid] = rate = rate + step
        cap = lender.arm_later_cap
    return resets
