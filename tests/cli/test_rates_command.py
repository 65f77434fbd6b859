import json
from datetime import date

import pytest

from copilot.cli.main import main
from tests.support.rates_server import weekly_series


@pytest.fixture
def series():
    with weekly_series() as server:
        yield server


def listed(capsys, *options):
    assert main(["rates", "--json", *map(str, options)]) == 0
    rows = json.loads(capsys.readouterr().out)
    return {row["product"]: (row["percent"], row["old"]) for row in rows}


def test_no_rate_is_shipped_or_fetched_unasked(series, capsys):
    assert (listed(capsys), series.requests) == ({}, 0)


def test_a_refresh_replaces_only_older_rates(series, capsys, tmp_path, home):
    rows = f"30-year,6.5,{date.today()}\n15-year,3,2020-01-02\nFHA 30,3.5,2020-01-02\n"
    (path := tmp_path / "rates.csv").write_text(f"Product,Rate,Date\n{rows}", "utf-8-sig")
    assert listed(capsys, "--import", path, "--refresh") == {
        "conventional_30": (6.5, False),
        "conventional_15": (6.13, False),
        "fha_30": (3.5, True),
    }
    assert (home / "rates.toml").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("fault", [{"status": 503}, {"body": b"<html>Hi</html>"}, {"missing": 9}])
def test_a_failed_refresh_says_why_and_changes_nothing(series, capsys, fault):
    vars(series).update(fault)
    assert main(["rates", "--refresh"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "127.0.0.1" in line and listed(capsys) == {}
