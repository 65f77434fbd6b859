import pytest

from copilot.plan.playbook import read_playbook
from copilot.services import folders
from copilot.ui.playbook.page import PlaybookPage
from tests.support.pages import settle, shown


@pytest.fixture
def page(qtbot):
    yield from shown(qtbot, PlaybookPage)


def saved(page):
    page.hide()
    page.show()
    settle(page)
    return read_playbook(folders.playbook())


def add(page, part, name):
    page.tabs.setCurrentWidget(entries := page.parts[part])
    entries.shelf.filter.setText(name)
    entries.shelf.add.click()
    settle(page)
    return entries


def test_a_shipped_response_can_be_reworded_and_reset(page):
    entries, shipped = page.parts["objections"], saved(page)
    entries.say.setPlainText("Compared with what?")
    assert saved(page).objections["price"].say == ("Compared with what?",)
    assert "why" not in (folders.playbook() / "objections.toml").read_text()
    entries.remove.click()
    entries.confirm.yes.click()
    settle(page)
    assert saved(page) == shipped
    assert entries.say.lines() == shipped.objections["price"].say


def test_an_unfinished_objection_is_kept_but_not_used(page):
    entries = add(page, "objections", "Union rules")
    entries.say.setPlainText("Which rule is it?")
    assert "union_rules" not in saved(page).objections
    assert "phrases" in entries.fault.text()
    entries.phrases.setPlainText("the union")
    assert saved(page).objections["union_rules"].say == ("Which rule is it?",)


def test_a_line_too_long_for_a_card_is_kept_and_hides_no_other_battlecard(page):
    add(page, "competitors", "Bill.com").say.setPlainText("How are approvals?")
    entries = add(page, "competitors", "Bill com")
    entries.say.setPlainText(long := "so " * 80 + "long")
    assert list(saved(page).competitors) == ["bill.com"]
    assert entries.say.lines() == (long,)
    assert len(add(page, "competitors", "BILL.COM").drafts) == 2


def test_a_broken_file_says_why_and_is_never_overwritten(page):
    folders.playbook().mkdir(parents=True)
    (path := folders.playbook() / "Objections.toml").write_text("[price\n")
    saved(page)
    entries = add(page, "objections", "New")
    assert "line 1" in entries.problem.text()
    assert not entries.form.isEnabled()
    assert path.read_text() == "[price\n"


def test_documents_say_what_was_read_and_answer_a_question(qtbot, page, tmp_path):
    (folder := tmp_path / "faq").mkdir()
    (folder / "faq.md").write_text("# Do you support single sign-on?\nYes, with SAML.\n")
    (folder / "deck.pptx").touch()
    documents = page.documents
    documents.use(str(folder))
    qtbot.keyClicks(documents.question, "Do you support single sign-on?\r")
    qtbot.waitUntil(lambda: bool(documents.source.text()), timeout=60_000)
    assert (documents.answer.text(), documents.source.text()) == ("Yes, with SAML.", "From faq.md")
    assert documents.read.item(0).text() == "faq.md"
    assert [each.text().split()[0] for each in documents.problems] == ["deck.pptx"]
