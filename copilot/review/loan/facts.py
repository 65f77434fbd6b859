"""The loan's facts, as they were said on the call and corrected by the user."""

from dataclasses import dataclass, field
from decimal import Decimal

from copilot.call.progress import Evidence
from copilot.review.context import Context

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
    return Facts()
