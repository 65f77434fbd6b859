"""A receiver written as docs/crm.md asks."""

import hmac
import time

from tests.support.crm_server import KEY, CrmServer


class WebhookServer(CrmServer):
    def __init__(self):
        super().__init__()
        self.settings = {"crm": "webhook", "webhook_url": f"{self.url}/hook/v1?team=a"}

    def is_write(self, request):
        return True

    def answer(self, request):
        assert (request.method, request.path, request.query) == ("POST", "/hook/v1", {"team": "a"})
        at, payload = request.headers["X-Copilot-Timestamp"], request.json
        signature = hmac.new(KEY.encode(), f"{at}.".encode() + request.body, "sha256").hexdigest()
        if request.headers["X-Copilot-Signature"] != f"sha256={signature}":
            return 401, {"message": "Bad signature"}
        assert abs(time.time() - int(at)) < 24 * 3600
        assert request.headers["Idempotency-Key"] == payload["key"]
        if all(payload["key"] != seen["key"] for _, _, seen in self.made):
            self.made.append((payload["kind"], None, payload))
        return 204, None
