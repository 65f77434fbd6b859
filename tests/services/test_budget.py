import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from copilot.errors import CopilotError
from copilot.services.budget import Budget, month_dollars
from copilot.services.settings import Settings


def admits(budget, dollars):
    try:
        budget.hold(dollars)
    except CopilotError:
        return False
    return True


def test_a_request_that_could_pass_the_cap_is_refused_until_a_hold_is_settled():
    budget = Budget(Settings(call_cap_dollars=1))
    hold = budget.hold(0.75)
    assert not admits(budget, 0.5)
    budget.settle(hold, 0.25)
    assert admits(budget, 0.5)
    assert month_dollars() == 0.75


def test_threads_share_one_calls_requests():
    budget = Budget(Settings(call_cap_requests=5))
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(admits, [budget] * 20, [0.01] * 20)) == 5


def test_the_months_cap_spans_calls_but_not_months(home):
    home.mkdir()
    (home / "spending.json").write_text('{"2020-01": 99}')
    settings = Settings(month_cap_dollars=1)
    assert [admits(Budget(settings), 0.375) for _ in range(3)] == [True, True, False]
    assert month_dollars() == 0.75


def test_two_processes_lose_none_of_each_others_spending():
    code = (
        "from copilot.services.budget import Budget, Settings\n"
        "for _ in range(32): Budget(Settings()).hold(0.125)"
    )
    both = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert month_dollars() == 8


def test_the_ledger_is_private_and_holds_only_totals(home):
    Budget(Settings()).hold(0.5)
    ledger = home / "spending.json"
    assert list(json.loads(ledger.read_text()).values()) == [0.5]
    assert os.name == "nt" or ledger.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("text", ["", "[1]", '{"2020-01": -5}', '{"2020-01": NaN}'])
def test_a_damaged_ledger_stops_spending(home, text):
    home.mkdir()
    (home / "spending.json").write_text(text)
    with pytest.raises(CopilotError, match="Delete it"):
        Budget(Settings()).hold(0.01)
