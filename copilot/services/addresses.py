"""A service's address from the settings, and whether a key may be sent there."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from copilot.errors import CopilotError


@dataclass(frozen=True)
class Address:
    url: str
    """http or https, without the `/v1` that the SDKs add."""
    host: str

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def may_get_key(self) -> bool:
        """A key never crosses a network unencrypted."""
        return self.url.startswith("https:") or self.is_loopback


def read_address(url: str, setting: str) -> Address:
    try:
        parts = urlsplit(url.strip())
        scheme = {"ws": "http", "wss": "https"}.get(parts.scheme, parts.scheme)
        if scheme in ("http", "https") and parts.hostname and parts.port != 0:
            path = parts.path.rstrip("/").removesuffix("/v1")
            return Address(f"{scheme}://{parts.netloc}{path}", parts.hostname)
    except ValueError:
        pass
    raise CopilotError(
        f"The setting {setting} is not a web address. Give one that starts with https:// or http://."
    )
