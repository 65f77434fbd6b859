"""Service keys: in the system keychain or the environment, and never in a file of ours."""

import os
import re
from contextlib import suppress
from typing import Literal

from copilot.errors import CopilotError

Service = Literal["deepgram", "claude", "hubspot", "salesforce", "webhook"]
Source = Literal["keychain", "environment"]

VARIABLES: dict[Service, str] = {
    "deepgram": "DEEPGRAM_API_KEY",
    "claude": "ANTHROPIC_API_KEY",
    "hubspot": "HUBSPOT_ACCESS_TOKEN",
    "salesforce": "SALESFORCE_TOKEN",
    "webhook": "DISCOVERY_COPILOT_WEBHOOK_SECRET",
}
NO_KEY = "none"
"""For a server that gets no key. Given nothing, the SDKs would go looking for one themselves."""
_KEYCHAIN = "discovery-copilot"


def name_of(service: Service) -> str:
    return {"hubspot": "HubSpot", "webhook": "webhook"}.get(service, service.title())


def find_key(service: Service) -> str | None:
    return _saved(service) or _in_environment(service) or None


def key_source(service: Service) -> Source | None:
    """Where the key in use comes from."""
    return "keychain" if _saved(service) else "environment" if _in_environment(service) else None


def require_key(service: Service) -> str:
    key = find_key(service)
    if not key:
        otherwise = ", or choose the local engine" if service in ("deepgram", "claude") else ""
        raise CopilotError(f"There is no {name_of(service)} key. {key_remedy(service)}{otherwise}.")
    return _checked(service, key)


def save_key(service: Service, key: str) -> None:
    import keyring

    key = _checked(service, key.strip())
    try:
        keyring.set_password(_KEYCHAIN, service, key)
    except Exception:
        raise CopilotError(
            f"There is no unlocked system keychain to keep the {name_of(service)} key in. "
            f"Set the environment variable {VARIABLES[service]} instead."
        ) from None


def remove_key(service: Service) -> None:
    """From the keychain. One in the environment is then used instead."""
    import keyring

    try:
        keyring.delete_password(_KEYCHAIN, service)
    except Exception:
        raise CopilotError(
            f"The {name_of(service)} key could not be removed. Unlock the system keychain, or"
            f" delete “{_KEYCHAIN}” there yourself."
        ) from None


def key_remedy(service: Service) -> str:
    return f"Save a valid key in the settings or set {VARIABLES[service]}"


def _saved(service: Service) -> str | None:
    import keyring

    # A locked or absent keychain fails with its backend's own exception types.
    with suppress(Exception):
        return keyring.get_password(_KEYCHAIN, service)
    return None


def _in_environment(service: Service) -> str:
    return os.environ.get(VARIABLES[service], "").strip()


def _checked(service: Service, key: str) -> str:
    if not re.fullmatch(r"[!-~]+", key):
        raise CopilotError(
            f"The {name_of(service)} key is empty, or holds a space or an unusual character. "
            "Copy it again."
        )
    return key
