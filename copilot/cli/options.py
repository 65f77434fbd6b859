"""The user's settings, with a command's options laid over them."""

from argparse import Namespace
from typing import Any

from copilot.services.settings import Settings, load_settings

_OPTIONS = "template", "speech", "judge", "microphone", "call_audio", "keep_nothing"


def overrides(options: Namespace) -> dict[str, Any]:
    return {name: value for name in _OPTIONS if (value := getattr(options, name, None)) is not None}


def settings_for(options: Namespace) -> Settings:
    """A command's template is `discovery` unless it is given: the saved one is the window's."""
    return load_settings().model_copy(update={"template": "discovery"} | overrides(options))
