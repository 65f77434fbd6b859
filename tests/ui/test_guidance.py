from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from copilot.call import events as ev
from copilot.call.brief import Brief
from copilot.ui.panels import card_words
from tests.support.calls import DISCOVERY, state_after, turns

TALK = "Y: Have you looked at changing it?", "T: I can't move payroll in our busy season."
CARD = ev.Guidance(
    id=0,
    type="objection_response",
    priority="high",
    turn=1,
    trigger="can't move payroll",
    text="When would a switch be safest? We can run both side by side for one pay period.",
    rationale="They fear the changeover, not the product.",
    source="turn 0",
    subject="status_quo",
    competitor=None,
    heard=1,
    at=19,
)
TAILORED = ev.Tailored(0, "Which month is quietest for your restaurants? We could start then.", 20)


def place(widget):
    return widget.mapTo(widget.window(), QPoint()), widget.size()


def click(qtbot, widget):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


@pytest.fixture
def offered(call):
    call.play(*turns(*TALK), CARD)
    return call


@pytest.mark.parametrize("size", [(1200, 780), (683, 700)])
@pytest.mark.parametrize("repeats", [1, 20])
def test_a_card_moves_neither_question_nor_nudge_nor_newest_line(call, size, repeats):
    call.window.resize(*size)
    call.play(*turns(*TALK * repeats), ev.Status(True, "Get a number.", "Why.", 1))
    view, asked = call.board.transcript, call.board.checklist.rows[call.state.question.item]

    def places():
        newest = view.visualRect(view.rows.index(view.rows.rowCount() - 1)).bottomLeft()
        held = place(asked.question), place(call.board.status.nudge)
        return held, view.viewport().mapTo(call.window, newest)

    before = places()
    for event in (CARD, TAILORED, ev.Clear(0, 30)):
        call.play(event)
        assert places() == before


def test_the_longest_card_leaves_a_small_windows_checklist_alone(call):
    call.window.resize(683, 500)
    call.play(*turns(*TALK))
    before = place(call.board.checklist), place(call.board.status.nudge)
    call.play(replace(CARD, text="Something " * 70), replace(TAILORED, text="Otherwise " * 70))
    assert (place(call.board.checklist), place(call.board.status.nudge)) == before


def test_a_card_takes_no_focus_and_opens_no_window(call):
    call.page.note.setFocus()
    call.play(*turns(*TALK), CARD)
    assert call.board.status.card.caption.text() == "OBJECTION · STATUS QUO"
    assert QApplication.focusWidget() is call.page.note
    assert [w for w in QApplication.topLevelWidgets() if w.isVisible()] == [call.window]


def test_tailored_words_go_beneath_and_move_nothing_that_is_being_read(offered):
    card = offered.board.status.card
    before = [place(part) for part in (card.text, card.reason, card.used)]
    offered.play(TAILORED)
    assert [place(part) for part in (card.text, card.reason, card.used)] == before
    assert (card.text.text(), card.tailored.text()) == (CARD.text, TAILORED.text)
    assert place(card.tailored)[0].y() > place(card.text)[0].y()


@pytest.mark.parametrize(("keys", "used"), [("Ctrl+U", True), ("Ctrl+D", False)])
def test_a_card_is_marked_from_the_keyboard_even_while_typing(qtbot, offered, keys, used):
    offered.page.note.setFocus()
    qtbot.keySequence(offered.page.note, keys)
    offered.settle()
    assert offered.state.offers[0].used is used
    assert not offered.board.status.card.isVisible()


def test_the_trigger_and_a_turn_source_lead_to_their_turns(qtbot, offered):
    card, painter = offered.board.status.card, offered.board.transcript.row_painter
    click(qtbot, card.trigger)
    assert painter.highlight == (1, CARD.trigger)
    click(qtbot, card.source)
    assert painter.highlight == (0, "")


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("turn 1", "From what they said at 0:10"),
        ("brief: call_type", "From your brief: call type"),
        ("documents: price_list.md#2", "From your documents: price_list.md"),
        ("playbook: objections/status_quo", "From your playbook: status quo"),
        ("turn 99", "From turn 99"),
    ],
)
def test_a_source_is_named_in_friendly_words(source, words):
    assert card_words.source(replace(CARD, source=source), state_after(*TALK))[0] == words


def test_earlier_cards_can_be_marked_and_unmarked_after_the_call(qtbot, begin_call):
    offered = begin_call(kept=False)
    offered.play(*turns(*TALK), CARD)
    offered.play(ev.Use(0, False, "inferred", 25), replace(CARD, id=1, text="Second."))
    offered.page.call.end()
    qtbot.waitUntil(lambda: offered.page.call.finished)
    card = offered.board.status.card
    offered.page.footer.cards.click()
    assert (card.text.text(), card.use.text()) == ("Second.", "USE UNKNOWN")
    offered.board.deck.earlier.trigger()
    assert card.use.text() == "SEEMS NOT USED"
    for shown in ("USED", "USE UNKNOWN"):
        card.used.click()
        offered.settle()
        assert card.use.text() == shown


def test_a_new_card_is_not_hidden_by_an_earlier_one(offered):
    offered.board.deck.browse.trigger()
    offered.play(replace(CARD, id=1, text="Second."))
    assert offered.board.status.card.text.text() == "Second."


@pytest.mark.qt_log_ignore("does not support propagateSizeHints", extend=True)
def test_the_strip_grows_for_a_card_and_its_question_stays_put(call):
    strip = call.page.strip
    call.page.header.compact.click()
    call.play(*turns(*TALK))
    before = place(strip.question), strip.height()
    call.play(CARD, TAILORED)
    assert place(strip.question) == before[0]
    assert strip.card.tailored.visibleRegion().boundingRect() == strip.card.tailored.rect()
    strip.card.dismiss.click()
    call.settle()
    assert (place(strip.question), strip.height()) == before


def test_meddpicc_starts_from_the_brief_and_a_quote_leads_to_its_turn(qtbot, begin_call):
    call = begin_call(brief=Brief(meddpicc=("champion",)))
    call.window.resize(683, 700)
    call.play(*turns(*TALK), ev.LetterFound("pain", 1, "busy season", 1))
    marks = call.board.meddpicc.marks
    assert "brief" in marks["champion"].box.accessibleDescription()
    assert "busy season" in marks["pain"].box.toolTip()
    click(qtbot, marks["pain"].name)
    assert call.board.transcript.row_painter.highlight == (1, "busy season")
    for mark in marks.values():
        assert mark.visibleRegion().boundingRect() == mark.rect()
        assert mark.name.width() >= mark.name.sizeHint().width() - 2


def test_a_call_that_is_not_a_sale_shows_no_meddpicc(begin_call):
    assert not begin_call(template=replace(DISCOVERY, sales=False)).board.meddpicc.isVisible()


def test_pace_and_questions_join_the_talk_share(call):
    call.play(*turns(*TALK * 2))
    assert call.board.status.talk_share.text() == "You talk 50% · 45 wpm · 2 asked"


def test_the_cost_stays_after_the_call_and_admits_an_unknown_price(qtbot, begin_call):
    call = begin_call(judge="claude")
    call.play(ev.Usage("fast", 100, 900, 0, 50, 1, 0.02), ev.Usage("own", 50, 0, 0, 0, 2, None))
    assert "90% from cache" in call.page.footer.usage.toolTip()
    call.page.call.end()
    qtbot.waitUntil(call.window.notice.isVisible)
    assert (
        call.window.notice.text() == "Claude: 2 requests · 1,100 tokens · 1.5 s · at least $0.020"
    )
