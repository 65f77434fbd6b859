import ctypes
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QGuiApplication

from copilot.services.settings import Settings
from copilot.ui import sharing
from copilot.ui.whereabouts import consent_sentence


def test_a_call_says_what_leaves_in_the_window_and_the_strip(begin_call):
    page = begin_call(speech="deepgram", judge="claude").page
    assert page.footer.leaves.isVisible()
    assert "unmasked audio" in page.footer.leaves.text()
    assert "masked transcript" in page.footer.leaves.text()
    assert "unmasked audio to Deepgram" in page.strip.leaves.text()


def test_a_call_that_keeps_nothing_says_so_and_is_no_replay(qtbot, begin_call):
    page = begin_call(kept=False).page
    assert page.header.where.text().endswith("Nothing is kept")
    assert page.footer.devices.isEnabled()
    page.call.end()
    qtbot.waitUntil(lambda: page.call.finished)
    assert page.footer.notice.text().startswith("Nothing is kept")
    assert not page.footer.open_page.isVisible()


@pytest.mark.parametrize(
    ("choices", "said", "unsaid"),
    [
        ({}, "all on my computer. I keep the transcript", "sends"),
        ({"keep_nothing": True}, "no recording or transcript", "keep the"),
        ({"speech": "deepgram"}, "the audio to Deepgram", "my computer"),
        ({"judge": "claude"}, "the text to Anthropic’s Claude", "my computer"),
        ({"judge": "claude", "claude_url": "https://llm.example"}, "llm.example", "Anthropic"),
    ],
)
def test_the_consent_sentence_is_true_for_the_choices(choices, said, unsaid):
    sentence = consent_sentence(Settings(**choices))
    assert said in sentence and unsaid not in sentence


def test_the_reminder_is_seen_above_start_and_follows_the_choices(qtbot, launch):
    window = launch()
    window.resize(683, 700)
    page, consent = window.start_page, window.start_page.consent
    page.privacy.keep_nothing.click()
    consent.copy.click()
    assert "no recording or transcript" in QGuiApplication.clipboard().text()
    for part in (consent.sentence, page.start):
        qtbot.waitUntil(lambda part=part: part.visibleRegion().boundingRect() == part.rect())
    window.preferences.change(consent_reminder=False)
    assert not consent.isVisible()


@pytest.fixture
def system(monkeypatch):
    """Stands in for the named platform's libraries."""

    def stand_in(platform):
        library = Mock()
        monkeypatch.setattr(sharing, "QGuiApplication", Mock(platformName=lambda: platform))
        monkeypatch.setattr(sharing, "ctypes", Mock(wraps=ctypes, CDLL=lambda name: library))
        return library

    return stand_in


def test_both_windows_are_hidden_and_again_when_a_handle_changes(qapp, system, begin_call):
    affinity = system("windows").SetWindowDisplayAffinity

    def asked():
        return {each.args[0].value: each.args[1].value for each in affinity.call_args_list}

    call = begin_call()
    call.page.header.compact.click()
    assert asked() == {call.window.winId(): 0x11, call.page.strip.winId(): 0x11}
    affinity.reset_mock()
    qapp.sendEvent(call.window, QEvent(QEvent.Type.WinIdChange))
    assert asked() == {call.window.winId(): 0x11}
    call.window.preferences.change(hide_from_sharing=False)
    assert list(asked().values()) == [0, 0]


def test_a_refusal_to_hide_is_admitted(system, launch):
    system("windows").SetWindowDisplayAffinity.return_value = 0
    assert "refused" in launch().start_page.privacy.sharing.text()


def test_macos_is_asked_and_nothing_is_promised_of_newer_versions(system, launch):
    objc = system("cocoa")
    objc.sel_registerName.side_effect = bytes
    objc.objc_msgSend.return_value = 7
    assert "may ignore" in launch().start_page.privacy.sharing.text()
    objc.objc_msgSend.assert_called_with(7, b"setSharingType:", 0)


def test_linux_says_that_it_cannot_hide(system, launch):
    library = system("xcb")
    privacy = launch().start_page.privacy
    assert "cannot be hidden" in privacy.sharing.text()
    assert not library.mock_calls
