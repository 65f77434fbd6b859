"""Calls that come back to back, with colleagues, and with accounts that were called before."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt

from copilot.call import events as ev
from copilot.live import prepare
from copilot.live.call import LiveCall
from copilot.live.record import Record
from copilot.services.settings import load_settings
from tests.support.calls import DISCOVERY, started, turns
from tests.ui.conftest import Silence

BOOKS = "I do the books"
MEMORY = ev.Memory(
    known=(ev.Recalled(BOOKS, "2027-01-06", "earlier", "role"),),
    gaps=("scale",),
    owed=(ev.Recalled("I will send prices", "2027-01-06", "earlier", owner="you"),),
)


@pytest.fixture
def setups(monkeypatch):
    """What Start asks the engine for. Each becomes a silent call."""
    asked = []

    def silent(setup, models, progress):
        asked.append(setup)
        begun = started(account=setup.account, memory=setup.memory, template=setup.template)
        return LiveCall(Record(begun), Silence(), [], None, True)

    monkeypatch.setattr(prepare, "prepare", silent)
    return asked


def answer_role(call):
    call.play(*turns(f"T: {BOOKS}"), ev.Tick("role", "covered", 0, BOOKS, 0))


def hold_saving(call):
    release = threading.Event()
    call.live.when_over(lambda state: release.wait(10))
    return release


def test_a_known_item_shows_its_quote_and_date_until_it_is_reopened(begin_call):
    call = begin_call(memory=MEMORY)
    checklist = call.board.checklist
    role = checklist.rows["role"]
    assert (role.quote.text(), role.remark.text()) == (f"“{BOOKS}”", "Known from 6 Jan 2027")
    assert checklist.rows["scale"].remark.text() == "Left open last time"
    assert checklist.owed[0].text() == "You said on 6 Jan 2027: “I will send prices”"
    role.reopen.click()
    call.settle()
    assert call.state.items["role"].is_open
    assert not role.quote.isVisible() and not role.reopen.isVisible()


def test_one_turn_of_a_paragraph_can_be_a_colleagues_and_not_again(qtbot, call):
    first, second = turns(f"T: {BOOKS}", "T: We have ten people")
    call.play(first, second, ev.Tick("role", "covered", 0, BOOKS, 0), ev.Mute(60, True))
    before, view, bar = call.lines(), call.board.transcript, call.board.colleague
    words = view.visualRect(view.rows.index(0)).bottomLeft() + QPoint(30, -14)
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=words)
    assert bar.one.isVisible() and not bar.every.isVisible()
    bar.one.click()
    call.settle()
    assert [line.split()[0] for line in call.lines()] == ["Colleague", "Them", "Muted"]
    assert call.board.checklist.rows["role"].box.checkState() == Qt.CheckState.Unchecked
    bar.one.click()
    call.settle()
    assert call.lines() == before


def test_a_speaker_marked_by_keyboard_is_a_colleague_from_then_on(qtbot, call):
    first, second, third = turns("T: Hello there", "T: I run presales", "T: Our product does that")
    call.play(first, replace(second, name="Them 2"))
    qtbot.keyClick(call.board.transcript, Qt.Key.Key_Left)
    call.board.colleague.every.click()
    call.play(replace(third, name="Them 2"))
    assert call.lines()[1].startswith("Colleague") and call.lines()[1].endswith("does that")


def test_one_microphone_has_one_meter_and_says_what_it_cannot_tell(begin_call):
    call = begin_call(one_microphone=True)
    call.play(replace(turns("T: Hello there")[0], voice="unattributed"))
    call.board.transcript.point_at(0)
    assert call.board.status.talk_share.text() == "Speakers are not told apart"
    assert not call.page.header.meters.them.isVisible() and not call.board.colleague.isVisible()


def test_one_key_starts_the_next_call_while_the_last_is_being_saved(qtbot, call, setups):
    release = hold_saving(call)
    qtbot.keyClicks(call.page.note, "Half a note")
    call.page.controls.compact.trigger()
    call.page.controls.next_call.trigger()
    qtbot.waitUntil(lambda: call.window.call_page is not None)
    assert setups[0].account == "" and call.window.call_page.strip.isVisible()
    release.set()
    page = call.journal.with_suffix(".md")
    qtbot.waitUntil(lambda: page.exists() and "Half a note" in page.read_text("utf-8"))
    qtbot.waitUntil(lambda: call.page.call.finished)
    assert "Review" not in call.window._visited


def test_a_call_recalls_the_one_that_was_still_being_saved(qtbot, call, setups):
    release, home = hold_saving(call), call.window.start_page
    answer_role(call)
    call.page.call.end()
    qtbot.waitUntil(call.page.footer.new_call.isEnabled)
    call.page.footer.new_call.trigger()
    home.account.setText("acme")
    home.start.click()
    call.settle()
    assert not setups
    release.set()
    qtbot.waitUntil(lambda: call.window.call_page is not None)
    assert [known.quote for known in setups[0].memory.known] == [BOOKS]


@pytest.mark.qt_log_ignore("This plugin does not support", extend=True)
def test_home_lists_the_call_offers_its_account_and_says_what_is_known(qtbot, call, reviews):
    home = call.window.start_page
    answer_role(call)
    call.page.call.end()
    qtbot.waitUntil(lambda: call.window.review_page is not None)
    call.window.review_page.new_call.emit()
    qtbot.waitUntil(lambda: bool(home.recent.rows))
    home.recent.rows[0].findChild(type(home.edit)).click()
    assert reviews == [(call.journal, None)] * 2
    call.window.review_page.closed.emit()
    qtbot.keyClick(home.account, Qt.Key.Key_Down)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        qtbot.keyClick(home.account.choices, key)
    assert home.account.text() == "Acme" and home.start.isEnabled()
    qtbot.waitUntil(lambda: DISCOVERY.items["role"].title in home.brief.known.text())


def test_a_template_for_the_coming_call_is_used_once(qtbot, launch, setups):
    window = launch()
    home = window.start_page
    window.visit("Templates").once.emit(replace(DISCOVERY, name="Today"))
    assert home.isVisible() and home.templates.picker.currentText() == "This call only: Today"
    home.start.click()
    qtbot.waitUntil(lambda: window.call_page is not None)
    assert not window.navigation.isVisible()
    window.call_page.controls.next_call.trigger()
    qtbot.waitUntil(lambda: window.call_page is not None)
    assert [setup.template.name for setup in setups] == ["Today", DISCOVERY.name]
    assert load_settings().template == "discovery"


def test_every_page_opens_from_the_bar(launch):
    window = launch()
    for name, button in window.navigation.buttons.items():
        button.click()
        assert window.start_page.isVisible() == (name == "Call")


def test_text_size_applies_at_once(launch):
    window = launch()
    window.preferences.change(text_size=150)
    assert window.start_page.start.font().pixelSize() == 21
