"""The caps on what Claude may cost, in one call and in a calendar month."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated

from filelock import FileLock
from pydantic import Field, TypeAdapter, ValidationError

from copilot.errors import CopilotError
from copilot.files import make_private_folder, read_text, write_atomically
from copilot.services import folders
from copilot.services.settings import Settings

_TOTALS = TypeAdapter(dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]])
_LOCK_WAIT_S = 5


@dataclass(frozen=True)
class Hold:
    """Money set aside for a request whose cost is not known yet."""

    month: str
    dollars: float


class Budget:
    """One for each call, shared by its clients and their threads."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lock = threading.Lock()
        self._requests = 0
        self._dollars = 0.0

    def hold(self, most_dollars: float) -> Hold:
        """Admit a request, unless at its dearest it would pass a cap."""
        caps, hold = self._settings, Hold(_this_month(), most_dollars)
        with self._lock:
            if self._requests >= caps.call_cap_requests:
                raise _at_cap("call", f"{caps.call_cap_requests} requests", "call_cap_requests")
            if most_dollars:
                if self._dollars + most_dollars > caps.call_cap_dollars:
                    raise _at_cap("call", f"${caps.call_cap_dollars:.2f}", "call_cap_dollars")
                with _ledger() as totals:
                    totals[hold.month] = totals.get(hold.month, 0) + most_dollars
                    if totals[hold.month] > caps.month_cap_dollars:
                        cap = f"${caps.month_cap_dollars:.2f}"
                        raise _at_cap("month", cap, "month_cap_dollars")
            self._requests += 1
            self._dollars += most_dollars
        return hold

    def settle(self, hold: Hold, dollars: float) -> None:
        """Replace a hold by what its request cost."""
        if change := dollars - hold.dollars:
            with self._lock, _ledger() as totals:
                self._dollars += change
                totals[hold.month] = max(totals.get(hold.month, 0) + change, 0)


def month_dollars() -> float:
    """What this calendar month has cost so far, in every copy of the app on this computer."""
    return _read().get(_this_month(), 0.0)


def _at_cap(period: str, cap: str, setting: str) -> CopilotError:
    return CopilotError(
        f"This {period} has reached its cap of {cap} for Claude. The setting is {setting}."
    )


def _this_month() -> str:
    return f"{datetime.now().astimezone():%Y-%m}"


def _file() -> Path:
    return folders.home() / "spending.json"


def _read() -> dict[str, float]:
    path = _file()
    try:
        return _TOTALS.validate_json(read_text(path, 1)) if path.exists() else {}
    except ValidationError:
        raise CopilotError(
            f"{path} is damaged, so the month's cap cannot be kept. Delete it to count from zero."
        ) from None


@contextmanager
def _ledger() -> Iterator[dict[str, float]]:
    """Dollars by month, locked against other processes, and saved unless the block raises."""
    path = _file()
    try:
        make_private_folder(path.parent)
        with FileLock(path.with_suffix(".lock"), timeout=_LOCK_WAIT_S, mode=0o600):
            totals = _read()
            yield totals
            write_atomically(path, _TOTALS.dump_json(totals).decode())
    except OSError as error:
        raise CopilotError(
            f"Cannot count Claude's cost in {path}: {error.strerror or 'it is in use'}. "
            "Check that folder.",
            retry_after_s=_LOCK_WAIT_S,
        ) from error
