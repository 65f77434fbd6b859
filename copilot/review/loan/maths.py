"""Payments, schedules, ratios and the APR of Regulation Z, Appendix J. Rates are in percent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

ZERO = Decimal(0)


@dataclass(frozen=True)
class Month:
    payment: Decimal
    interest: Decimal
    balance: Decimal
    """After the payment."""


def rounded(number: Decimal, places: int = 2) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def percent_of(amount: Decimal, percent: Decimal) -> Decimal:
    return rounded(amount * percent / 100)


def monthly(amount: Decimal, percent_a_year: Decimal) -> Decimal:
    return rounded(amount * percent_a_year / 1200)


def ratio(part: Decimal, whole: Decimal) -> Decimal:
    """LTV or DTI. Unrounded, so that 80.004% is over a limit of 80%."""
    return 100 * part / whole


def payment(loan: Decimal, rate: Decimal, months: int) -> Decimal:
    i = rate / 1200
    return rounded(loan * i / (1 - (1 + i) ** -months) if i else loan / months)


def schedule(
    loan: Decimal, rate: Decimal, months: int, resets: Mapping[int, Decimal] | None = None
) -> list[Month]:
    """`resets` gives the new rate after that many payments. The last payment clears the loan."""
    due, balance, rows = payment(loan, rate, months), loan, []
    for paid in range(months):
        if resets and paid in resets:
            rate = resets[paid]
            due = payment(balance, rate, months - paid)
        interest = monthly(balance, rate)
        amount = balance + interest if paid == months - 1 else min(due, balance + interest)
        balance += interest - amount
        rows.append(Month(amount, interest, balance))
    return rows


def payments_until(rows: Sequence[Month], balance: Decimal) -> int:
    return next(count for count, row in enumerate(rows, 1) if row.balance <= balance)


def prepaid_interest(loan: Decimal, rate: Decimal, days: int) -> Decimal:
    """By a year of 360 days, as on the CFPB's sample Loan Estimate."""
    return rounded(loan * rate / 36000) * days


def apr(
    financed: Decimal,
    payments: Sequence[Decimal],
    periods_a_year: int = 12,
    whole_periods: int = 1,
    odd_fraction: Decimal = ZERO,
) -> Decimal:
    """The first payment falls `whole_periods` and `odd_fraction` periods after the advance."""

    def worth(i: Decimal) -> Decimal:
        total, growth = ZERO, 1 + i
        for amount in reversed(payments):
            total = total / growth + amount
        return total / (growth**whole_periods * (1 + odd_fraction * i))

    if financed <= 0:
        raise ValueError("an APR needs an amount financed above zero")
    low, high = ZERO, Decimal("0.02")
    while worth(high) > financed:
        low, high = high, high * 2
    for _ in range(26):
        middle = (low + high) / 2
        low, high = (middle, high) if worth(middle) > financed else (low, middle)
    return low * periods_a_year * 100
