"""The lender profile: the costs and limits that estimates need and calls rarely give."""

import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from copilot.errors import CopilotError
from copilot.toml_files import read_data, read_toml, save_toml

DEFAULTS_DATED = date(2027, 1, 2)


def _figure(group: str, title: str, default: str | int, most: int, least: int = 0) -> Any:
    value = Decimal(default) if isinstance(default, str) else default
    return Field(value, title=title, description=group, ge=least, le=most)


_COSTS, _CLOSING, _PMI = "Tax and insurance", "Closing costs", "PMI, % of the loan a year"
_ARM, _FHA, _VA, _LIMITS = "ARM terms", "FHA premiums", "VA funding fee", "Programme limits"
_DOLLARS = 100_000_000


class Lender(BaseModel):
    """Each figure's `title` and `description` are its name and its group in the settings."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    dated: date | None = None
    tax_percent: Decimal = _figure(_COSTS, "Property tax, % of value a year", "1.1", 10)
    insurance_percent: Decimal = _figure(_COSTS, "Insurance, % of value a year", "0.5", 10)

    origination_percent: Decimal = _figure(_CLOSING, "Origination and points, %", "0.5", 10)
    lender_fees: Decimal = _figure(_CLOSING, "Lender fees, $", "1200", 100_000)
    purchase_fees: Decimal = _figure(_CLOSING, "Third parties, purchase, $", "4000", 100_000)
    refinance_fees: Decimal = _figure(_CLOSING, "Third parties, refinance, $", "2500", 100_000)
    prepaid_days: int = _figure(_CLOSING, "Days of prepaid interest", 15, 62)
    escrow_months: int = _figure(_CLOSING, "Months of escrow deposit", 3, 24)

    pmi_to_85: Decimal = _figure(_PMI, "PMI, LTV to 85%", "0.35", 5)
    pmi_to_90: Decimal = _figure(_PMI, "PMI, LTV to 90%", "0.55", 5)
    pmi_to_95: Decimal = _figure(_PMI, "PMI, LTV to 95%", "0.75", 5)
    pmi_over_95: Decimal = _figure(_PMI, "PMI, LTV over 95%", "0.95", 5)

    arm_fixed_years: int = _figure(_ARM, "Years fixed", 5, 15, 1)
    arm_adjusts_months: int = _figure(_ARM, "Months between changes", 6, 60, 1)
    arm_margin: Decimal = _figure(_ARM, "Margin, points", "2.75", 10)
    arm_first_cap: Decimal = _figure(_ARM, "First cap, points", "2", 10)
    arm_later_cap: Decimal = _figure(_ARM, "Later caps, points", "1", 10)
    arm_lifetime_cap: Decimal = _figure(_ARM, "Lifetime cap, points", "5", 15)

    fha_upfront: Decimal = _figure(_FHA, "Upfront, %", "1.75", 5)
    fha_to_95: Decimal = _figure(_FHA, "Yearly, LTV to 95%", "0.5", 5)
    fha_over_95: Decimal = _figure(_FHA, "Yearly, LTV over 95%", "0.55", 5)
    fha_short_to_90: Decimal = _figure(_FHA, "15-year, LTV to 90%", "0.15", 5)
    fha_short_over_90: Decimal = _figure(_FHA, "15-year, LTV over 90%", "0.4", 5)
    fha_large_loan: Decimal = _figure(_FHA, "A large loan is over, $", "726200", _DOLLARS)
    fha_large_extra: Decimal = _figure(_FHA, "Extra if large, points", "0.2", 5)
    fha_short_large_extra: Decimal = _figure(_FHA, "15-year extra if large, points", "0.25", 5)

    va_fee: Decimal = _figure(_VA, "Under 5% down or refinance, %", "2.15", 5)
    va_fee_5_down: Decimal = _figure(_VA, "5% down, %", "1.5", 5)
    va_fee_10_down: Decimal = _figure(_VA, "10% down, %", "1.25", 5)

    conventional_limit: Decimal = _figure(_LIMITS, "Conforming loan limit, $", "855400", _DOLLARS)
    fha_limit: Decimal = _figure(_LIMITS, "FHA loan limit, $", "556010", _DOLLARS)
    ceiling: Decimal = _figure(_LIMITS, "High-cost ceiling, $", "1283100", _DOLLARS)
    conventional_score: int = _figure(_LIMITS, "Conventional, least score", 620, 850)
    conventional_ltv: Decimal = _figure(_LIMITS, "Conventional, top LTV", "95", 125)
    first_time_ltv: Decimal = _figure(_LIMITS, "First-time buyer, top LTV", "97", 125)
    cash_out_ltv: Decimal = _figure(_LIMITS, "Cash-out, top LTV", "80", 125)
    conventional_dti: Decimal = _figure(_LIMITS, "Conventional, usual DTI", "45", 100)
    conventional_top_dti: Decimal = _figure(_LIMITS, "Conventional, top DTI", "50", 100)
    fha_score: int = _figure(_LIMITS, "FHA, score for top LTV", 580, 850)
    fha_least_score: int = _figure(_LIMITS, "FHA, least score", 500, 850)
    fha_ltv: Decimal = _figure(_LIMITS, "FHA, top LTV", "96.5", 125)
    fha_low_score_ltv: Decimal = _figure(_LIMITS, "FHA, top LTV on a low score", "90", 125)
    fha_dti: Decimal = _figure(_LIMITS, "FHA, usual DTI", "43", 100)
    fha_top_dti: Decimal = _figure(_LIMITS, "FHA, top DTI", "56.9", 100)
    va_ltv: Decimal = _figure(_LIMITS, "VA, top LTV", "100", 125)
    va_dti: Decimal = _figure(_LIMITS, "VA, usual DTI", "41", 100)

    def source(self, *names: str) -> str:
        """Whether these figures are the user's or were shipped."""
        own = self.model_fields_set.intersection(names)
        if not own:
            return "shipped default"
        return "your profile" if len(own) == len(names) else "your profile and shipped defaults"

    @property
    def standing(self) -> str:
        shipped = f"shipped defaults of {DEFAULTS_DATED}, not a lender's own figures"
        if not self.model_fields_set - {"dated"}:
            return f"The lender profile holds only {shipped}."
        dated = f"dated {self.dated}" if self.dated else "undated"
        return f"Your lender profile is {dated}. What it leaves out comes from {shipped}."


FIGURES = {name: field for name, field in Lender.model_fields.items() if name != "dated"}


def read_lender(path: Path) -> Lender:
    return read_toml(path, Lender) if path.exists() else Lender()


def read_figure(name: str, text: str) -> Decimal | int | None:
    """A figure as someone typed it. None, for no text, is the default."""
    plain = re.sub(r",(?=\d{3}\b)", "", text.strip().removeprefix("$").removesuffix("%").strip())
    if not plain:
        return None
    try:
        figure: Decimal | int = getattr(Lender.model_validate({name: plain}), name)
    except ValidationError as error:
        field = FIGURES[name]
        least, most = field.metadata[0].ge, field.metadata[1].le
        kind = "whole number" if field.annotation is int else "number"
        raise CopilotError(f"{field.title}: give a {kind} from {least} to {most:,}.") from error
    return figure


def change_lender(path: Path, changes: dict[str, Decimal | int | None], today: date) -> Lender:
    """None returns a figure to its default. The file's comments are kept."""
    plain = {name: float(v) if isinstance(v, Decimal) else v for name, v in changes.items()}
    save_toml(path, (read_data(path) if path.exists() else {}) | plain | {"dated": today})
    return read_lender(path)
