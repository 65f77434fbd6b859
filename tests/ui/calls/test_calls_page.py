from dataclasses import replace
from datetime import datetime

import pytest
from PySide6.QtCore import Qt

from copilot.archive.journal import journal_lock
from copilot.call import events as ev
from copilot.ui.calls.hits import excerpt
from tests.support.accounts import PLAN, save_call, tick
from tests.support.calls import turns

KEY = Qt.Key


@pytest.fixture
def open_page(qtbot, launch):
    def open_page():
        page = launch().visit("Calls")
        qtbot.waitUntil(lambda: page.listing.isVisible() or page.heading.text() == "No calls yet")
        return page

    return open_page


def listed(page):
    return [call.id for call in page.listing.table.rows.calls]


def pick(picker, text):
    picker.setCurrentIndex(picker.findText(text))
    picker.activated.emit(picker.currentIndex())


def card(number, kind, competitor=None):
    return ev.Guidance(
        number, kind, "high", 0, "I do", "Say.", "Why.", "", "price", competitor, 0, 1
    )


def test_with_no_calls_it_says_how_to_get_some_and_draws_no_chart(open_page):
    page = open_page()
    page.tabs.setCurrentIndex(1)
    assert page.advice.isVisible() and "Import" in page.advice.text()
    assert not page.charts.isVisible()


def test_the_list_sorts_and_filters_and_a_damaged_call_hides_no_other(qtbot, open_page):
    save_call(1, account="beta")
    save_call(2, account="Acme", template=replace(PLAN, id="other", name="Other"))
    old = save_call(3, account="")
    old.write_text(old.read_text().replace("2027-01-03", "2001-01-03"))
    today = save_call(4, account="BETA")
    today.write_text(today.read_text().replace("2027-01-04T09:00:00-06:00", f"{datetime.now()}"))
    save_call(5).write_text("nonsense\n")
    page = open_page()
    assert listed(page)[-1] == "call-3"
    page.listing.table.header().setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    assert listed(page)[:2] == ["call-3", "call-2"]
    qtbot.waitUntil(lambda: "call-5.jsonl" in page.damaged.text())
    for picker, choice, fits in [
        (page.filters.account, "No account", lambda ids: ids == ["call-3"]),
        (page.filters.template, "Other", lambda ids: ids == ["call-2"]),
        (page.filters.date, "Today", lambda ids: "call-4" in ids and "call-3" not in ids),
    ]:
        page.filters.clear()
        pick(picker, choice)
        qtbot.waitUntil(lambda fits=fits: fits(listed(page)))
    assert page.filters.account.count() == 4
    pick(page.filters.account, "No account")
    qtbot.waitUntil(page.show_all.isVisible)
    page.show_all.click()
    assert page.listing.count.text() == "4 calls"


def test_a_hit_shows_its_match_and_opens_the_review_at_that_turn(qtbot, open_page, reviews):
    path = save_call(1, talk=turns("Y: Hello", "T: " + "🙂 <b>so " * 40 + "our budget is tight"))
    page = open_page()
    qtbot.keyClicks(page.search, 'budg "')
    qtbot.waitUntil(page.hits.isVisible)
    text, [(start, end)] = excerpt(page.hits.rows.hits[0])
    assert text[start:end] == "budget" and start < 70
    page.hits.grab()
    qtbot.keyClick(page.search, KEY.Key_Down)
    qtbot.keyClick(page.hits, KEY.Key_Return)
    assert reviews == [(path, 1)]
    page.window().review_page.closed.emit()
    assert page.hits.isVisible() and page.search.text() == 'budg "'


def test_a_checklist_item_lists_every_answer(qtbot, open_page):
    save_call(1, tick("role"))
    save_call(2, tick("role", "I run finance"), account="Beta")
    page = open_page()
    qtbot.waitUntil(lambda: page.item.count() > 1)
    pick(page.item, "Their role")
    qtbot.waitUntil(lambda: page.found.text() == "2 answers in 2 calls")
    pick(page.item, "The problem")
    qtbot.waitUntil(lambda: page.heading.text() == "Nobody has answered that")


def test_charts_say_in_words_what_they_draw_and_what_they_lack(qtbot, open_page):
    cards = [card(number, "objection_response") for number in range(5)]
    uses = [ev.Use(number, number == 0, "user", 2) for number in range(5)]
    save_call(1, tick("role"), *cards, *uses, card(5, "answer"))
    page = open_page()
    page.tabs.setCurrentIndex(1)
    qtbot.waitUntil(page.charts.isVisible)
    charts = page.charts
    charts.grab()
    assert "25% on average. A trend needs a second day" in charts.coverage.accessibleDescription()
    assert charts.guidance.plot.accessibleDescription() == (
        "Objection: Noise · 20% of 5; Answer: 1 card, use unknown"
    )
    assert "The problem: 1 of 1" in charts.skipped.accessibleDescription()
    assert charts.competitors.plot.isHidden() and "No competitor" in charts.competitors.about.text()


def test_a_call_is_deleted_only_once_that_call_is_confirmed(qtbot, open_page):
    kept, gone = save_call(1), save_call(2)
    page = open_page()
    table, confirm = page.listing.table, page.listing.confirm
    table.setCurrentIndex(table.rows.index(1, 0))
    qtbot.keyClick(table, KEY.Key_Delete)
    assert confirm.isVisible()
    qtbot.keyClick(table, KEY.Key_Up)
    assert not confirm.isVisible()
    with journal_lock(gone):
        page.listing.delete.click()
        confirm.yes.click()
        qtbot.waitUntil(lambda: "still going on" in page.listing.problem.text())
    table.setCurrentIndex(table.rows.index(0, 0))
    page.listing.delete.click()
    confirm.yes.click()
    qtbot.waitUntil(lambda: listed(page) == ["call-1"])
    assert kept.exists() and not gone.exists()


def test_an_account_adds_up_its_calls_and_opens_them(qtbot, launch, reviews):
    save_call(1, tick("pain", "Closing is slow"))
    latest = save_call(2, tick("role"))
    window = launch()
    page = window.visit("Accounts")
    page.tabs.setCurrentIndex(2)
    qtbot.waitUntil(lambda: len(page.totals.calls) == 2)
    assert page.totals.chart.plot.accessibleDescription() == "Coverage: 2 of 2; MEDDPICC: 1 of 8"
    assert "Closing is slow" in page.totals.letters["pain"].text()
    page.totals.calls[0].findChild(type(page.delete)).click()
    assert reviews == [(latest, None)]
    window.review_page.closed.emit()
    assert page.isVisible()
