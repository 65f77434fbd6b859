"""Filling the rate sheet from a file or, only when asked, from the public weekly series."""

from datetime import date
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from copilot.errors import CopilotError
from copilot.files import read_text
from copilot.plan.rate_tables import Table, read_table
from copilot.plan.rates import PRODUCTS, change_sheet, read_sheet
from copilot.services import folders
from copilot.services.addresses import read_address
from copilot.services.settings import Settings

_LIMIT_MB = 5
_WAIT_S = 20


def import_rates(path: Path) -> str:
    """Returns what to tell the user."""
    text = read_text(path, _LIMIT_MB)
    saved = date.fromtimestamp(path.stat().st_mtime)
    return _merge(read_table(text, path.name, date.today(), saved), same_day_wins=True)


def refresh_rates(settings: Settings) -> str:
    address = read_address(settings.rates_url, "rates_url")
    request = Request(settings.rates_url.strip(), headers={"User-Agent": "discovery-copilot"})
    try:
        with urlopen(request, timeout=_WAIT_S) as reply:
            body, missing = reply.read(_LIMIT_MB * 2**20), reply.length
            if missing or reply.read(1):
                raise HTTPException(f"the reply was cut short, or is over {_LIMIT_MB} MB")
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(error, HTTPError):
            error.close()
        raise CopilotError(
            f"Cannot get rates from {address.host}: {getattr(error, 'reason', error)}. "
            "Your sheet is unchanged. Try again, or import a file."
        ) from error
    today = date.today()
    table = read_table(body.decode("utf-8-sig", "replace"), address.host, today, today)
    return _merge(table, same_day_wins=False)


def _merge(table: Table, same_day_wins: bool) -> str:
    sheet = read_sheet(folders.rate_sheet())
    newer = {
        product: rate
        for product, rate in table.rates.items()
        if product not in sheet
        or rate.dated > sheet[product].dated
        or (same_day_wins and rate.dated == sheet[product].dated)
    }
    words = []
    if newer:
        change_sheet(folders.rate_sheet(), newer)
        words.append(f"Updated {', '.join(PRODUCTS[product] for product in newer)}.")
    if kept := [PRODUCTS[product] for product in table.rates if product not in newer]:
        words.append(f"Your sheet has nothing older for {', '.join(kept)}, so those stay.")
    return " ".join([*words, *table.notes])
