from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from copilot.archive.journal import line_of
from copilot.judges.claude_drafts import Drafter
from copilot.plan.template_shelf import Shelf
from copilot.plan.templates import find_template
from copilot.services import folders
from tests.support.calls import DISCOVERY, started, turns

CTRL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


@pytest.fixture
def visit(qtbot, launch):
    def visit(**overrides):
        page = launch(overrides).visit("Templates")
        qtbot.waitUntil(lambda: page.desk.template is not None)
        return page

    return visit


@pytest.fixture
def page(visit):
    return visit()


@pytest.fixture
def keys(qtbot):
    def keys(*presses):
        for press in presses:
            if isinstance(press, str):
                qtbot.keyClicks(QApplication.focusWidget(), press)
            else:
                qtbot.keyClick(QApplication.focusWidget(), *press)

    return keys


def saved(template_id):
    return find_template(template_id, folders.templates())


def retitle(page, keys, title):
    page.desk.select((0, 0))
    page.editor.focus("title")
    keys([Qt.Key.Key_Backspace], title)


def first(template):
    return template.stages[0].items[0]


def test_a_template_is_made_and_chosen_from_the_keyboard(qtbot, page, keys):
    save = Qt.Key.Key_S, CTRL
    keys((Qt.Key.Key_T, CTRL), "Site survey", save)
    assert "what a good call achieves" in page.message.text()
    keys("Quote it.", save, "Access", [Qt.Key.Key_Tab], "You say when we come.", save, "When?")
    with qtbot.waitSignal(page.chosen) as chosen:
        page.use_button.click()
    item = first(saved(*chosen.args))
    assert chosen.args == ["site-survey"]
    assert (item.title, item.speaker, item.questions) == ("Access", "you", ("When?",))


def test_a_built_in_is_saved_as_a_copy_and_can_be_restored(qtbot, page, keys):
    retitle(page, keys, "Mine")
    page.save.trigger()
    qtbot.waitUntil(lambda: not page.desk.current.unsaved)
    assert first(saved("discovery")) == replace(first(DISCOVERY), title="Mine")
    page.delete.trigger()
    assert first(saved("discovery")).title == "Mine"
    page.confirm.yes.click()
    qtbot.waitUntil(lambda: page.desk.template == DISCOVERY)
    assert saved("discovery") == DISCOVERY


def test_edits_for_the_coming_call_only_change_no_template(qtbot, page, keys):
    retitle(page, keys, "Today")
    with qtbot.waitSignal(page.once) as once:
        page.once_button.click()
    assert first(*once.args).title == "Today" and saved("discovery") == DISCOVERY


def test_an_invalid_edit_survives_a_crash(qtbot, visit, keys):
    retitle(visit(), keys, "")
    qtbot.waitUntil(lambda: Shelf(folders.templates()).read()[0]["discovery"].unsaved)
    page = visit()
    page.save.trigger()
    assert first(page.desk.template).title == ""
    assert page.editor.form.inputs["title"].fault.text() == "Give the item a title."


def test_undo_and_redo_cover_typing_and_structure_alike(page, keys):
    page.editor.add_item.trigger()
    keys("x", (Qt.Key.Key_Up, ALT))
    edited = page.desk.template
    keys(*[(Qt.Key.Key_Z, CTRL)] * 3)
    assert page.desk.template == DISCOVERY and not page.desk.current.unsaved
    for _ in range(3):
        page.redo.trigger()
    assert page.desk.template == edited


def test_an_item_is_dragged_to_another_stage_and_the_preview_follows(qtbot, page):
    outline, preview = page.editor.outline, page.editor.preview
    page.editor.show_pane(preview)
    rows = {place: at for at, (place, _, _) in enumerate(outline.lines)}
    start, end = (outline.visualItemRect(outline.item(rows[p])).center() for p in [(0, 0), (1,)])
    qtbot.mousePress(outline.viewport(), Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseMove(outline.viewport(), end + QPoint(0, 8))
    qtbot.mouseRelease(outline.viewport(), Qt.MouseButton.LeftButton, pos=end + QPoint(0, 8))
    assert page.desk.template.stages[1].items[0] == first(DISCOVERY)
    qtbot.waitUntil(lambda: preview.settled)
    titles = [item.title for item in page.desk.template.items.values()]
    assert [row.title.text() for row in preview.rows] == titles


def test_an_export_imports_as_another_template(qtbot, page, tmp_path, monkeypatch):
    for dialog in ("getSaveFileName", "getOpenFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(tmp_path / "out.toml"), ""))
    page.export.trigger()
    page.take_in.trigger()
    qtbot.waitUntil(lambda: page.desk.current.id != "discovery" and bool(page.desk.template))
    assert replace(page.desk.template, id="discovery") == DISCOVERY


def test_try_it_ticks_only_for_the_side_that_must_say_it(qtbot, page):
    words = "I'm the head of finance at the charity."
    folders.calls().mkdir(parents=True)
    events = started(account="Acme"), *turns("Y: What do you do?", f"T: {words}")
    (folders.calls() / "call.jsonl").write_text("".join(map(line_of, events)))
    trying = page.editor.trying
    page.editor.show_pane(trying)
    qtbot.waitUntil(lambda: trying.calls.count() == 1)
    trying.sentence.setText(words)
    tick = f"Would tick “{DISCOVERY.items['role'].title}”"
    for side, button, verdict in [
        (0, trying.try_button, tick),
        (1, trying.try_button, "Nothing would tick"),
        (1, trying.run_button, tick),
    ]:
        trying.speaker.setCurrentIndex(side)
        button.click()
        qtbot.waitUntil(lambda: trying.checklist is not None, timeout=60_000)
        assert trying.verdict.text().startswith(verdict)


def test_a_draft_changes_nothing_until_it_is_accepted(qtbot, page):
    drafting = page.editor.drafting
    drafting.pasted.setPlainText("What is your budget?\nWho signs the contract?")
    for button, count in [(drafting.discard_button, None), (drafting.accept_button, 2)]:
        drafting.draft_button.click()
        qtbot.waitUntil(lambda: drafting.proposal is not None)
        assert "Who signs the contract?" in drafting.review.toPlainText()
        button.click()
        assert len(page.desk.template.items) == (count or len(DISCOVERY.items))


def test_claudes_changes_never_replace_edits_made_meanwhile(qtbot, visit, keys, monkeypatch):
    monkeypatch.setattr(Drafter, "examples", lambda _, template: replace(template, goal="Win."))
    page = visit(judge="claude")
    drafting = page.editor.drafting
    drafting.examples_button.click()
    qtbot.waitUntil(lambda: drafting.proposal is not None)
    assert "+ Goal: Win." in drafting.review.toPlainText()
    retitle(page, keys, "Mine")
    drafting.accept_button.click()
    assert page.desk.template.goal == "Win."
    assert first(page.desk.shelved["discovery"].edited).title == "Mine"


def test_an_item_is_set_to_follow_another_by_its_title(page):
    page.editor.add_item.trigger()
    menu = page.editor.form.inputs["follows"].menu
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert page.desk.template.stages[-1].items[-1].follows == (first(DISCOVERY).id,)
