"""What the loopback CRMs share: a log, a store, and scripted mishaps."""

import json
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "made-up-key"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        assert self.headers["Content-Type"] == "application/json"
        return json.loads(self.body)


class CrmServer:
    """A subclass gives `answer` and `is_write`, and asserts what the service would insist on."""

    def __init__(self):
        self.requests, self.faults = [], []
        self.made = []
        """Each write, as (note, task, meeting or fields; the record's id; its values)."""
        self.mishaps = []
        """For the next writes: a reply to give instead, or "drop", "hang" or "lose"."""
        self.hanging, self._closing = threading.Event(), threading.Event()
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                url = urlsplit(self.path)
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                query = dict(parse_qsl(url.query))
                if reply := outer._reply(
                    Request(self.command, url.path, query, self.headers, body)
                ):
                    status, content, *headers = reply
                    data = b"" if content is None else json.dumps(content).encode()
                    self.send_response(status)
                    for name, value in [*headers, ("Content-Length", len(data))]:
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(data)

            do_GET = do_POST = do_PATCH = serve

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        assert not self.faults

    @property
    def kinds(self):
        return sorted(kind for kind, _, _ in self.made)

    def _reply(self, request):
        """Both "drop" and "hang" carry the write out and give no reply; "lose" does neither."""
        self.requests.append(request)
        mishap = self.mishaps.pop(0) if self.mishaps and self.is_write(request) else None
        if isinstance(mishap, tuple):
            return mishap
        try:
            reply = mishap != "lose" and self.answer(request)
        except Exception as error:
            self.faults.append((request, error))
            return 400, {"message": repr(error)}
        if mishap == "hang":
            self.hanging.set()
            self._closing.wait()
        return None if mishap else reply
