import os

import pytest
from hypothesis import settings

from tests.support.sound import SoundServer

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Only `sound_server` is ever reached, never this computer's own.
os.environ["PULSE_SERVER"] = "unix:/nonexistent"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, and sees none of this computer's keys."""
    for name in list(os.environ):
        if name.startswith(
            ("ANTHROPIC_", "DEEPGRAM_", "HUBSPOT_", "SALESFORCE_", "DISCOVERY_COPILOT_WEBHOOK")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("DISCOVERY_COPILOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def sound_server(_sound_server, monkeypatch):
    """A private PulseAudio server, as it is when new."""
    for name, value in _sound_server.environment.items():
        monkeypatch.setenv(name, value)
    yield _sound_server
    _sound_server.reset()


@pytest.fixture(scope="session")
def _sound_server():
    with SoundServer() as server:
        yield server


@pytest.fixture(scope="session")
def models():
    """The real local models."""
    from copilot.live.models import Models

    return Models()
