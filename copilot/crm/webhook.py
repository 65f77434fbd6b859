"""Deliveries posted to the user's own address, signed with HMAC-SHA256."""

import hmac
import json
import secrets
import time
from dataclasses import asdict
from typing import Any

from copilot.crm import web
from copilot.crm.connection import Match, Profile, RecordKind, Write
from copilot.errors import CopilotError
from copilot.services.keys import require_key
from copilot.services.settings import Settings

_NO_RECORDS = "A webhook has no records to look up. Connect HubSpot or Salesforce for that."


class Webhook:
    def __init__(self, settings: Settings) -> None:
        self._address = web.secure_address(settings.webhook_url, "webhook_url")
        self._url, self._secret = settings.webhook_url, require_key("webhook").encode()

    def test(self) -> str:
        self._post({"key": f"test{secrets.token_hex(8)}", "kind": "test"})
        return f"It works: {self._address.host} accepted a signed test."

    def find(self, text: str) -> list[Match]:
        raise CopilotError(_NO_RECORDS)

    def read(self, kind: RecordKind, id: str) -> Profile:
        raise CopilotError(_NO_RECORDS)

    def write(self, write: Write) -> str:
        self._post({name: value for name, value in asdict(write).items() if name != "record"})
        return write.key

    def written(self, write: Write) -> str | None:
        """A receiver cannot be asked. It knows a repeat by its key."""
        return None

    def _post(self, payload: dict[str, Any]) -> None:
        body, now = json.dumps(payload).encode(), str(int(time.time()))
        signature = hmac.new(self._secret, f"{now}.".encode() + body, "sha256").hexdigest()
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": payload["key"],
            "X-Copilot-Timestamp": now,
            "X-Copilot-Signature": f"sha256={signature}",
        }
        web.request("The webhook", self._address, "POST", self._url, headers, content=body)
