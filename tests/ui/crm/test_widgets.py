import pytest
from PySide6.QtCore import Qt

from copilot.call.brief import Brief
from copilot.services.settings import load_settings
from copilot.ui.accounts.page import AccountsPage
from copilot.ui.crm.record import RecordPicker
from copilot.ui.crm.settings import CrmSettings
from copilot.workflows import sending
from copilot.workflows.accounts import brief_for, keep_brief
from tests.support.crm import CALL, connected, save_review
from tests.support.pages import settle, shown


@pytest.fixture
def crm(monkeypatch):
    with connected("hubspot", monkeypatch) as server:
        yield server


@pytest.fixture
def settings(qtbot, crm):
    yield from shown(qtbot, lambda preferences, *_: CrmSettings(preferences))


@pytest.fixture
def picker(qtbot, crm):
    save_review(account="Globex")
    yield from shown(qtbot, lambda preferences, *_: RecordPicker(preferences))


@pytest.fixture
def accounts(qtbot, crm):
    keep_brief(Brief("Globex"))
    yield from shown(qtbot, AccountsPage)


def choose_first(qtbot, search):
    qtbot.waitUntil(lambda: search.results.count() == 1)
    assert not search.use.isEnabled()
    qtbot.keyClick(search.results, Qt.Key.Key_Down)
    search.use.click()


def test_the_test_button_gives_the_real_cause(qtbot, settings, monkeypatch):
    monkeypatch.setenv("HUBSPOT_ACCESS_TOKEN", "wrong")
    key = settings.keys["hubspot"]
    with qtbot.waitSignal(key.tested):
        key.test.click()
    assert "credentials not found" in key.message.text()
    assert not settings.automatic.isChecked()


def test_a_wrong_mapping_stays_on_screen_with_its_cause(settings):
    settings.mapping.box.setPlainText("deal.amount = sum")
    settings.commit()
    assert "needs one of" in settings.mapping.problem.text()
    settings.mapping.box.setPlainText("deal.amount = price\nloan.a = summary")
    settings.commit()
    settle(settings)
    assert load_settings().crm_fields == ("deal.amount = price", "loan.a = summary")


def test_the_crm_is_asked_only_when_the_user_picks_a_record(qtbot, picker, crm):
    picker.open(CALL)
    settle(picker)
    assert not crm.requests
    picker.change.click()
    with qtbot.waitSignal(picker.linked):
        choose_first(qtbot, picker.search)
    assert sending.linked(CALL, crm.chosen).reference == "deal:201"


def test_filling_never_replaces_what_was_typed_meanwhile(qtbot, accounts):
    accounts.crm.button.click()
    choose_first(qtbot, accounts.crm.search)
    qtbot.keyClicks(accounts.form.stage, "Mine")
    qtbot.waitUntil(lambda: "Filled" in accounts.crm.message.text())
    accounts.saver.flush()
    settle(accounts)
    brief = brief_for("Globex")
    assert (brief.stage, brief.contacts[0].title) == ("Mine", "CFO")
