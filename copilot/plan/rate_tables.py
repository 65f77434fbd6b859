"""Rates from CSV: a row for each product, or a row for each date, as the public series have."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from copilot.errors import CopilotError
from copilot.plan.rates import PRODUCTS, Rate, Sheet, read_percent

_SERIES = {
    "pmms30": "conventional_30",
    "pmms15": "conventional_15",
    "mortgage30us": "conventional_30",
    "mortgage15us": "conventional_15",
    "obmmic30yf": "conventional_30",
    "obmmic15yf": "conventional_15",
    "obmmifha30yf": "fha_30",
    "obmmiva30yf": "va_30",
    "obmmijumbo30yf": "jumbo_30",
}
_COLUMNS = {
    "product": r"(loan )?(product|program|programme|loan|type)( name| type)?",
    "term": r"(loan )?term( years)?|years",
    "rate": r"(interest |note )?rate( percent| pct)?|percent",
    "date": r"(observation |effective |rate )?date|dated|as of( date)?|effective|updated|week",
}
_PLAIN_WORDS = {"conventional", "conv", "conforming", "fixed", "frm", "rate", "loan", "mortgage"}
_PLAIN_WORDS |= {"year", "years", "yr", "yrs", "y", "fha", "va", "jumbo", "arm", "adjustable"}
_NOTHING = {"", ".", "-", "–", "n/a", "#n/a", "na", "null", "none", "nan"}
_NAMED_DATES = "%Y %m %d", "%Y%m%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y"
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_MOST_DAYS_AHEAD = 14

_Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Table:
    rates: Sheet
    """The newest for each product."""
    notes: tuple[str, ...]
    """What was left out or assumed."""


@dataclass(frozen=True)
class _Entry:
    line: int
    name: str
    percent: str
    dated: str


def read_table(text: str, name: str, today: date, saved: date) -> Table:
    """`saved` is the date of rates that have none beside or above them."""
    entries = _entries(text, name)
    day_first = any(re.match(r"(1[3-9]|[23]\d)[/.-]\d\d?[/.-]", e.dated) for e in entries)
    rates: Sheet = {}
    notes, blank = [], set()
    for entry in entries:
        if not (product := _product(entry.name)):
            notes.append(f"Left out “{entry.name}”, which is not a product on the sheet.")
            continue
        if entry.percent.lower() in _NOTHING:
            blank.add(product)
            continue
        try:
            dated = _date(entry.dated, day_first, today) if entry.dated else saved
            source = "national average" if entry.name.lower() in _SERIES else f"from {name}"
            rate = Rate(percent=read_percent(entry.percent), dated=dated, source=source)
        except CopilotError as error:
            raise CopilotError(f"{name}, line {entry.line}: {error}") from error
        if not entry.dated:
            notes.append(f"Rates without a date were given the file's own, {saved}.")
        known = rates.get(product)
        if not known or dated > known.dated:
            rates[product] = rate
        elif dated == known.dated and rate.percent != known.percent:
            notes.append(f"{PRODUCTS[product]} has several rates for {dated}. The first is used.")
    if not rates:
        raise CopilotError(
            f"{name} holds no rates. It needs the columns Product, Rate and Date, "
            "with products such as “30-year fixed” or “FHA 30-year”."
        )
    notes += [f"{PRODUCTS[each]} has no rate in the file." for each in sorted(blank - set(rates))]
    slashed = [found for e in entries if (found := re.match(r"(\d\d?)[/-](\d\d?)[/-]", e.dated))]
    if slashed and all(int(part) <= 12 for found in slashed for part in found.groups()):
        notes.append(f"Dates such as {slashed[0].string} were read with the month first.")
    return Table(rates, tuple(dict.fromkeys(notes)))


def _entries(text: str, name: str) -> list[_Entry]:
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, None), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
        except csv.Error as error:
            raise CopilotError(f"{name} is not CSV: {error}. Save it as CSV.") from error
        for place in range(min(len(rows), 30)):
            if entries := list(_under(rows[place][1], rows[place + 1 :], rows[:place])):
                return entries
    return []


def _under(header: list[str], rows: _Rows, title: _Rows) -> Iterator[_Entry]:
    columns = {
        kind: place
        for place, cell in reversed(list(enumerate(header)))
        for kind, pattern in _COLUMNS.items()
        if re.fullmatch(pattern, " ".join(re.findall(r"[a-z0-9]+", cell.lower())))
    }
    by_product = "rate" in columns and ("product" in columns or "term" in columns)
    if not by_product and "date" not in columns:
        return
    products = [place for place, cell in enumerate(header) if _product(cell)]
    above = re.search(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}", str([row for _, row in title]))
    dated = above[0] if above else ""
    for line, row in rows:
        if row == header:
            continue
        cells = row + [""] * (len(header) - len(row))
        named = {kind: cells[place] for kind, place in columns.items()}
        if by_product:
            found = [(f"{named.get('product', '')} {named.get('term', '')}", named["rate"])]
        else:
            found = [(header[place], cells[place]) for place in products]
        if named.get("date", "").lower() not in _NOTHING:
            dated = named["date"]
        for product, percent in found:
            if product.strip():
                yield _Entry(line, product.strip(), percent, dated)


def _product(name: str) -> str | None:
    if (plain := name.lower()) in _SERIES:
        return _SERIES[plain]
    words = set(re.findall(r"[a-z]+|\d+", plain))
    if words & {"index", "sofr"} and words <= {"arm", "index", "sofr", "30", "day", "average"}:
        return "arm_index"
    numbers = {word for word in words if word.isdigit()}
    if words - numbers - _PLAIN_WORDS:
        return None
    programme = next((each for each in ("fha", "va", "jumbo") if each in words), "conventional")
    term = "arm" if words & {"arm", "adjustable"} else "".join(numbers)
    return product if (product := f"{programme}_{term}") in PRODUCTS else None


def _date(text: str, day_first: bool, today: date) -> date:
    """Slashes put the month first, as US lenders do, unless the file shows otherwise."""
    plain = " ".join(re.findall(r"[^\W_]+", re.sub(r"[T ]\d\d?:\d\d.*", "", text)))
    order = "%d %m" if day_first or "." in text else "%m %d"
    found = _SPREADSHEET_EPOCH + timedelta(int(plain)) if re.fullmatch(r"\d{5}", plain) else None
    for shape in (f"{order} %Y", f"{order} %y", *_NAMED_DATES):
        if not found:
            with suppress(ValueError):
                found = datetime.strptime(plain, shape).date()
    if not found:
        raise CopilotError(f"“{text}” is not a date. Write it like {today}.")
    if found > today + timedelta(_MOST_DAYS_AHEAD):
        raise CopilotError(f"“{text}” reads as {found}, in the future. Write it like {today}.")
    return found
