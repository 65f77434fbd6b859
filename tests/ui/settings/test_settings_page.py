import keyring
import pytest

from copilot.services.settings import Settings, change_settings, load_settings
from copilot.ui.settings.controls import Choice, Toggle, Typed
from tests.support import claude_server, deepgram_server
from tests.support.cloud import use_claude, use_deepgram


@pytest.fixture
def open_page(launch):
    return lambda: launch().visit("Settings")


@pytest.fixture
def keychain(monkeypatch):
    saved = {}
    monkeypatch.setattr(keyring, "get_password", lambda _, name: saved.get(name))
    monkeypatch.setattr(keyring, "set_password", lambda _, name, key: saved.update({name: key}))
    monkeypatch.setattr(keyring, "delete_password", lambda _, name: saved.pop(name))
    return saved


def result_of_test(qtbot, key):
    key.test.click()
    qtbot.waitUntil(key.test.isEnabled, timeout=30_000)
    return key.message.text()


def test_every_setting_has_a_control(open_page):
    page = open_page()
    here = {each._setting for kind in (Choice, Toggle, Typed) for each in page.findChildren(kind)}
    own_widgets = {"microphone", "call_audio", "guidance_off"}
    other_pages = {"template", "documents"}
    assert here | own_widgets | other_pages == set(Settings.model_fields)


def test_leaving_saves_what_was_typed_and_keeps_what_cannot_be_used(qtbot, open_page):
    page = open_page()
    claude = page.judge.claude
    page.speech.vocabulary.set_text("Zoë\n<b>Acme</b>, Zoë")
    claude.strong.set_text("my-own-model")
    claude.month_dollars.set_text("$40")
    claude.call_dollars.set_text("-1")
    claude.address.set_text("localhost")
    page.guidance.switches["qbr"].click()
    page.text_size.picked.emit("115")
    page.window().visit("Call")
    wanted = Settings(
        vocabulary=("Zoë", "<b>Acme</b>"),
        claude_strong_model="my-own-model",
        month_cap_dollars=40,
        guidance_off=("qbr",),
        text_size=115,
    )
    qtbot.waitUntil(lambda: load_settings() == wanted)
    assert (claude.call_dollars.text(), claude.address.text()) == ("-1", "localhost")
    assert "give a number" in claude.call_dollars.problem.text()
    assert "https://" in claude.address.problem.text()


def test_a_file_edited_by_hand_is_read_on_the_next_visit(qtbot, launch):
    window = launch()
    change_settings(vocabulary=("Acme",))
    page = window.visit("Settings")
    qtbot.waitUntil(lambda: page.speech.vocabulary.text() == "Acme")


def test_a_pasted_key_is_saved_then_tested_and_can_be_removed(
    qtbot, open_page, keychain, monkeypatch, home
):
    with deepgram_server.DeepgramServer() as server:
        use_deepgram(server, monkeypatch)
        key = open_page().speech.key
        qtbot.waitUntil(lambda: "environment" in key.source.text())
        key.field.setText("made-up-wrong-key")
        assert "did not accept the key" in result_of_test(qtbot, key)
        qtbot.waitUntil(lambda: "Using the key in the system keychain" in key.source.text())
        assert not key.field.text()
        assert not any(b"made-up" in f.read_bytes() for f in home.rglob("*") if f.is_file())
        key.remove.click()
        assert "It works" in result_of_test(qtbot, key)
        assert not keychain and "environment" in key.source.text()


def test_a_key_that_cannot_be_saved_stays_and_no_other_is_tested(qtbot, open_page, monkeypatch):
    with deepgram_server.DeepgramServer() as server:
        use_deepgram(server, monkeypatch)
        key = open_page().speech.key
        key.field.setText("made-up")
        assert "no unlocked system keychain" in result_of_test(qtbot, key)
        assert key.field.text() == "made-up" and not server.received


def test_claudes_test_tries_both_models_and_names_the_cause(qtbot, open_page, monkeypatch):
    with claude_server.ClaudeServer(lambda request: {}) as server:
        use_claude(server, monkeypatch)
        claude = open_page().judge.claude
        assert "It works" in result_of_test(qtbot, claude.key)
        qtbot.waitUntil(lambda: "of $25.00" in claude.spent.text())
        server.fail(402)
        assert "out of credit" in result_of_test(qtbot, claude.key)
        claude.strong.set_text("claude-misspelt")
        claude.strong.commit()
        assert not claude.key.message.text()
        assert "no model claude-misspelt" in result_of_test(qtbot, claude.key)


def test_the_sound_check_answers_in_place_and_leaving_cancels_it(qtbot, sound_server, open_page):
    change_settings(microphone="pulse:gone")
    page = open_page()
    check = page.sound_check
    check.button.click()
    qtbot.waitUntil(lambda: bool(check.findings), timeout=30_000)
    assert "“gone” is not there" in check.findings[0].text
    page.devices.microphone.picked.emit("")
    assert not check.findings
    check.button.click()
    qtbot.waitUntil(lambda: "chime" in check.prompt.text(), timeout=30_000)
    page.window().visit("Call")
    assert not check.running and not check.findings
