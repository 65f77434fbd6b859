"""Reading and correcting one saved call."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QCoreApplication, QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QLabel

from copilot.archive.exporters import FORMATS
from copilot.archive.journal import journal_lock, write_journal
from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.services import folders
from copilot.ui.launcher import Launcher
from copilot.ui.panels.item_row import Quote
from copilot.ui.preferences import Preferences
from copilot.ui.review.moment import moment
from copilot.ui.review.page import ReviewPage
from copilot.workflows import revising
from tests.support.calls import DISCOVERY, started, turns

SAID = turns(
    "Y: What is your role there?",
    "T: I run the finance team here",
    "Y: How do you close the month today?",
    "T: We do it in 😀 spreadsheets, ever since the Zanzibar merger",
    "Y: Thanks, goodbye",
    "T: Hello, this is <b>another</b> call",
)
CARD = ev.Guidance(
    0, "discovery_question", "low", 3, "spreadsheets", "Ask why.", "", "turn 3", "pain", None, 3, 38
)
EVENTS = [
    started(account="Acme"),
    *SAID[:2],
    ev.Chapter(0, "Introductions", 0),
    ev.Tick("role", "covered", 1, "I run the finance team", 1),
    ev.Question("current_process", "How do you do it today?", 1),
    ev.Note(19, "Sounds senior"),
    *SAID[2:4],
    ev.Chapter(1, "Closing the month", 2),
    ev.Tick("current_process", "mentioned", 3, "We do it in", 3),
    CARD,
    *SAID[4:],
    ev.Ended(60),
]
LEFT, KEY = Qt.MouseButton.LeftButton, Qt.Key


class Reviewer:
    def __init__(self, qtbot, page, launcher):
        self.qtbot, self.page, self.launcher = qtbot, page, launcher
        self.path = folders.calls() / "test-call.jsonl"

    def open(self, events=EVENTS, turn=None):
        write_journal(self.path, events)
        self.page.open(self.path, turn)
        self.settle()

    def settle(self):
        for _ in range(2):
            for run in (self.page.call.worker.run, self.launcher.with_models):
                done = threading.Event()
                run(lambda *_, done=done: done.set(), lambda _: None, print)
                assert done.wait(60)
                QCoreApplication.processEvents()

    def choose(self, menu, start):
        next(action for action in menu.actions() if action.text().startswith(start)).trigger()
        self.settle()

    def on_line(self, turn, start):
        self.page.board.transcript.point_at(turn)
        self.choose(self.page.line.menu, start)

    def press(self, button):
        if isinstance(button, str):
            buttons = self.page.findChildren(QAbstractButton)
            button = next(b for b in buttons if b.isVisible() and b.accessibleName() == button)
        button.click()
        self.settle()

    def texts(self, widget):
        return [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]

    @property
    def saved(self):
        return open_call(self.path)[0]


@pytest.fixture
def user(qtbot, models, monkeypatch):
    monkeypatch.setattr("copilot.live.models.Models", lambda: models)
    preferences, owner = Preferences({}), QObject()
    launcher = Launcher(preferences, owner)
    page = ReviewPage(preferences, launcher, None)
    qtbot.addWidget(page)
    page.setMinimumSize(683, 660)
    page.show()
    user = Reviewer(qtbot, page, launcher)
    user.open()
    yield user
    page.shut_down()
    launcher.close()
    preferences.files.close()


def test_the_gaps_come_first_and_their_quotes_lead_to_the_turn(qtbot, user):
    gaps = user.page.tabs.gaps
    shown = user.texts(gaps)
    assert "Only mentioned" in shown and DISCOVERY.items["role"].title not in shown
    assert user.page.form is None and user.page.width() == 683
    qtbot.mouseClick(next(q for q in gaps.findChildren(Quote) if q.isVisible()), LEFT)
    assert user.page.board.transcript.row_painter.highlight == (3, "We do it in")


def test_the_mouse_and_the_keys_show_the_call_as_it_stood(qtbot, user):
    timeline, rows = user.page.timeline, user.page.board.checklist.rows
    qtbot.mouseClick(timeline, LEFT, pos=QPoint(round(timeline.x_of(5)), 25))
    user.settle()
    assert rows["role"].box.checkState() == Qt.CheckState.Unchecked
    user.press(rows["role"].box)
    assert user.saved.items["role"].by == "local"
    qtbot.keyClick(timeline, KEY.Key_Right)
    user.settle()
    assert rows["role"].box.isChecked() and rows["current_process"].question.isVisible()
    qtbot.keyClick(timeline, KEY.Key_PageDown)
    assert timeline.seconds == 20
    timeline.go_to(CARD.at)
    user.settle()
    assert user.page.board.status.card.isVisible()
    qtbot.keyClick(timeline, KEY.Key_End)
    user.settle()
    assert user.page.tabs.isVisible() and not rows["current_process"].question.isVisible()
    assert [pin.kind for pin in timeline.pins] == ["Tick", "Card", "Note"]


def test_a_moment_follows_later_corrections_and_analyses(user):
    small = replace(DISCOVERY, stages=DISCOVERY.stages[-1:])
    for change in (ev.Mark("role", False, 60), ev.Swap(), ev.Trim(1), ev.Analysis(small, "local")):
        user.open([*EVENTS, change])
        then = moment(user.saved, [*EVENTS, change], 45)
        assert then.covered_count == 0 and then.turns == user.saved.turns[:5]


def test_a_corrected_tick_is_saved_and_learned_from(qtbot, user, monkeypatch):
    learned = []
    monkeypatch.setattr(revising, "learn_from", lambda path, models: learned.append(path))
    with qtbot.waitSignal(user.page.changed):
        user.press(user.page.board.checklist.rows["role"].box)
    assert user.saved.items["role"].is_open and learned == [user.path]
    assert DISCOVERY.items["role"].title in user.texts(user.page.tabs.gaps)


def test_names_account_and_colleagues_can_be_changed(user):
    user.choose(user.page.header.edits, "Rename")
    form = user.page.form
    form.title.setText("<i>Kick-off</i>")
    form.account.setText("Globex")
    list(form.speakers.values())[1].setText("Anil")
    user.press(form.yes)
    assert (user.saved.account, user.saved.turns[3].who) == ("Globex", "Anil")
    assert user.page.header.title.text() == "<i>Kick-off</i>" and user.page.form is None
    user.on_line(3, "Mark as a colleague")
    assert [user.saved.turns[n].who for n in (1, 3)] == ["Anil", "Colleague"]


def test_typing_survives_a_refusal_and_leaving_but_not_cancel(user):
    def retype(text):
        user.page.board.transcript.point_at(4)
        user.press("Correct")
        user.page.form.words.setPlainText(text)

    retype("Dropped")
    user.press(user.page.form.no)
    retype("Thanks, good night")
    with journal_lock(user.path):
        user.press(user.page.form.yes)
    assert "still going on" in user.page.header.message.text()
    assert user.saved.turns[4].text == "Thanks, goodbye"
    user.page.tabs.notes.field.setText("Half a thought")
    user.page.hide()
    user.page.shut_down()
    assert user.saved.turns[4].text == "Thanks, good night"
    assert [note.text for note in user.saved.notes] == ["Sounds senior", "Half a thought"]


def test_notes_are_added_at_a_line_rewritten_and_removed(user):
    notes = user.page.tabs.notes
    user.page.board.transcript.point_at(3)
    user.press("Add a note")
    notes.field.setText("Ask about this")
    user.press(notes.save)
    user.press("Edit the note at 0:30")
    notes.field.setText("Ask again")
    user.press(notes.save)
    user.press("Remove the note at 0:19")
    assert user.saved.notes == [ev.Note(30, "Ask again")] and not notes.field.text()


def test_a_card_is_marked_and_unmarked(user):
    tabs = user.page.tabs
    tabs.bar.setCurrentWidget(tabs.guidance)
    user.press(tabs.guidance.rows[0].used)
    assert "1 OFFERED, 1 USED" in user.texts(tabs.guidance)
    user.press(tabs.guidance.rows[0].used)
    assert user.saved.offers[0].used is None


def test_erasing_warns_and_takes_whole_words(user):
    user.on_line(3, "Erase")
    form = user.page.form
    assert "cannot be undone" in form.warning.text() and not form.yes.isEnabled()
    form.words.moveCursor(QTextCursor.MoveOperation.Start)
    form.words.find("anziba")
    assert "“Zanzibar”" in form.warning.text()
    user.press(form.yes)
    assert "Zanzibar" not in user.path.read_text() and "merger" in user.path.read_text()


def test_trimming_and_splitting_ask_first(user):
    user.on_line(4, "Trim")
    assert len(user.saved.turns) == 6
    user.press(user.page.confirm.yes)
    assert len(user.saved.turns) == 5
    user.on_line(2, "Split")
    user.press(user.page.confirm.yes)
    assert len(user.page.call.state.turns) == 2
    user.press("Open it")
    assert user.page.call.state.turns[0].text == SAID[2].text


def test_an_analysis_can_be_cancelled_or_use_another_template(user):
    before, held = user.path.read_bytes(), threading.Event()
    user.choose(user.page.header.edits, "Analyse")
    user.launcher.with_models(lambda _: held.wait(30), lambda _: None, print)
    user.page.form.yes.click()
    assert not user.page.header.edit.isEnabled()
    user.page.header.cancel.click()
    held.set()
    user.settle()
    assert user.path.read_bytes() == before and "Cancelled" in user.page.header.message.text()
    user.choose(user.page.header.edits, "Analyse")
    user.page.form.template.setCurrentIndex(1)
    user.press(user.page.form.yes)
    assert list(user.page.board.checklist.rows) == list(user.saved.items) != list(DISCOVERY.items)
    user.choose(user.page.header.edits, "Swap")
    user.press(user.page.confirm.yes)
    assert user.page.board.transcript.rows.row(0).who == "Them"


def test_every_format_is_exported_and_the_call_is_copied(user, tmp_path, monkeypatch):
    monkeypatch.setattr(
        QFileDialog, "getSaveFileName", lambda *asked: (str(tmp_path / f"out{asked[3][1:]}"), "")
    )
    for action in user.page.header.exports.actions():
        action.trigger()
    user.settle()
    assert {path.suffix[1:] for path in tmp_path.glob("out.*")} == set(FORMATS)
    assert SAID[1].text in QGuiApplication.clipboard().text()


def test_deleting_asks_first_and_closes_the_page(qtbot, user):
    user.choose(user.page.header.edits, "Delete")
    assert user.path.exists() and "cannot be undone" in user.page.confirm.question.text()
    with qtbot.waitSignal(user.page.closed):
        user.press(user.page.confirm.yes)
    assert not user.path.exists()


def test_a_damaged_call_gives_its_cause_and_hides_the_last_one(user):
    user.path.write_text("nonsense\n")
    user.page.open(user.path)
    user.settle()
    assert "line 1 is damaged" in user.page.header.message.text()
    assert not user.page.board.isVisible() and not user.page.header.export.isEnabled()


@pytest.mark.parametrize("said", [[], [replace(SAID[1], index=0, voice="unattributed")]])
def test_a_silent_call_or_one_microphone_claims_no_sides(qtbot, user, said):
    user.open([started(one_microphone=True), *said], turn=7)
    for place in (3, 2, 1):
        user.page.tabs.bar.setCurrentIndex(place)
    user.settle()
    assert "Speakers are not told apart" in user.texts(user.page.tabs.statistics)
    qtbot.keyClick(user.page.timeline, KEY.Key_Home)
    user.settle()
    assert user.page.board.status.isVisible()
