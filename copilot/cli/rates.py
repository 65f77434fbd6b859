"""The rate sheet."""

import json
import sys
from argparse import Namespace
from datetime import date

from copilot.cli.text import printable
from copilot.plan.rates import PRODUCTS, read_sheet
from copilot.services import folders
from copilot.services.settings import load_settings
from copilot.workflows.rates import import_rates, refresh_rates


def rates(options: Namespace) -> None:
    if options.file:
        print(printable(import_rates(options.file)), file=sys.stderr)
    if options.refresh:
        print(printable(refresh_rates(load_settings())), file=sys.stderr)
    sheet, today = read_sheet(folders.rate_sheet()), date.today()
    if options.json:
        rows = [
            {"product": product}
            | rate.model_dump(mode="json")
            | {"percent": float(rate.percent), "old": rate.is_old(today)}
            for product, rate in sheet.items()
        ]
        print(json.dumps(rows))
    elif not sheet:
        print("No rates yet. Use --import FILE or --refresh, or type them in Settings.")
    else:
        for product, rate in sheet.items():
            print(printable(f"{PRODUCTS[product]:21}{rate.percent:7.3f}%  {rate.standing(today)}"))
