import pytest

from copilot.call.brief import Brief, Contact
from copilot.services import folders
from copilot.ui.accounts.page import AccountsPage
from copilot.workflows.accounts import account_names, add_account, brief_for, memory_for
from tests.support.accounts import PLAN, PROMISE, save_call, tick
from tests.support.pages import settle, shown


@pytest.fixture
def page(qtbot):
    yield from shown(qtbot, AccountsPage)


def go_to(page, account):
    page.open(account)
    settle(page)


def test_every_field_is_saved_as_it_is_typed(qtbot, page):
    assert page.empty.isVisible()
    qtbot.keyClicks(page.shelf.filter, "<b>Acme\r")
    settle(page)
    form = page.form
    form.contacts.add.click()
    fields = [form.facts, form.notes, form.stage, form.competitors, form.minutes]
    for field, text in zip([*fields, *form.contacts.rows[0].fields], "abcd5efgh", strict=True):
        qtbot.keyClicks(field, text)
    for picker in form.role, form.call_type, form.health:
        picker.setCurrentIndex(1)
        picker.activated.emit(1)
    form.flags["pain"].click()
    qtbot.waitUntil(lambda: not page.saver.unsaved)
    people = (Contact(*"efgh"),)
    wanted = Brief(
        "<b>Acme", "ae", "discovery", 5, ("a",), "b", people, "c", "good", ("d",), ("pain",)
    )
    assert brief_for("<b>acme") == wanted
    go_to(page, "Other")
    go_to(page, "<B>ACME")
    assert form.brief() == wanted


def test_text_that_cannot_be_saved_stays_with_its_account(page):
    go_to(page, "Acme")
    page.form.notes.setPlainText(long := "word " * 5000 + "end")
    go_to(page, "Other")
    assert "limit of 20,000 characters" in page.status.text()
    assert page.form.brief() == Brief("Other")
    go_to(page, "Acme")
    assert page.form.notes.toPlainText() == long


def test_a_paragraph_pasted_as_a_fact_is_kept_whole(page):
    go_to(page, "Acme")
    page.form.facts.setPlainText(long := "word " * 300 + "end")
    go_to(page, "Other")
    assert " ".join(brief_for("Acme").facts) == long


def test_a_new_contact_is_next_in_the_tab_order(qtbot, page):
    go_to(page, "Acme")
    contacts = page.form.contacts
    contacts.add.click()
    contacts.add.click()
    page.form.facts.setFocus()
    visited = []
    for _ in range(12):
        page.focusNextChild()
        visited.append(page.focusWidget())
    people = [widget for row in contacts.rows for widget in (*row.fields, row.remove)]
    assert visited == [*people, contacts.add, page.form.notes]


def test_deleting_asks_first_and_a_pending_edit_does_not_bring_it_back(qtbot, page):
    go_to(page, add_account("Acme"))
    qtbot.keyClicks(page.form.stage, "x")
    page.delete.click()
    assert account_names() == ["Acme"]
    page.confirm.yes.click()
    settle(page)
    assert account_names() == []
    assert page.empty.isVisible()


def test_a_promise_is_ticked_off_on_the_page(page):
    save_call(1, tick("role"), PROMISE)
    go_to(page, "acme")
    page.past.promises["call-1/0"].click()
    go_to(page, "acme")
    assert page.past.promises["call-1/0"].isChecked()
    assert memory_for("Acme", PLAN).owed == ()


def test_a_broken_brief_says_why_and_cannot_be_typed_over(page):
    folders.accounts().mkdir(parents=True)
    (folders.accounts() / "Acme.toml").write_text("minutes = 0")
    go_to(page, "acme")
    assert "Acme.toml, line 1" in page.problem.text()
    assert not page.form.isEnabled()
