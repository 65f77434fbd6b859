import threading

import pytest
from PySide6.QtCore import Qt

from copilot import bundled
from copilot.errors import CopilotError
from copilot.live import prepare
from copilot.services import folders
from copilot.services.settings import change_settings, load_settings
from copilot.ui.theme import DARK, LIGHT, colours
from tests.support.sound import tone


def pick(picker, value):
    index = picker.findData(value)
    assert index >= 0
    picker.setCurrentIndex(index)
    picker.activated.emit(index)


@pytest.fixture
def setups(monkeypatch):
    """What Start asks the engine for. Each request is refused."""
    asked = []

    def refuse(setup, models, progress):
        assert threading.current_thread() is not threading.main_thread()
        asked.append(setup)
        raise CopilotError("No microphone was found. Plug one in.")

    monkeypatch.setattr(prepare, "prepare", refuse)
    return asked


def test_a_failed_start_says_why_and_keeps_what_was_typed(qtbot, launch, setups):
    page = launch().start_page
    qtbot.keyClicks(page.account, "Acme")
    qtbot.keyClick(page.account, Qt.Key.Key_Return)
    qtbot.waitUntil(page.problem.isVisible)
    assert page.problem.text() == "No microphone was found. Plug one in."
    assert page.start.isEnabled()
    assert page.account.text() == setups[0].account == "Acme"


def test_the_sample_call_ignores_the_remembered_template(qtbot, launch, setups):
    change_settings(template="gone")
    launch().start_page.sample.click()
    qtbot.waitUntil(lambda: bool(setups))
    assert (setups[0].file, setups[0].template.id) == (bundled.DEMO_CALL, "discovery")


def test_choices_are_saved_and_command_line_options_are_not(qtbot, launch):
    window = launch({"speech": "deepgram"})
    page = window.start_page
    assert "api.deepgram.com" in page.privacy.leaves.text()
    window.preferences.change(judge="claude")
    qtbot.waitUntil(lambda: load_settings().judge == "claude")
    assert load_settings().speech == "local"
    assert "api.anthropic.com" in page.privacy.leaves.text()


def test_a_broken_settings_file_is_reported_and_never_overwritten(qtbot, home, launch):
    home.mkdir()
    folders.settings_file().write_text("theme = ")
    window = launch()
    assert "settings.toml" in window.start_page.settings_problem.text()
    assert colours() == LIGHT
    with qtbot.waitSignal(window.preferences.problem_changed):
        window.preferences.change(theme="dark")
    assert colours() == DARK
    assert folders.settings_file().read_text() == "theme = "


def test_a_broken_template_is_listed_with_its_problem(launch):
    folders.templates().mkdir(parents=True)
    (folders.templates() / "mine.toml").write_text("name = ")
    templates = launch().start_page.templates
    pick(templates.picker, "mine")
    assert templates.picker.currentText() == "mine.toml (cannot be read)"
    assert "mine.toml" in templates.about.text()


def test_a_failed_download_can_be_retried_and_shows_its_progress(qtbot, launch, monkeypatch):
    attempts, finish = [], threading.Event()

    def warm(self, settings, progress):
        attempts.append(settings)
        if len(attempts) == 1:
            raise CopilotError("Check the network.")
        progress(30_000_000, 120_000_000)
        finish.wait(10)

    monkeypatch.setattr(prepare.Models, "warm", warm)
    download = launch(warm=True).start_page.download
    qtbot.waitUntil(download.retry.isVisible)
    assert download.message.text() == "Check the network."
    download.retry.click()
    qtbot.waitUntil(lambda: "30 of 120 MB" in download.message.text())
    finish.set()
    qtbot.waitUntil(download.isHidden)


def test_each_meter_moves_with_its_own_device(qtbot, sound_server, launch):
    devices = launch().start_page.devices
    qtbot.waitUntil(lambda: devices.microphone.count() > 1)
    assert devices.microphone.itemText(0) == "System default"
    sound_server.play("speakers", tone(440, 10))
    qtbot.waitUntil(lambda: devices.them.lit > 0)
    assert devices.you.lit == 0


def test_a_missing_device_is_named_and_never_replaced(qtbot, sound_server, launch):
    change_settings(microphone="pulse:headset")
    page = launch().start_page
    qtbot.waitUntil(lambda: "“headset” is not there" in page.sound_message.text())
    assert page.devices.microphone.currentText() == "Not connected: headset"


def test_a_brief_reaches_the_call_and_names_the_type_to_switch_off(qtbot, launch, setups, tmp_path):
    (brief := tmp_path / "acme.toml").write_text('account = "Acme"\ncall_type = "qbr"')
    page = launch(brief=brief).start_page
    qtbot.waitUntil(lambda: "QBR" in page.guidance.text())
    page.guidance.click()
    page.start.click()
    qtbot.waitUntil(lambda: bool(setups))
    assert (setups[0].brief.account, setups[0].settings.guidance_off) == ("Acme", ("qbr",))
    page.reset()
    assert page.brief.path is None and page.guidance.isChecked()


def test_a_broken_brief_says_why_and_starts_no_call(qtbot, launch, setups, tmp_path):
    (brief := tmp_path / "acme.toml").write_text("account = ")
    page = launch(brief=brief).start_page
    page.start.click()
    qtbot.waitUntil(page.problem.isVisible)
    assert "acme.toml" in page.problem.text() and not setups
