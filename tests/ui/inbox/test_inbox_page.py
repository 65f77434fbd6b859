import threading

import pytest
from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from copilot.crm.connection import Match, Outcome
from copilot.services.settings import Settings
from copilot.ui.launcher import Launcher, Request
from copilot.workflows import reviewing, sending
from tests.support import crm_server
from tests.support.reviews import of_type, save_call
from tests.support.webhook_server import WebhookServer

KEY, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.page = qtbot, window, window.visit("Inbox")
        self.settle()

    def settle(self):
        workers = self.page.desk.worker, self.window.errands.network, self.window.preferences.files
        for _ in range(3):
            for run in (*(worker.run for worker in workers), self.window.launcher.with_models):
                done = threading.Event()
                run(lambda *_, done=done: done.set(), lambda _: None, print)
                assert done.wait(60)
                QCoreApplication.processEvents()

    def stored(self, type):
        return of_type(reviewing.load("loan"), type)[0]

    def choose(self, type=None):
        assert self.page.list.choose(("loan", self.stored(type).id if type else ""))
        self.page.list.setFocus()

    def press(self, key, *modifier):
        self.qtbot.keyClick(self.window.focusWidget(), key, *modifier)
        self.settle()

    def type(self, editor, text):
        editor.setFocus()
        editor.selectAll()
        self.qtbot.keyClicks(editor, text)
        self.press(KEY.Key_Escape)


@pytest.fixture(autouse=True)
def _shared_models(monkeypatch, models):
    monkeypatch.setattr(Launcher, "models", lambda self: models)


@pytest.fixture
def user(qtbot, launch, models):
    reviewing.review_call(save_call(account="Dana"), Settings(), models)
    return User(qtbot, launch())


def test_keys_decide_move_on_and_open_the_quoted_turn(user, reviews):
    user.choose("summary")
    user.press(KEY.Key_A)
    user.press(KEY.Key_R)
    assert [user.stored(t).state for t in ("summary", "action_item")] == ["approved", "rejected"]
    user.choose("appointment")
    user.press(KEY.Key_O)
    assert [(p.stem, turn) for p, turn in reviews] == [
        ("loan", user.stored("appointment").draft.turn)
    ]


def test_edits_are_saved_and_outlast_a_second_review(user):
    user.choose("appointment")
    zone = user.stored("appointment").draft.fields["start"][-6:]
    user.type(user.page.artifact.text, "A rate <b>review</b>")
    user.type(user.page.artifact.inputs["start"], "2027-01-20 15:30")
    user.press(KEY.Key_R, CTRL)
    draft = user.stored("appointment").draft
    assert (draft.text, draft.fields["start"]) == (
        "A rate <b>review</b>",
        f"2027-01-20T15:30:00{zone}",
    )


def test_a_meetings_text_follows_its_new_time(user):
    user.choose("appointment")
    user.type(user.page.artifact.inputs["time_zone"], "America/New_York")
    user.type(user.page.artifact.inputs["start"], "2027-07-20 15:30")
    assert user.stored("appointment").draft.fields["start"] == "2027-07-20T15:30:00-04:00"
    assert "on Tuesday 20 Jul 2027, 15:30" in user.page.artifact.text.toPlainText()


def test_an_unreadable_date_stays_typed_and_stops_approval(user):
    user.choose("action_item")
    user.type(user.page.artifact.inputs["due"], "soonish")
    user.press(KEY.Key_A)
    assert "2027-01-22" in user.page.message.text()
    assert user.stored("action_item").state == "pending_review"
    user.choose("action_item")
    assert user.page.artifact.inputs["due"].text() == "soonish"


def test_with_no_crm_one_key_approves_the_essentials_and_copies_them(user, tmp_path, monkeypatch):
    user.choose("action_item")
    user.press(KEY.Key_R)
    user.press(KEY.Key_Return, CTRL)
    states = [user.stored(t).state for t in ("summary", "appointment", "action_item", "email")]
    assert states == ["approved", "approved", "rejected", "pending_review"]
    assert QGuiApplication.clipboard().text().startswith("SUMMARY\nDana")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "m.ics"), ""))
    next(a for a in user.page.delivery.menu.actions() if ".ics" in a.text()).trigger()
    user.settle()
    assert b"BEGIN:VEVENT" in (tmp_path / "m.ics").read_bytes()


