"""Where the user's files are."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    moved = os.environ.get("DISCOVERY_COPILOT_HOME")
    return Path(moved).expanduser() if moved else user_data_path("discovery-copilot", False)


def calls() -> Path:
    return home() / "calls"


def reviews() -> Path:
    return home() / "reviews"


def templates() -> Path:
    return home() / "templates"


def accounts() -> Path:
    return home() / "accounts"


def playbook() -> Path:
    return home() / "playbook"


def documents(setting: str) -> Path:
    return Path(setting).expanduser() if setting else playbook() / "documents"


def lessons() -> Path:
    return home() / "lessons"


def rate_sheet() -> Path:
    return home() / "rates.toml"


def lender_profile() -> Path:
    return home() / "lender.toml"


def outbox() -> Path:
    return home() / "outbox"


def settings_file() -> Path:
    return home() / "settings.toml"
