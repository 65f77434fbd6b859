import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, and sees none of this computer's keys."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "DEEPGRAM_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setenv("DISCOVERY_COPILOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
