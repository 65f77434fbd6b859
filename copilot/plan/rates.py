"""The user's dated rate sheet. None is shipped: a rate that is not here is missing."""

import re
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from pathlib import Path
from threading import Lock
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, RootModel

from copilot.errors import CopilotError
from copilot.toml_files import read_toml, save_toml

OLD_AFTER_DAYS = 7
HIGHEST_PERCENT = 25
PRODUCTS = {
    "conventional_30": "Conventional 30-year",
    "conventional_20": "Conventional 20-year",
    "conventional_15": "Conventional 15-year",
    "conventional_arm": "Conventional ARM",
    "fha_30": "FHA 30-year",
    "fha_15": "FHA 15-year",
    "va_30": "VA 30-year",
    "va_15": "VA 15-year",
    "jumbo_30": "Jumbo 30-year",
    "jumbo_15": "Jumbo 15-year",
    "jumbo_arm": "Jumbo ARM",
    "arm_index": "ARM index",
}


class Rate(BaseModel):
    model_config = ConfigDict(frozen=True)

    percent: Decimal = Field(gt=0, le=HIGHEST_PERCENT)
    dated: date
    source: str = ""

    def is_old(self, day: date) -> bool:
        return (day - self.dated).days > OLD_AFTER_DAYS

    def standing(self, day: date) -> str:
        about = ", ".join(filter(None, [f"dated {self.dated}", self.source]))
        return f"{about}; {(day - self.dated).days} days old" if self.is_old(day) else about


def _known(product: str) -> str:
    if product not in PRODUCTS:
        raise ValueError(f"“{product}” is not a product. Use one of {', '.join(PRODUCTS)}")
    return product


Sheet = dict[str, Rate]
_CHANGING = Lock()
_SheetFile = RootModel[dict[Annotated[str, AfterValidator(_known)], Rate]]


def read_sheet(path: Path) -> Sheet:
    rates = read_toml(path, _SheetFile).root if path.exists() else {}
    return {product: rates[product] for product in PRODUCTS if product in rates}


def change_sheet(path: Path, changes: Mapping[str, Rate | None]) -> Sheet:
    """None removes a rate. The file's comments are kept."""
    with _CHANGING:
        tables = {
            product: rate.model_dump() | {"percent": float(rate.percent)}
            for product, rate in {**read_sheet(path), **changes}.items()
            if rate
        }
        save_toml(path, tables)
        return read_sheet(path)


def read_percent(text: str) -> Decimal:
    """6.5, 6,5 and 6.5% are one rate, and so is 0.065, as a spreadsheet stores it."""
    if found := re.fullmatch(r"\+?(\d*[.,]?\d+(?:[eE][-+]?\d\d?)?)\s*(%?)", text.strip()):
        percent = Decimal(found[1].replace(",", "."))
        if not found[2] and percent * 100 <= HIGHEST_PERCENT:
            percent *= 100
        if 0 < (percent := round(min(percent, Decimal(100)), 5)) <= HIGHEST_PERCENT:
            return Decimal(f"{percent.normalize():f}")
    raise CopilotError(f"“{text}” is not a rate. Give a percentage up to {HIGHEST_PERCENT}.")
