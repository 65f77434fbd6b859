"""How the loan agents write figures."""

from collections.abc import Iterable
from decimal import Decimal

from copilot.review.loan.maths import rounded

DISCLAIMER = "An estimate, not a quote, a Loan Estimate or a credit decision."


def dollars(amount: Decimal, places: int = 0) -> str:
    return f"${rounded(amount, places):,}"


def percent(number: Decimal, places: int = 3) -> str:
    return f"{rounded(number, places).normalize():f}%"


def as_json(number: Decimal | None, places: int = 2) -> float | None:
    return None if number is None else float(rounded(number, places))


def with_assumptions(lines: Iterable[str], assumptions: Iterable[str]) -> str:
    listed = (f"- {assumption}" for assumption in assumptions)
    return "\n".join([*lines, "", "Assumptions", *listed, "", DISCLAIMER])
