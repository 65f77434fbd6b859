from datetime import date
from decimal import Decimal as D

import pytest

from copilot.errors import CopilotError
from copilot.plan.lender import read_lender
from copilot.plan.rate_tables import read_table
from copilot.plan.rates import Rate, change_sheet, read_sheet

TODAY, SAVED = date(2027, 1, 20), date(2027, 1, 3)


def table(text):
    return read_table(text, "rates.csv", TODAY, SAVED)


@pytest.mark.parametrize(
    "text",
    [
        "Product,Rate,Date\n30-year fixed,6.5,2027-01-14\n",
        "Our rates\r\n\r\nAs of;Program;Rate (%)\r\n14.01.2027;Conv 30 yr;6,5 %\r\n;;\r\n",
        "Rates of 1/14/2027\nProduct\tTerm\tInterest rate\tAPR\nConventional\t30\t0.065\t6.7\n",
        'product,rate,date\nconventional_30,6.50%,"Jan 14, 2027"\n30 year,7,1/7/27\n',
        'date,pmms30,pmms30p,pmms15\n1/7/2027,6.6, ,\n"1/14/2027","6.5",""," "\n\n',
        "observation_date,MORTGAGE30US\n2027-01-14,6.5\n2027-01-21,.\n",
    ],
)
def test_the_newest_rate_is_read_however_it_was_saved(text):
    [(product, rate)] = table(text).rates.items()
    assert (product, rate.percent, rate.dated) == ("conventional_30", D("6.5"), date(2027, 1, 14))


def test_what_was_left_out_or_assumed_is_said():
    found = table("Product,Rate\nUSDA 30-year,6\n5/6 ARM,5.9\nFHA 30,6.1\n")
    assert list(found.rates) == ["conventional_arm", "fha_30"]
    assert "USDA" in found.notes[0] and str(SAVED) in found.notes[1]
    blank, order = table("Product,Rate,Date\nVA 30,,\nFHA 30,6.1,1/2/2027\n").notes
    assert "VA 30-year has no rate" in blank and "month first" in order


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("30-year,65,2027-01-14", "line 2: “65” is not a rate"),
        ("30-year,6.5,soon", "line 2: “soon” is not a date"),
        ("30-year,6.5,12/1/2027", "in the future"),
        ("30-year,6,5,2027-01-14", "line 2: “5” is not a date"),
        ("", "holds no rates"),
    ],
)
def test_a_bad_table_gets_its_cause(row, cause):
    with pytest.raises(CopilotError, match=cause):
        table(f"Product,Rate,Date\n{row}\n")


def test_changing_the_sheet_keeps_comments_and_other_rates(tmp_path):
    path = tmp_path / "rates.toml"
    path.write_text("# From pricing\n[fha_30]\npercent = 6.125\ndated = 2027-01-14\n")
    change_sheet(path, {"va_30": Rate(percent=D("6.1"), dated=TODAY)})
    assert [rate.percent for rate in read_sheet(path).values()] == [D("6.125"), D("6.1")]
    assert "# From pricing" in path.read_text()


def test_a_misspelt_figure_is_never_passed_over(tmp_path):
    (path := tmp_path / "lender.toml").write_text("tax_percent = 2\ntax_precent = 2\n")
    with pytest.raises(CopilotError, match="line 2: “tax_precent”"):
        read_lender(path)
