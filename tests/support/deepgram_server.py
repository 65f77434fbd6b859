"""A strict stand-in for Deepgram's live API, for two-channel streams, on a loopback port."""

import json
import logging
import math
import queue
import re
import socket
import threading
import time
from collections import deque
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.support.deepgram_script import QUIRKS, ScriptedChannel, spoken_words

KEY = "made-up-deepgram-key"

_RATE = 16_000
_LOUD_RMS = 100
_FORMAT = {"encoding": "linear16", "sample_rate": "16000", "channels": "2", "multichannel": "true"}
_SWITCHES = {
    "interim_results",
    "smart_format",
    "punctuate",
    "vad_events",
    "mip_opt_out",
    "no_delay",
}
_VALUES = {"model", "language", "endpointing", "utterance_end_ms", "diarize_model", "keyterm"}
_JUNK = ('{"type": "Novelty"}', "not JSON", '{"type": "Results", "channel": [0, 2]}', b"\0")
_QUIET = logging.Logger("deepgram-server", logging.CRITICAL)


class DeepgramServer:
    """Says the words of `script` as their audio arrives, if their channel carried sound then.

    A turn is a dict of speaker, start, end, text and optionally name. Like the service, the server
    counts only the audio that it is sent. `script_start` is the script time of a new connection's
    first sample; None lines the first turn up with the first sound instead. `pace` is the most
    audio taken in a second (the service takes 1.25), and `quirks` names some of QUIRKS.
    """

    def __init__(
        self,
        script=(),
        *,
        key=KEY,
        script_start=0.0,
        quirks=(),
        latency_s=0.0,
        pace=math.inf,
        idle_s=10.0,
        most_streams=50,
        most_term_tokens=500,
    ):
        assert set(quirks) <= set(QUIRKS)
        self.script, self.script_start, self.quirks = list(script), script_start, set(quirks)
        self.key, self.most_streams, self.most_term_tokens = key, most_streams, most_term_tokens
        self.latency_s, self.pace, self.idle_s = latency_s, pace, idle_s
        self.received = bytearray()
        self.queries, self.controls, self.streams = [], [], []
        self.audio_s = 0.0
        self._refusals = deque()

    def refuse(self, status, *, times=1):
        """Refuse the next handshakes."""
        self._refusals += [status] * times

    def drop(self, code=None, reason="NET-0000"):
        """End the open streams: with a close code, or as a cut cable would."""
        for stream in list(self.streams):
            if code:
                stream.socket.close(code, reason)
            else:
                with suppress(OSError):
                    stream.socket.socket.shutdown(socket.SHUT_RDWR)

    def hang(self):
        """The open streams stay open, and say no more."""
        for stream in list(self.streams):
            stream.hung = True

    def __enter__(self):
        self._server = serve(
            self._serve,
            "127.0.0.1",
            0,
            process_request=self._admit,
            compression=None,
            close_timeout=0.2,
            logger=_QUIET,
        )
        self.url = f"http://127.0.0.1:{self._server.socket.getsockname()[1]}"
        self._thread = threading.Thread(target=self._server.serve_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.drop()
        self._server.shutdown()
        self._thread.join()

    def _admit(self, connection, request):
        self.received += request.serialize()
        url = urlsplit(request.path)
        self.queries.append(query := parse_qs(url.query, keep_blank_values=True))
        connection.query = {name: values[-1] for name, values in query.items()}
        if url.path != "/v1/listen":
            status, reason = 404, "Not found"
        elif request.headers.get("Authorization") != f"Token {self.key}":
            status, reason = 401, "Invalid credentials."
        elif self._refusals:
            status, reason = self._refusals.popleft(), "Injected fault."
        elif len(self.streams) >= self.most_streams:
            status, reason = 429, "Too many requests."
        elif reason := next(self._problems(connection.query, query.get("keyterm", [])), None):
            status = 400
        else:
            connection.stream = _Stream(self, connection)
            self.streams.append(connection.stream)
            return None
        response = connection.respond(status, json.dumps({"err_msg": reason}))
        response.headers.update({"dg-error": reason, "dg-request-id": "r"})
        return response

    def _problems(self, query, terms):
        for name in set(query) - set(_FORMAT) - _SWITCHES - _VALUES:
            yield f"Unknown or deprecated parameter {name}."
        if any(query.get(name, "true") not in ("true", "false") for name in _SWITCHES):
            yield "Invalid boolean."
        if not query.get("model", "").startswith("nova-3"):
            yield "No such model."
        if not re.fullmatch(r"multi|[a-z]{2}(-\w+)?", query.get("language", "en")):
            yield "No such language."
        if "encoding" in query and "sample_rate" not in query:
            yield "Raw audio needs sample_rate."
        if query.get("diarize_model", "v1") not in ("v1", "latest"):
            yield "That diarize_model is not available for live audio."
        if (gap := query.get("utterance_end_ms")) and (
            int(gap) < 1000 or query.get("interim_results") != "true"
        ):
            yield "utterance_end_ms needs interim_results, and at least 1000."
        tokens = sum(math.ceil(len(term) / 4) for term in terms)
        if tokens > self.most_term_tokens or len(terms) > 100 or not all(terms):
            yield "Keyterm limit exceeded."

    def _serve(self, connection):
        connection.stream.run()


class _Stream:
    def __init__(self, server, connection):
        self.socket, self.hung = connection, False
        self._server, self._query = server, connection.query
        self._channels = [ScriptedChannel(index, self._query, server.quirks) for index in (0, 1)]
        self._samples = 0
        self._aligned = False
        self._script_start = server.script_start
        self._outbox = queue.SimpleQueue()

    def run(self):
        sender = threading.Thread(target=self._send, daemon=True)
        sender.start()
        try:
            with suppress(ConnectionClosed):
                code, reason = self._listen()
                self._outbox.put(None)
                sender.join()
                self._server.streams.remove(self)
                self.socket.close(code, reason)
        finally:
            self._outbox.put(None)
            with suppress(ValueError):
                self._server.streams.remove(self)

    def _listen(self):
        """Returns the close code and its reason."""
        server, alive_at = self._server, time.monotonic()
        while True:
            try:
                left_s = alive_at + server.idle_s - time.monotonic()
                frame = self.socket.recv(None if self.hung else max(left_s, 0))
            except TimeoutError:
                return 1011, "Deepgram did not receive audio data within the timeout. NET-0001"
            server.received += frame if isinstance(frame, bytes) else frame.encode()
            if self.hung:
                continue
            if isinstance(frame, bytes):
                if not frame:
                    return 1000, ""
                if len(frame) % 4 or "encoding" not in self._query:
                    return 1008, "DATA-0000"
                self._hear(np.frombuffer(frame, "<i2").reshape(-1, 2))
            elif self._obey(frame) == "CloseStream":
                return 1000, ""
            if self._samples:
                alive_at = time.monotonic()

    def _hear(self, audio):
        server, began = self._server, self._samples / _RATE
        if server.pace < math.inf:
            time.sleep(len(audio) / _RATE / server.pace)
        self._samples += len(audio)
        server.audio_s += len(audio) / _RATE
        # Audio in another format than the one declared gives empty transcripts, and no error.
        understood = all(self._query.get(name) == value for name, value in _FORMAT.items())
        loud = understood & (np.sqrt(np.mean(np.square(audio, dtype=float), axis=0)) > _LOUD_RMS)
        if loud.any() and not self._aligned:
            self._aligned, offset = True, self._script_start
            if offset is None:
                offset = min((turn["start"] for turn in server.script), default=0) - began
            for channel in self._channels:
                channel.coming += [w for w in spoken_words(server.script, offset) if w.end > began]
        same = np.array_equal(audio[:, 0], audio[:, 1])
        for channel in reversed(self._channels):
            self._say(channel.hear(self._samples / _RATE, loud[channel.index], same))

    def _obey(self, text):
        try:
            control = json.loads(text)
            kind = control["type"]
        except (ValueError, KeyError, TypeError):
            control = kind = None
        self._server.controls.append(control)
        if kind == "CloseStream":
            for channel in self._channels:
                self._say(channel.finalize())
            self._say([{"type": "Metadata", "duration": self._samples / _RATE, "channels": 2}])
        elif kind == "Finalize":
            for channel in self._channels:
                asked = control.get("channel", channel.index) == channel.index
                if asked and "ignore_finalize" not in self._server.quirks:
                    self._say(channel.finalize(from_finalize=True))
        elif kind != "KeepAlive":
            self._say([{"type": "Error", "variant": "SchemaError", "description": "Unparsable."}])
        return kind

    def _say(self, messages):
        due = time.monotonic() + self._server.latency_s
        for message in messages:
            for frame in (*(_JUNK if "junk" in self._server.quirks else ()), json.dumps(message)):
                self._outbox.put((due, frame))

    def _send(self):
        with suppress(ConnectionClosed):
            for due, frame in iter(self._outbox.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                self.socket.send(frame)
