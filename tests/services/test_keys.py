import keyring
import pytest

from copilot.errors import CopilotError
from copilot.services.addresses import read_address
from copilot.services.keys import find_key, require_key, save_key


@pytest.fixture
def keychain(monkeypatch):
    saved = {}
    monkeypatch.setattr(keyring, "get_password", lambda _, name: saved.get(name))
    monkeypatch.setattr(keyring, "set_password", lambda _, name, key: saved.update({name: key}))


def test_a_saved_key_comes_before_the_environment_and_is_in_no_file(keychain, monkeypatch, home):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "from-environment\n")
    assert find_key("claude") == "from-environment"
    save_key("claude", " saved ")
    assert (find_key("claude"), find_key("deepgram")) == ("saved", None)
    assert not home.exists()


def test_a_missing_key_names_its_variable():
    with pytest.raises(CopilotError, match="DEEPGRAM_API_KEY"):
        require_key("deepgram")


def test_with_no_keychain_saving_points_to_the_variable():
    with pytest.raises(CopilotError, match="ANTHROPIC_API_KEY"):
        save_key("claude", "made-up")


@pytest.mark.parametrize("key", ["", "two words", "“quoted”"])
def test_a_badly_pasted_key_is_refused(keychain, key):
    with pytest.raises(CopilotError, match="Copy it again"):
        save_key("claude", key)


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://gateway.example", True),
        ("http://localhost:11434", True),
        ("http://[::1]:8080", True),
        ("http://gateway.example", False),
        ("http://127.0.0.1.example", False),
    ],
)
def test_a_key_never_crosses_a_network_unencrypted(url, allowed):
    assert read_address(url, "claude_url").may_get_key == allowed


def test_an_address_may_be_written_as_its_server_prints_it():
    assert read_address("ws://localhost:80/v1/", "deepgram_url").url == "http://localhost:80"


@pytest.mark.parametrize("url", ["", "localhost:11434", "http://", "http://localhost:port"])
def test_a_bad_address_names_its_setting(url):
    with pytest.raises(CopilotError, match="claude_url"):
        read_address(url, "claude_url")
