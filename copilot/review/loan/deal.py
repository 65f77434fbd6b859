"""What an estimate is about: the call's facts, with the user's profile and rate sheet."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from copilot.plan.lender import Lender, read_lender
from copilot.plan.rates import Sheet, read_sheet
from copilot.review.artifact import AgentName, Draft
from copilot.review.context import Context
from copilot.review.loan.facts import Facts, facts_of
from copilot.review.loan.maths import ZERO, monthly, ratio, rounded
from copilot.review.loan.wording import dollars, percent
from copilot.services import folders

USUAL_YEARS = 30
LONGEST_YEARS = 50
_PROGRAMMES = re.compile(r"\b(conventional|f\.? ?h\.? ?a|v\.? ?a)\b", re.IGNORECASE)
_ADJUSTABLE = re.compile(r"\b(arm|adjustable)\b", re.IGNORECASE)
_ANCHORS = "loan_amount", "price", "property_value", "loan_balance", "monthly_income"


@dataclass(frozen=True)
class Deal:
    facts: Facts
    lender: Lender
    sheet: Sheet
    day: date
    named: tuple[str, ...] = ()
    """Programmes, as often as the call names them."""
    rate_named: str | None = None
    """The programme named with the spoken rate."""
    rate_adjusts: bool = False

    @property
    def refinance(self) -> bool:
        return self.facts.purpose == "refinance"

    @property
    def value(self) -> Decimal | None:
        """For a purchase, the lesser of price and value."""
        said = [each for each in (self.facts.property_value, self.facts.price) if each]
        return (said[0] if self.refinance else min(said)) if said else None

    @property
    def loan(self) -> Decimal | None:
        facts = self.facts
        loan = facts.loan_amount
        if loan is None and self.refinance:
            loan = facts.loan_balance and facts.loan_balance + (facts.cash_out or ZERO)
        elif loan is None and facts.price and facts.down_payment is not None:
            loan = facts.price - facts.down_payment
        return loan if loan and loan >= 1 else None

    @property
    def ltv(self) -> Decimal | None:
        return ratio(self.loan, self.value) if self.loan and self.value else None

    @property
    def years(self) -> int:
        said = round(self.facts.term_years or 0)
        return said if 1 <= said <= LONGEST_YEARS else USUAL_YEARS

    @property
    def tax(self) -> Decimal | None:
        return self._a_month(self.facts.annual_tax, self.lender.tax_percent)

    @property
    def insurance(self) -> Decimal | None:
        return self._a_month(self.facts.annual_insurance, self.lender.insurance_percent)

    def assumptions(self) -> list[str]:
        facts, lender, found = self.facts, self.lender, []
        if not facts.purpose:
            found.append("Taken to be a purchase, as the purpose was not said.")
        if self.loan and facts.loan_amount is None:
            refinanced = "the balance plus any cash out"
            source = refinanced if self.refinance else "the price less the down payment"
            found.append(f"The loan is {source}.")
        if self.loan and facts.term_years != self.years:
            found.append(f"No usable term was said, so {self.years} years is assumed.")
        for name, said, figure in [
            ("Property tax", facts.annual_tax, "tax_percent"),
            ("Home insurance", facts.annual_insurance, "insurance_percent"),
        ]:
            if said is not None:
                found.append(f"{name} is {dollars(said)} a year, as given.")
            elif self.value:
                share, source = percent(getattr(lender, figure)), lender.source(figure)
                found.append(f"{name} is {share} of the value a year ({source}).")
        if not self.value:
            found.append("The home's value was not said, so what depends on it is left out.")
        return [*found, lender.standing]

    def _a_month(self, said: Decimal | None, share: Decimal) -> Decimal | None:
        if said is not None:
            return rounded(said / 12)
        return monthly(self.value, share) if self.value else None


def deal_of(context: Context, span: range) -> Deal | None:
    """None unless `span` ends the call, since an estimate is about all of it."""
    turns = context.state.transcript.turns
    if len(turns) - 1 not in span:
        return None
    facts = facts_of(context)
    said = facts.evidence.get("rate_percent")
    with_rate = turns[said.turn].text if said else ""
    beside = set(_programmes_in(with_rate))
    return Deal(
        facts,
        read_lender(folders.lender_profile()),
        read_sheet(folders.rate_sheet()),
        context.began.date(),
        named=tuple(name for turn in turns for name in _programmes_in(turn.text)),
        rate_named=beside.pop() if len(beside) == 1 else None,
        rate_adjusts=bool(_ADJUSTABLE.search(with_rate)) and "fixed" not in with_rate.lower(),
    )


def estimate(
    context: Context, deal: Deal, agent: AgentName, kind: str, text: str, fields: dict[str, Any]
) -> Draft:
    """Stands beside the words that gave the amount, or the first turn if the user typed it."""
    evidence = deal.facts.evidence
    if said := next((evidence[name] for name in (*_ANCHORS, *evidence) if name in evidence), None):
        turn, quote = said.turn, said.quote
    else:
        turns = context.state.transcript.turns
        first = next((each for each in turns if each.text.strip()), turns[0])
        turn, quote = first.index, first.text
    confidence = 0.8 if deal.loan and deal.value and deal.facts.rate_percent else 0.6
    return Draft(agent, kind, text, turn, quote, confidence, {"estimate": True} | fields)


def _programmes_in(text: str) -> list[str]:
    return [re.sub(r"\W", "", name.lower()) for name in _PROGRAMMES.findall(text)]
