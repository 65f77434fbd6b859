import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QAbstractItemModelTester

from copilot.call import events as ev
from copilot.call.state import fold
from copilot.ui.panels.board import Board
from copilot.ui.panels.transcript_painter import RowPainter
from tests.support.calls import started, turns


def talk(count, first=0):
    numbers = range(first, first + count)
    return turns(
        *(f"{'YT'[n % 2]}: Line {n} " + "and so on " * (n % 30) for n in numbers), first=first
    )


def is_on_screen(view, place):
    return view.viewport().rect().contains(view.visualRect(view.rows.index(place)))


def test_a_listening_noise_does_not_split_a_paragraph(call):
    call.play(*turns("T: We run payroll.", "Y: Mm-hm.", "T: Every Monday."))
    assert call.lines() == ["Them (0:00): We run payroll. Every Monday."]
    assert call.board.transcript.rows.row(0).aside_text == "You: Mm-hm."


def test_partial_text_gives_way_to_its_turn(call):
    rows = call.board.transcript.rows
    QAbstractItemModelTester(rows, QAbstractItemModelTester.FailureReportingMode.Warning, rows)
    call.play(ev.Partial("them", 0, "We ran"))
    assert call.lines() == ["Them (0:00): We ran"]
    call.play(*turns("T: We run it."), ev.Partial("them", 9, "On"), ev.Partial("you", 10, "So"))
    assert call.lines() == ["Them (0:00): We run it. On", "You (0:10): So"]
    call.play(ev.Partial("them", 9, ""), ev.Partial("you", 10, ""))
    assert call.lines() == ["Them (0:00): We run it."]


def test_marks_stand_where_they_happened_though_words_arrive_late(call):
    first, second = turns("Y: Hello there", "T: One moment please")
    call.play(first, ev.Pause(18, True), second, ev.Pause(30, False), ev.Note(5, ""))
    heads = [line.split()[0] for line in call.lines()]
    assert heads == ["You", "Bookmark", "Them", "Paused", "Resumed"]


def test_it_follows_the_end_unless_the_user_scrolled_up(call):
    view = call.board.transcript
    call.play(*talk(40))
    assert is_on_screen(view, 39)
    view.verticalScrollBar().setValue(100)
    call.play(*talk(5, first=40))
    assert view.verticalScrollBar().value() == 100
    view.latest.trigger()
    call.play(*talk(5, first=45))
    assert is_on_screen(view, 49)
    call.window.resize(683, 700)
    call.settle()
    assert is_on_screen(view, 49)


def test_a_quote_and_a_chapter_each_lead_to_their_turn(qtbot, call):
    view, chapters = call.board.transcript, call.board.chapters.list
    call.play(*talk(200), ev.Tick("role", "covered", 59, "Line 59", 59))
    call.play(ev.Chapter(0, "Hello", 0), ev.Chapter(1, "Pay", 120), ev.Chapter(1, "Payroll", 120))
    qtbot.mouseClick(call.board.checklist.rows["role"].quote, Qt.MouseButton.LeftButton)
    call.settle()
    assert is_on_screen(view, 59)
    assert view.row_painter.highlight == (59, "Line 59")
    assert [chapters.item(n).text() for n in range(chapters.count())] == ["Hello", "Payroll"]
    middle = chapters.visualItemRect(chapters.item(1)).center()
    qtbot.mouseClick(chapters.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    call.settle()
    assert is_on_screen(view, 120)


def test_selected_paragraphs_are_copied_as_text(qtbot, call):
    call.play(*turns("Y: How many?", "T: About <b>ten</b>"))
    call.board.transcript.selectAll()
    qtbot.keyClick(call.board.transcript, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    copied = QGuiApplication.clipboard().text()
    QGuiApplication.clipboard().clear()
    assert copied == "You (0:00): How many?\nThem (0:10): About <b>ten</b>"


@pytest.mark.parametrize("sides", ["YT", "TT"])
def test_an_update_to_a_long_call_lays_out_only_a_screenful(qtbot, monkeypatch, sides):
    *past, last = turns(*(f"{sides[n % 2]}: This is sentence number {n}." for n in range(3000)))
    state = fold([started(), *past])
    qtbot.addWidget(board := Board(state))
    board.setFixedSize(1200, 700)
    with qtbot.waitExposed(board):
        board.show()
    measured = []
    monkeypatch.setattr(RowPainter, "height_of", lambda _, row, width: measured.append(row) or 50)
    state.apply(last)
    board.apply(last)
    qtbot.waitUntil(lambda: bool(measured))
    assert len(measured) < 50
    assert max(len(row.text) for row in measured) < 1000
