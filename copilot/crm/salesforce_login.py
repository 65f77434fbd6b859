"""Signing in to Salesforce as a public client, with PKCE, and renewing the token."""

import base64
import hashlib
import secrets
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from filelock import FileLock

from copilot.crm import web
from copilot.crm.connection import Refused
from copilot.errors import CopilotError
from copilot.files import make_private_folder
from copilot.services import folders, keys
from copilot.services.addresses import Address
from copilot.services.settings import Settings

PORT = 17171
"""Fixed, because the org's app has to list the callback address."""
_WAIT_S = 180.0
_REFRESH = "refresh:"
"""Starts a saved key that is a refresh token. Any other is an access token."""


def callback_url(port: int = PORT) -> str:
    return f"http://localhost:{port}/callback"


def org_address(settings: Settings) -> Address:
    if not settings.salesforce_url:
        raise CopilotError("Salesforce's address is missing. Give your org's in the CRM settings.")
    return web.secure_address(settings.salesforce_url, "salesforce_url")


def access_token(settings: Settings) -> str:
    """One renewal at a time, in any process: each may end the refresh token before it."""
    make_private_folder(folders.outbox())
    with FileLock(folders.outbox() / "signing-in.lock", mode=0o600):
        if not keys.find_key("salesforce"):
            variable = keys.VARIABLES["salesforce"]
            raise Refused(f"You are not signed in to Salesforce. Sign in, or set {variable}.", 401)
        key = keys.require_key("salesforce")
        if not key.startswith(_REFRESH):
            return key
        try:
            token = key.removeprefix(_REFRESH)
            return _exchange(settings, grant_type="refresh_token", refresh_token=token)
        except Refused as error:
            if error.status != 400:
                raise
            raise Refused("The Salesforce sign-in has ended. Sign in again.", 401) from error


def sign_in(
    settings: Settings,
    browse: Callable[[str], object],
    is_wanted: Callable[[], bool] = lambda: True,
    port: int = PORT,
) -> None:
    """Blocks until the browser comes back. The refresh token goes to the keychain."""
    address = org_address(settings)
    if not settings.salesforce_client_id:
        raise CopilotError("The consumer key is missing. Copy it from your External Client App.")
    verifier, state = secrets.token_urlsafe(64), secrets.token_urlsafe(24)
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=")
    answer: dict[str, str] = {}

    class Callback(BaseHTTPRequestHandler):
        timeout = 2

        def do_GET(self) -> None:
            given = dict(parse_qsl(urlsplit(self.path).query))
            if is_ours := given.get("state") == state:
                answer.update(given)
            self.send_response(200 if is_ours else 404)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"You can go back to Discovery Copilot." if is_ours else b"")

        def log_message(self, format: str, *args: Any) -> None:
            """The request holds the code, so it is not logged."""

    try:
        server = HTTPServer(("127.0.0.1", port), Callback)
    except OSError as error:
        raise CopilotError(f"Port {port} is in use. Close the other sign-in first.") from error
    with server:
        redirect = callback_url(server.server_port)
        query = {
            "response_type": "code",
            "client_id": settings.salesforce_client_id,
            "redirect_uri": redirect,
            "scope": "api refresh_token",
            "state": state,
            "code_challenge": challenge.decode(),
            "code_challenge_method": "S256",
        }
        browse(f"{address.url}/services/oauth2/authorize?{urlencode(query)}")
        server.timeout, deadline = 0.2, time.monotonic() + _WAIT_S
        while not answer and is_wanted() and time.monotonic() < deadline:
            server.handle_request()
    if "code" not in answer:
        cause = web.text_of(answer.get("error_description")) or "it was not finished"
        raise CopilotError(f"The sign-in failed: {cause}. Try again.")
    grant = {"code": answer["code"], "code_verifier": verifier, "redirect_uri": redirect}
    _exchange(settings, grant_type="authorization_code", **grant)


def _exchange(settings: Settings, **grant: str) -> str:
    address, form = org_address(settings), grant | {"client_id": settings.salesforce_client_id}
    url = f"{address.url}/services/oauth2/token"
    with web.understood("Salesforce"):
        tokens = web.request("Salesforce", address, "POST", url, {}, data=form).json()
        if tokens.get("refresh_token"):
            keys.save_key("salesforce", _REFRESH + tokens["refresh_token"])
        elif "code" in grant:
            raise CopilotError("Salesforce gave no refresh token. Add that scope to the app.")
        return str(tokens["access_token"])
