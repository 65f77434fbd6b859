import json
import os

import pytest

from copilot.cli.main import main
from copilot.services.settings import change_settings
from copilot.workflows import doctor as checks
from tests.support.claude_server import ClaudeServer
from tests.support.cloud import use_claude, use_deepgram
from tests.support.command import run
from tests.support.deepgram_server import DeepgramServer


@pytest.fixture
def doctor(sound_server, capsys, monkeypatch):
    """Gives the exit status, and the status and text of each check that is not ok."""
    monkeypatch.setattr(checks, "Moonshine", lambda: None)
    monkeypatch.setattr(checks, "Reader", lambda: None)
    monkeypatch.setattr(checks, "cached_files", lambda model: True)

    def doctor():
        status = main(["doctor", "--json"])
        report = json.loads(capsys.readouterr().out)
        assert report["ok"] == (status == 0)
        faults = [each for each in report["checks"] if each["status"] != "ok"]
        return status, {each["check"]: f"{each['status']}: {each['text']}" for each in faults}

    return doctor


def test_a_new_computer_is_ready_and_nothing_is_downloaded_or_made(sound_server, home, tmp_path):
    cache = tmp_path / "cache"
    done = run("doctor", env=os.environ | {"HF_HOME": str(cache), "HF_HUB_CACHE": str(cache)})
    assert done.returncode == 0, done.stdout
    assert "will be downloaded" in done.stdout
    assert "sound" not in [line.split()[1] for line in done.stdout.splitlines()]
    assert not cache.exists() and not home.exists()


def test_a_broken_file_fails_only_if_a_call_needs_it(doctor, home):
    for name in ("templates/mine.toml", "playbook/objections.toml"):
        (home / name).parent.mkdir(parents=True)
        (home / name).write_text("name = ")
    (home / "settings.toml").write_text("thme = 'dark'")
    status, faults = doctor()
    assert (status, set(faults)) == (0, {"settings", "templates", "playbook"})
    change_settings(template="mine")
    status, faults = doctor()
    assert status == 1 and faults["templates"].startswith("fail")


def test_one_fault_hides_no_other(doctor, home):
    change_settings(microphone="pulse:gone", judge="claude")
    (home / "calls").write_text("")
    status, faults = doctor()
    assert status == 1
    assert "“gone”" in faults["devices"] and "ANTHROPIC_API_KEY" in faults["keys"]
    assert faults["folders"].startswith("fail")


def test_only_a_chosen_service_is_contacted(doctor, monkeypatch):
    with ClaudeServer(lambda request: {}) as claude, DeepgramServer() as deepgram:
        use_claude(claude, monkeypatch)
        use_deepgram(deepgram, monkeypatch)
        change_settings(speech="local", judge="local")
        assert doctor() == (0, {})
        assert not claude.received and not deepgram.received
        change_settings(speech="deepgram", judge="claude")
        assert doctor() == (0, {})
        assert (len(claude.requests), len(deepgram.queries), deepgram.audio_s) == (2, 1, 0)
        deepgram.refuse(402)
        status, faults = doctor()
        assert status == 1 and "out of credit" in faults["keys"]
