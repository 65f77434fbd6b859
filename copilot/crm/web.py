"""One request to a CRM, and what its failure means for trying again."""

import ssl
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache
from typing import TYPE_CHECKING, Any

from copilot.archive.page import one_line
from copilot.crm.connection import Refused
from copilot.errors import CopilotError
from copilot.services.addresses import Address, read_address

if TYPE_CHECKING:
    import httpx

TIMEOUT_S = 20.0
RATE_LIMITED = 429
_BUSY = {423: 2.0, RATE_LIMITED: 10.0, 477: 60.0}
"""Statuses that promise nothing was written, with the wait if the reply names none."""
_DAILY_LIMIT_S = 3600.0
_LONGEST_WAIT_S = 24 * 3600.0


def secure_address(url: str, setting: str) -> Address:
    address = read_address(url, setting)
    if not address.may_get_key:
        raise CopilotError(f"The setting {setting} is not encrypted. Give an https:// address.")
    return address


def request(
    name: str, address: Address, method: str, url: str, headers: Mapping[str, str], **parts: Any
) -> "httpx.Response":
    """Returns only a success. A redirection is not followed, since it would take the key along."""
    import httpx

    try:
        with httpx.Client(
            timeout=TIMEOUT_S, trust_env=not address.is_loopback, verify=_certificates()
        ) as client:
            reply = client.request(method, url, headers=headers, **parts)
    except (httpx.InvalidURL, UnicodeError):
        raise Refused(f"{name}'s address cannot be used. Correct it in the settings.") from None
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
        raise Refused(
            f"Cannot reach {name} at {address.host} ({error}). Check the address and the network.",
            retry_after_s=0,
        ) from None
    except httpx.HTTPError as error:
        raise CopilotError(
            f"{name} gave no reply ({type(error).__name__}). Try again later.", retry_after_s=0
        ) from None
    if reply.is_success:
        return reply
    raise _failure(name, reply, headers.get("Authorization", "").removeprefix("Bearer "))


@contextmanager
def understood(name: str) -> Iterator[None]:
    """For reading a reply, which may have any shape."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError):
        raise CopilotError(
            f"The reply is not one that {name} gives. Check its address in the settings.",
            retry_after_s=0,
        ) from None


def text_of(value: Any) -> str:
    return "" if value is None else one_line(str(value))[:500]


@cache
def _certificates() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


def _failure(name: str, reply: "httpx.Response", key: str) -> CopilotError:
    status, body = reply.status_code, _error_body(reply)
    said = text_of(body.get("message") or body.get("error_description") or body.get("error"))
    said = said.replace(key, "…") if key else said
    cause = f"({status}: {said.rstrip('.')})" if said else f"({status})"
    if body.get("policyName") == "DAILY" or body.get("errorCode") == "REQUEST_LIMIT_EXCEEDED":
        wait_s = _asked_wait_s(reply) or _DAILY_LIMIT_S
        return Refused(f"{name}'s daily limit is used up {cause}. Wait.", RATE_LIMITED, wait_s)
    if status in _BUSY:
        wait_s = _asked_wait_s(reply) or _BUSY[status]
        return Refused(f"{name} is busy {cause}. Wait {wait_s:.0f} s.", status, wait_s)
    if status >= 500 or status == 408:
        wait_s = _asked_wait_s(reply)
        return CopilotError(f"{name} failed {cause}. Try again later.", retry_after_s=wait_s)
    what, remedy = {
        401: ("did not accept the key", "Connect it again in the settings"),
        403: ("denied access", "Give the key or its user that permission"),
        404: ("has no such record or address", "Check the record and the settings"),
    }.get(status, ("refused that", "Correct it, and try again"))
    if status < 400:
        what, remedy = "has moved", "Put its new address in the settings"
    return Refused(f"{name} {what} {cause}. {remedy}.", status)


def _error_body(reply: "httpx.Response") -> dict[str, Any]:
    with suppress(ValueError, LookupError, RecursionError):
        body = reply.json()
        body = body[0] if isinstance(body, list) else body
        if isinstance(body, dict):
            return body
    return {}


def _asked_wait_s(reply: "httpx.Response") -> float:
    asked = reply.headers.get("Retry-After", "").strip()
    try:
        if asked.isdecimal():
            return min(float(asked), _LONGEST_WAIT_S)
        wait_s = float(parsedate_to_datetime(asked).timestamp()) - time.time()
        return min(max(wait_s, 0.0), _LONGEST_WAIT_S)
    except (ValueError, OverflowError):
        return 0.0
