"""From the virtual devices, through the real engines, to the window and the disk."""

from copilot.archive.journal import read_journal
from copilot.call.state import fold
from tests.support.sound import sample_audio


def test_a_spoken_call_shows_in_the_window_and_is_saved(qtbot, launch, sound_server):
    window = launch()
    window.start_page.start.click()
    qtbot.waitUntil(lambda: window.call_page is not None, timeout=120_000)
    page, board = window.call_page, window.call_page.board
    sound_server.play_call(sample_audio(4))
    qtbot.waitUntil(lambda: "staff" in board.checklist.rows["scale"].quote.text(), timeout=60_000)
    assert "operations director" in board.checklist.rows["role"].quote.text()
    assert board.checklist.rows[page.call.state.question.item].question.text()
    assert [board.transcript.rows.row(place).who for place in range(4)] == ["You", "Them"] * 2
    assert board.chapters.list.count() and board.status.nudge.text()
    page.header.end.click()
    qtbot.waitUntil(lambda: window.review_page is not None, timeout=20_000)
    journal = page.call.live.journal
    assert fold(read_journal(journal)).items == page.call.state.items
    assert "operations director" in journal.with_suffix(".md").read_text("utf-8")
