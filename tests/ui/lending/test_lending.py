from dataclasses import replace
from datetime import date
from decimal import Decimal as D

import pytest
from PySide6.QtCore import Qt

from copilot.plan.lender import read_lender
from copilot.plan.rates import read_sheet
from copilot.review.artifact import Review
from copilot.services import folders
from copilot.ui.lending.facts import FactsForm
from copilot.ui.lending.settings import LendingSettings
from tests.support.pages import settle, shown
from tests.support.rates_server import weekly_series

REVIEW = Review("one", "review_pending", facts={"price": 415000.0, "rate_percent": 6.625})


@pytest.fixture
def page(qtbot):
    with weekly_series():
        yield from shown(qtbot, lambda preferences, *_: LendingSettings(preferences))


def enter(qtbot, entry, text):
    entry.setText(text)
    qtbot.keyClick(entry, Qt.Key.Key_Return)


def test_a_typed_rate_is_dated_and_a_bad_one_stays_with_its_cause(qtbot, page):
    enter(qtbot, page.sheet.entries["va_30"], "sixish")
    enter(qtbot, page.sheet.entries["fha_30"], "6.125")
    settle(page)
    [rate] = read_sheet(folders.rate_sheet()).values()
    assert (rate.percent, rate.dated) == (D("6.125"), date.today())
    assert page.sheet.entries["va_30"].text() == "sixish"
    assert "VA 30-year is not saved" in page.sheet.problem.text()
    enter(qtbot, page.sheet.entries["fha_30"], "")
    settle(page)
    assert read_sheet(folders.rate_sheet()) == {}


def test_imported_and_refreshed_rates_show_with_their_age(qtbot, page, tmp_path):
    (path := tmp_path / "rates.csv").write_text("Product,Rate,Date\nVA 30,3,2020-01-02\n")
    page.sheet.import_file(path)
    page.sheet.refresher.click()
    qtbot.waitUntil(lambda: page.sheet.entries["conventional_30"].text() == "6.91%")
    assert page.sheet.dates["va_30"].text() == "Old: 2020-01-02"


def test_a_figure_is_the_users_until_it_is_cleared(qtbot, page):
    assert "only shipped defaults" in page.profile.standing.text()
    page.profile.entries["lender_fees"].setText("$1,450")
    page.hide()
    settle(page)
    assert read_lender(folders.lender_profile()).lender_fees == 1450
    assert f"dated {date.today()}" in page.profile.standing.text()
    enter(qtbot, page.profile.entries["lender_fees"], "")
    settle(page)
    assert read_lender(folders.lender_profile()).source("lender_fees") == "shipped default"


def test_only_a_changed_and_usable_fact_is_a_correction(qtbot):
    qtbot.addWidget(form := FactsForm())
    form.corrected.connect((corrections := []).append)
    form.show_review(REVIEW)
    for name, text in [("price", "415,000"), ("price", "$425k"), ("rate_percent", "")]:
        enter(qtbot, form.entries[name], text)
    enter(qtbot, form.entries["down_payment"], "10%")
    form.pickers["veteran"].picked.emit("yes")
    assert corrections == [{"price": 425000}, {"rate_percent": None}, {"veteran": "yes"}]
    form.show_review(REVIEW)
    assert form.entries["down_payment"].text() == "10%" and "give dollars" in form.problem.text()
    form.show_review(replace(REVIEW, call="two"))
    assert form.entries["down_payment"].text() == form.problem.text() == ""
