"""The weekly series of mortgage rates, on loopback, with made-up figures."""

import threading
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

from copilot.services.settings import change_settings


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(self.server.body) + self.server.missing))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@contextmanager
def weekly_series():
    """The settings point at it."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.status, server.requests, server.missing = 200, 0, 0
        rows = ["date,pmms30,pmms30p,pmms15", "4/2/1971,7.33, ,", f'"{date.today():%m/%d/%Y}"']
        server.body = ("\r\n".join(rows) + ',"6.91","","6.13"\r\n').encode()
        change_settings(rates_url=f"http://127.0.0.1:{server.server_port}/PMMS_history.csv")
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
