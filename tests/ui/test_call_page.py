from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QWidget,
)

from copilot.archive import autosave
from copilot.call import events as ev
from copilot.ui.meters import Meter
from copilot.ui.text import set_tip
from tests.support.calls import DISCOVERY, turns


def test_the_status_claims_nothing_before_a_judge_has_spoken(call):
    status = call.board.status
    assert (status.caption.text(), status.talk_share.text()) == ("LISTENING", "")
    call.play(*turns("Y: Hello", "T: Hi there"), ev.Status(True, "Get a number.", "Why.", 1))
    assert (status.caption.text(), status.talk_share.text()) == ("ON TRACK", "You talk 50%")


def test_long_advice_does_not_move_the_transcript(call):
    before = call.board.status.height()
    call.play(ev.Status(False, "Slow down. " * 40, "Because. " * 90, None))
    assert call.board.status.height() == before


def test_a_fault_is_one_line_that_takes_no_focus_and_goes_when_mended(call):
    call.page.note.setFocus()
    call.play(ev.Fault(1, "microphone", "It has gone. Plug it in."))
    assert call.page.footer.notice.text() == "It has gone. Plug it in."
    assert call.page.strip.advice.text() == "It has gone. Plug it in."
    assert QApplication.focusWidget() is call.page.note
    assert [w for w in QApplication.topLevelWidgets() if w.isVisible()] == [call.window]
    call.play(ev.Fault(2, "microphone", ""))
    assert call.page.footer.notice.text() == ""


def test_pause_and_mute_work_from_the_keyboard_even_while_typing(qtbot, call):
    call.page.note.setFocus()
    for keys in ("Ctrl+P", "Ctrl+Shift+M"):
        qtbot.keySequence(call.page.note, keys)
    call.settle()
    assert call.state.paused and call.state.muted
    assert call.board.status.caption.text() == "PAUSED"
    assert (call.page.header.pause.text(), call.page.header.mute.text()) == ("Resume", "Unmute")


def test_a_note_belongs_to_the_moment_that_typing_began(qtbot, call):
    call.record.now = 12
    qtbot.keyClicks(call.page.note, "Send prices")
    call.record.now = 20
    for _ in range(2):
        qtbot.keyClick(call.page.note, Qt.Key.Key_Return)
    call.settle()
    assert call.state.notes == [ev.Note(12, "Send prices"), ev.Note(20, "")]


def test_devices_can_be_changed_during_a_call(call, monkeypatch):
    used = []
    monkeypatch.setattr(call.live, "use_devices", lambda *devices: used.append(devices))
    call.page.footer.devices.trigger()
    assert call.page.pickers.isVisible()
    call.page.pickers.microphone.picked.emit("pulse:headset")
    assert used == [("pulse:headset", "")]


def test_the_strip_takes_the_windows_place_and_gives_it_back(call):
    strip = call.page.strip
    call.page.header.compact.click()
    assert strip.isVisible() and not call.window.isVisible()
    assert strip.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    assert strip.question.text() == call.state.question.text
    strip.back.trigger()
    assert call.window.isVisible() and not strip.isVisible()


def test_quitting_from_the_strip_still_saves_the_call(qtbot, call):
    call.page.header.compact.click()
    with qtbot.waitSignal(call.window.closed):
        call.window.close()
    assert call.page.call.finished and not call.page.strip.isVisible()


def test_ending_a_saved_call_opens_its_review_even_from_the_strip(qtbot, call, reviews):
    window = call.window
    window.start_page.account.setText("Acme")
    call.play(*turns("T: Goodbye then"))
    call.page.header.compact.click()
    call.page.controls.end.trigger()
    qtbot.waitUntil(lambda: bool(window.review_page and window.review_page.board))
    assert reviews == [(call.journal, None)] and window.navigation.isVisible()
    assert not window.review_page.call.job and window.review_page.call.state.ended
    window.review_page.new_call.emit()
    assert window.start_page.isVisible() and window.start_page.account.text() == ""


def test_an_unsaved_call_stays_on_screen_until_a_new_one_is_asked_for(qtbot, begin_call, reviews):
    call = begin_call(kept=False)
    call.play(*turns("T: Goodbye then"))
    call.page.header.end.click()
    qtbot.waitUntil(lambda: call.page.call.finished)
    assert call.lines() == ["Them (0:00): Goodbye then"]
    call.page.footer.new_call.trigger()
    assert call.window.start_page.isVisible() and not reviews


def test_closing_the_window_first_saves_the_call_and_a_half_typed_note(qtbot, call):
    qtbot.keyClicks(call.page.note, "Call back Friday")
    with qtbot.waitSignal(call.window.closed):
        assert not call.window.close()
    assert "Call back Friday" in call.journal.with_suffix(".md").read_text()


@pytest.fixture
def blocked_folder(home, monkeypatch):
    monkeypatch.setattr(autosave, "_RETRY_S", 0.01)
    home.mkdir()
    (home / "calls").write_text("a file where the folder should be")
    return home / "calls"


def test_an_unsaved_call_holds_the_window_open_and_is_retried(qtbot, blocked_folder, call):
    call.window.close()
    qtbot.waitUntil(lambda: "is lost" in call.page.footer.notice.text())
    assert call.window.isVisible()
    assert call.page.header.where.text().endswith("Not saved")
    blocked_folder.unlink()
    qtbot.waitUntil(lambda: call.window.review_page is not None)
    assert call.journal.exists()


def test_what_people_wrote_is_never_markup(begin_call):
    markup = "<h1>R&D</h1>"
    call = begin_call(account=markup, template=replace(DISCOVERY, name=markup))
    labels = [label for top in (call.window, call.page.strip) for label in top.findChildren(QLabel)]
    assert call.page.header.title.text() == markup
    assert all(x.textFormat() == Qt.TextFormat.PlainText and not x.buddy() for x in labels)
    set_tip(call.page, markup)
    tip = QTextDocument()
    tip.setHtml(call.page.toolTip())
    assert tip.toPlainText() == markup


def test_every_control_has_an_accessible_name(call):
    kinds = QAbstractButton, QComboBox, QLineEdit, QAbstractItemView, Meter
    ours = [
        widget
        for top in (call.window, call.page.strip)
        for widget in top.findChildren(QWidget)
        if isinstance(widget, kinds) and type(widget).__module__.startswith("copilot.")
    ]
    assert ours
    assert [widget for widget in ours if not widget.accessibleName()] == []


def test_everything_fits_half_of_a_small_screen(begin_call):
    call = begin_call(account="A Very Long Company Name " * 8)
    call.window.resize(683, 700)
    call.play(ev.Fault(0, "judge", "Something went wrong. " * 12))
    header, board = call.page.header, call.board
    assert (call.window.width(), call.window.height()) == (683, 700)
    for part in (header.end, header.clock, header.where, board.chapters, call.page.note):
        assert part.visibleRegion().boundingRect() == part.rect()
    assert header.where.width() >= header.where.sizeHint().width()


def test_a_meter_repaints_only_when_its_lit_segments_change(qtbot, monkeypatch):
    qtbot.addWidget(meter := Meter("Level"))
    repaints = []
    monkeypatch.setattr(meter, "update", lambda: repaints.append(meter.lit))
    for level in (0, 0.02, 0.5, 0.52, 0.48, 0):
        meter.show_level(level)
    assert repaints == [5, 0]
