"""One product, priced for one deal. What needs a missing rate or value is None."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from copilot.review.loan import charges, maths
from copilot.review.loan.deal import USUAL_YEARS, Deal
from copilot.review.loan.eligibility import PROGRAMMES, leading
from copilot.review.loan.maths import ZERO, Month


@dataclass(frozen=True)
class Product:
    programme: str
    years: int
    adjusts: bool = False


def discussed(deal: Deal) -> Product:
    """The product that a spoken rate is taken to be for."""
    years = USUAL_YEARS if deal.rate_adjusts and deal.years < 15 else deal.years
    return Product(leading(deal), years, deal.rate_adjusts)


@dataclass(frozen=True)
class Priced:
    deal: Deal
    product: Product
    base_loan: Decimal

    @property
    def name(self) -> str:
        programme = PROGRAMMES.get(self._programme, "Jumbo")
        return f"{programme} {'ARM' if self.product.adjusts else f'{self.product.years}-year'}"

    @property
    def sheet_key(self) -> str:
        return f"{self._programme}_{'arm' if self.product.adjusts else self.product.years}"

    @cached_property
    def rate_is_spoken(self) -> bool:
        return self.deal.facts.rate_percent is not None and self.product == discussed(self.deal)

    @property
    def rate(self) -> Decimal | None:
        if self.rate_is_spoken:
            return self.deal.facts.rate_percent
        listed = self.deal.sheet.get(self.sheet_key)
        return listed.percent if listed else None

    @property
    def rate_is_old(self) -> bool:
        listed = self.deal.sheet.get(self.sheet_key)
        return bool(listed and not self.rate_is_spoken and listed.is_old(self.deal.day))

    @property
    def upfront_percent(self) -> Decimal:
        deal = self.deal
        if self.product.programme == "va":
            return charges.va_fee_percent(deal.ltv, deal.refinance, deal.lender)
        return deal.lender.fha_upfront if self.product.programme == "fha" else ZERO

    @property
    def upfront(self) -> Decimal:
        """FHA's premium or VA's fee, which is added to the loan."""
        return maths.percent_of(self.base_loan, self.upfront_percent)

    @property
    def loan(self) -> Decimal:
        return self.base_loan + self.upfront

    @property
    def principal_and_interest(self) -> Decimal | None:
        return None if self.rate is None else maths.payment(self.loan, self.rate, self._months)

    @property
    def premium_percent(self) -> Decimal | None:
        ltv, lender = self.deal.ltv, self.deal.lender
        if self.product.programme == "va":
            return ZERO
        if ltv is None:
            return None
        if self.product.programme == "fha":
            return charges.fha_percent(self.base_loan, ltv, self.product.years, lender)
        return charges.pmi_percent(ltv, lender)

    @cached_property
    def premiums(self) -> list[Decimal]:
        share, value = self.premium_percent, self.deal.value
        if not share or not value or self.rate is None:
            return []
        rows = maths.schedule(self.base_loan, self.rate, self._months)
        if self.product.programme == "fha":
            return charges.fha_premiums(self.base_loan, value, share, rows)
        return charges.pmi(self.base_loan, value, share, rows)

    @property
    def mortgage_insurance(self) -> Decimal | None:
        if (share := self.premium_percent) is None:
            return None
        return self.premiums[0] if self.premiums else maths.monthly(self.base_loan, share)

    @property
    def parts(self) -> dict[str, Decimal | None]:
        return {
            "principal_and_interest": self.principal_and_interest,
            "tax": self.deal.tax,
            "insurance": self.deal.insurance,
            "mortgage_insurance": self.mortgage_insurance,
        }

    @property
    def monthly_payment(self) -> Decimal | None:
        known = [part for part in self.parts.values() if part is not None]
        return sum(known, self.deal.facts.monthly_hoa or ZERO) if len(known) == 4 else None

    @property
    def front_dti(self) -> Decimal | None:
        return self._of_income(ZERO)

    @property
    def dti(self) -> Decimal | None:
        return self._of_income(self.deal.facts.monthly_debts)

    @property
    def lender_charges(self) -> Decimal:
        lender = self.deal.lender
        return maths.percent_of(self.loan, lender.origination_percent) + lender.lender_fees

    @property
    def prepaid_interest(self) -> Decimal:
        return maths.prepaid_interest(self.loan, self.rate or ZERO, self.deal.lender.prepaid_days)

    @property
    def closing_costs(self) -> Decimal | None:
        if self.rate is None:
            return None
        deal, lender = self.deal, self.deal.lender
        others = lender.refinance_fees if deal.refinance else lender.purchase_fees
        escrow = lender.escrow_months * ((deal.tax or ZERO) + (deal.insurance or ZERO))
        return self.lender_charges + others + self.prepaid_interest + escrow

    @property
    def cash_to_close(self) -> Decimal | None:
        price, costs = self.deal.facts.price, self.closing_costs
        if self.deal.refinance or not price or costs is None:
            return None
        return max(price - self.base_loan, ZERO) + costs

    @cached_property
    def apr(self) -> Decimal | None:
        """An ARM's is the composite of its first rate and its index plus margin."""
        financed = self.base_loan - self.lender_charges - self.prepaid_interest
        index = self.deal.sheet.get("arm_index")
        if self.premium_percent is None or financed <= 0 or (self.product.adjusts and not index):
            return None
        rows = self._schedule(index.percent + self.deal.lender.arm_margin if index else ZERO)
        payments = [row.payment for row in rows]
        for month, premium in enumerate(self.premiums):
            payments[month] += premium
        return maths.apr(financed, payments) if payments else None

    @cached_property
    def highest_principal_and_interest(self) -> Decimal | None:
        """For an ARM, if it rises as fast as its caps allow."""
        if not self.product.adjusts or self.rate is None:
            return None
        rows = self._schedule(self.rate + self.deal.lender.arm_lifetime_cap)
        return max(row.payment for row in rows[:-1])

    @property
    def _months(self) -> int:
        return 12 * self.product.years

    @property
    def _programme(self) -> str:
        programme, limit = self.product.programme, self.deal.lender.conventional_limit
        return "jumbo" if programme == "conventional" and self.base_loan > limit else programme

    def _schedule(self, later_rate: Decimal) -> list[Month]:
        if self.rate is None:
            return []
        resets = None
        if self.product.adjusts:
            resets = charges.arm_resets(self.rate, later_rate, self._months, self.deal.lender)
        return maths.schedule(self.loan, self.rate, self._months, resets)

    def _of_income(self, debts: Decimal | None) -> Decimal | None:
        income, housing = self.deal.facts.monthly_income, self.monthly_payment
        if not income or housing is None or debts is None:
            return None
        return maths.ratio(housing + debts, income)