def test_nothing_reaches_the_crm_until_the_key_that_sends(user, monkeypatch):
    monkeypatch.setenv("DISCOVERY_COPILOT_WEBHOOK_SECRET", crm_server.KEY)
    with WebhookServer() as server:
        user.window.preferences.change(**server.settings)
        user.choose("summary")
        user.press(KEY.Key_A)
        assert not server.requests
        user.press(KEY.Key_Return, CTRL)
    assert set(server.kinds) == {"note", "task", "meeting"}
    assert [user.stored(t).state for t in ("summary", "testimonial")] == [
        "delivered",
        "pending_review",
    ]
    assert user.page.delivery.outcome.text() == f"{len(server.made)} sent."


def test_an_ambiguous_record_is_asked_for_and_then_sent_to(user, monkeypatch):
    found = Match("deal", "1", "Dana Lee"), Match("deal", "2", "Dana Wu")

    def send(call, settings):
        linked = sending.linked(call, settings)
        return Outcome(sent=3) if linked else Outcome(needs_record=True, matches=found)

    monkeypatch.setattr(sending, "send", send)
    user.window.preferences.change(crm="hubspot", hubspot_url="http://127.0.0.1:9")
    user.press(KEY.Key_Return, CTRL)
    search = user.page.delivery.picker.search
    search.results.setCurrentRow(1)
    search.use.click()
    user.settle()
    assert sending.linked("loan", user.window.preferences.settings) == found[1]
    assert user.page.delivery.outcome.text() == "3 sent."


def test_the_outbox_is_tried_off_the_ui_thread_and_shown(user, monkeypatch):
    def flush(_):
        return Outcome(waiting=2, problem=threading.current_thread().name)

    monkeypatch.setattr(sending, "flush_outbox", flush)
    user.window.preferences.change(crm="webhook")
    assert user.window.errands.timer.isActive()
    user.window.errands.timer.timeout.emit()
    user.settle()
    assert user.page.notices.text() == "Outbox: 2 waiting. sending"


def test_a_corrected_fact_recomputes_the_table(user):
    user.choose("scenarios")
    table = user.page.artifact.table
    assert table.topLevelItem(0).text(1) == "6.625%"
    user.type(user.page.facts.entries["rate_percent"], "5.5")
    assert table.isVisible()
    assert table.topLevelItem(0).text(1) == "5.5%"


def test_the_recipient_roles_and_capture_are_kept(user):
    user.choose()
    user.type(user.page.call.confirmed["recipient"], "dana@example.org")
    user.page.call.roles["Them"].picked.emit("realtor")
    user.page.call.capture.picked.emit("in_person")
    user.settle()
    review = reviewing.load("loan")
    assert review.confirmed == {"recipient": "dana@example.org"}
    assert (review.roles["Them"], review.capture) == ("realtor", "in_person")


def test_marketing_sits_apart(user):
    idea = "loan", user.stored("testimonial").id
    assert not user.page.list.choose(idea)
    user.page.tabs.setCurrentIndex(2)
    assert user.page.list.choose(idea)
    assert "permission" in user.page.artifact.caution.text()


def test_follow_up_reviews_any_saved_call(user):
    user.window.review(save_call(id="older"))
    header = user.window.review_page.header
    user.qtbot.waitUntil(header.follow_up.isEnabled)
    header.follow_up.trigger()
    user.settle()
    assert user.page.isVisible()
    assert user.page.list.key[0] == "older"


def test_a_rule_chosen_in_settings_is_saved(user):
    user.window.visit("Settings").approval.pickers["summary"].picked.emit("0.9")
    user.settle()
    assert reviewing.read_rules()["summary"] == 0.9


def test_a_call_is_reviewed_when_it_ends(call, qtbot):
    call.page.call.end()
    qtbot.waitUntil(lambda: reviewing.load("call") is not None and not call.window.call_page)


def test_start_does_not_wait_for_a_long_job(launch, qtbot, monkeypatch):
    launcher, held, preparing = launch().launcher, threading.Event(), threading.Event()
    monkeypatch.setattr(Launcher, "_prepare", lambda *_: preparing.set())
    launcher.with_models(lambda _: held.wait(30), lambda _: None, print)
    launcher.start(Request())
    try:
        qtbot.waitUntil(preparing.is_set)
    finally:
        held.set()
