from PySide6.QtCore import Qt

from copilot.call import events as ev
from tests.support.calls import turns

LEFT = Qt.MouseButton.LeftButton


def test_a_correction_is_shown_beside_the_first_quote(call):
    call.play(
        *turns("T: We have fifty people", "T: Actually twenty people"),
        ev.Tick("scale", "covered", 0, "fifty people", 0),
        ev.Correction("scale", 1, "twenty people", 1),
    )
    row = call.board.checklist.rows["scale"]
    assert row.box.checkState() == Qt.CheckState.Checked
    assert (row.quote.text(), row.correction.text()) == (
        "“fifty people”",
        "Corrected: “twenty people”",
    )


def test_a_click_ticks_a_mentioned_item_and_another_unticks_it(qtbot, call):
    call.play(*turns("T: It hurts a bit"), ev.Tick("main_pain", "mentioned", 0, "It hurts", 0))
    box = call.board.checklist.rows["main_pain"].box
    assert box.checkState() == Qt.CheckState.PartiallyChecked
    for expected in (Qt.CheckState.Checked, Qt.CheckState.Unchecked):
        qtbot.mouseClick(box, LEFT)
        call.settle()
        assert box.checkState() == expected


def test_the_checklist_is_worked_with_arrows_and_space(qtbot, call):
    call.board.checklist.rows["role"].box.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Space):
        qtbot.keyClick(call.window.focusWidget(), key)
    call.settle()
    assert call.state.items["current_process"].status == "covered"


def test_skip_moves_the_question_to_another_item(qtbot, call):
    rows = call.board.checklist.rows
    qtbot.mouseClick(rows["role"].skip, LEFT)
    call.settle()
    assert [item for item, row in rows.items() if row.question.isVisible()] == ["current_process"]


def test_the_question_is_always_scrolled_into_view(call):
    call.window.resize(683, 500)
    for item in ("next_step", "role", "cost_of_problem"):
        call.play(ev.Question(item, "And what would that mean for the team? " * 2, None))
        question = call.board.checklist.rows[item].question
        assert question.visibleRegion().boundingRect() == question.rect()


def test_a_finished_call_cannot_be_ticked(qtbot, begin_call):
    call = begin_call(kept=False)
    call.page.header.end.click()
    qtbot.waitUntil(lambda: call.state.ended)
    with qtbot.assertNotEmitted(call.board.checklist.marked):
        qtbot.mouseClick(call.board.checklist.rows["role"].box, LEFT)


def test_an_ended_call_closes_up_at_once_where_the_question_was(call):
    call.settle()
    first, second, third = list(call.board.checklist.rows.values())[:3]
    assert first.height() > second.height()
    ended = call.state.snapshot()
    ended.apply(ev.Ended())
    call.board.checklist.show_state(ended, editable=False)
    assert second.y() - first.y() == third.y() - second.y()
