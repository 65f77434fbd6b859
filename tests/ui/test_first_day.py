"""From an empty data folder to a second call that knows what the first one learned."""

import os
from pathlib import Path

from tests.support.sound import sample_audio

QUESTIONS = """Bakery call
1. What are you responsible for?
2. How many staff and orders do you have?
3. When do you need this in place?
"""


def picture(window, name):
    """With SCREENSHOTS set to a folder, each step is saved there."""
    if folder := os.environ.get("SCREENSHOTS"):
        window.grab().save(str(Path(folder, f"{name}.png")))


def start_call(qtbot, window):
    window.visit("Call")
    window.start_page.account.setText("Harbor Bakery")
    window.start_page.start.click()
    qtbot.waitUntil(
        lambda: bool(window.call_page and window.call_page.call.state.question), timeout=120_000
    )
    return window.call_page


def test_the_second_call_opens_with_what_the_first_one_learned(qtbot, launch, sound_server, home):
    assert not home.exists()
    window = launch()
    templates = window.visit("Templates")
    qtbot.waitUntil(lambda: templates.desk.template is not None)
    drafting = templates.editor.drafting
    drafting.pasted.setPlainText(QUESTIONS)
    drafting.draft_button.click()
    qtbot.waitUntil(lambda: drafting.proposal is not None, timeout=20_000)
    drafting.accept_button.click()
    picture(window, "template")
    templates.use_button.click()
    qtbot.waitUntil(lambda: window.preferences.settings.template != "discovery")

    accounts = window.visit("Accounts")
    accounts.open("Harbor Bakery")
    qtbot.waitUntil(lambda: accounts.account == "Harbor Bakery" and accounts.detail.isEnabled())
    qtbot.keyClicks(accounts.form.competitors, "OvenDesk")
    qtbot.waitUntil(lambda: not accounts.saver.unsaved)

    first = start_call(qtbot, window)
    state = first.call.state
    role, size, timing = state.template.items
    assert (state.template.name, state.brief.competitors) == ("Bakery call", ("OvenDesk",))
    sound_server.play_call(sample_audio(4))
    qtbot.waitUntil(lambda: state.items[size].status == "covered", timeout=60_000)
    first.header.end.click()
    qtbot.waitUntil(lambda: window.review_page is not None, timeout=20_000)
    picture(window, "ended")
    window.review_page.new_call.emit()
    assert window.start_page.isVisible()

    second = start_call(qtbot, window)
    state = second.call.state
    assert [progress.status for progress in state.items.values()] == ["known", "known", "pending"]
    assert (state.question.item, state.started.memory.gaps) == (timing, (timing,))
    assert "operations director" in second.board.checklist.rows[role].quote.text()
    picture(window, "second")
