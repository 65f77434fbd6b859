"""A strict stand-in for the Messages API, on a loopback port."""

import json
import re
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support import claude_rules as rules
from tests.support.claude_rules import Refusal

KEY = "made-up-claude-key"

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    504: "timeout_error",
    529: "overloaded_error",
}
_STOPS = ("max_tokens", "refusal", "schema_enforcement_failed", "model_context_window_exceeded")
FAULTS = (*_STOPS, "prose", "bad_json", "no_events", "cut", "drop", "error", "hang", "pings")


def transcript_of(request):
    """The (number, side, text) of each turn in a judge's request."""
    text = "".join(block["text"] for block in rules.message_blocks(request))
    found = re.findall(r'<(you|them) n="(\d+)"[^>]*>([^<]*)</\1>', text)
    return [(int(number), side, said) for side, number, said in found]


def input_tokens(usage):
    """Fresh, read from cache and written to it."""
    return sum(count for name, count in usage.items() if name.endswith("input_tokens"))


def tick_by_phrases(phrases):
    """A replier that covers each item of {item: phrase} when a new turn holds its phrase."""

    def reply(request):
        if request["tools"][0]["name"] != "report_coverage":
            return {"text": None, "card": None}
        state = rules.message_blocks(request)[-1]["text"]
        first = int(re.search(r"New turns: from (\d+)", state)[1])
        turns = transcript_of(request)
        items = [
            {"id": item, "status": "covered", "turn": number, "quote": phrase}
            for item, phrase in phrases.items()
            for number, _, text in turns[first:]
            if phrase.lower() in text.lower()
        ]
        report = {"items": items}
        if items or "Chapter: none" in state:
            subject = items[0]["id"].replace("_", " ") if items else "opening"
            report["chapter"] = {"title": subject.capitalize(), "first_turn": first}
            report["status"] = {"on_track": True, "nudge": "Dig deeper.", "note": f"On {subject}."}
            said = " ".join(text for _, _, text in turns).lower()
            if item := next((i for i, phrase in phrases.items() if phrase.lower() not in said), ""):
                report["next"] = {"item": item, "question": f"And the {item.replace('_', ' ')}?"}
        return report

    return reply


class ClaudeServer:
    """`reply(request)` gives the tool's input.

    With `local`, it acts as Ollama does: any key and model, and no cache. `clock` ages the cache.
    """

    def __init__(
        self,
        reply=lambda request: {"items": []},
        *,
        key=KEY,
        first_token_s=0.0,
        tokens_per_s=None,
        local=False,
        clock=time.monotonic,
    ):
        self.reply, self.key, self.local, self.clock = reply, key, local, clock
        self.first_token_s, self.tokens_per_s = first_token_s, tokens_per_s
        self.received = bytearray()
        self.requests, self.headers, self.usage = [], [], []
        self.faults = deque()
        self.cache = rules.Cache()
        self.lock = threading.Lock()
        self.stopped = threading.Event()

    def fail(self, fault, *, times=1, **details):
        """Spoil the next requests: with one of FAULTS, or a status and a Refusal's details."""
        assert isinstance(fault, int) or fault in FAULTS
        self.faults += [Refusal(fault, **details) if isinstance(fault, int) else fault] * times

    def __enter__(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self._http.shutdown()
        self._http.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        self.owner = owner = self.server.owner
        body = self.rfile.read(int(self.headers["content-length"]))
        try:
            with owner.lock:
                owner.received += self.raw_requestline + self.headers.as_bytes() + body
                owner.headers.append(self.headers)
                owner.requests.append(request := json.loads(body))
                model = self._admit(request)
                fault = owner.faults.popleft() if owner.faults else None
                if isinstance(fault, Refusal):
                    raise fault
                cache = rules.Cache() if owner.local else owner.cache
                usage = cache.usage(request, model, owner.clock())
        except Refusal as refusal:
            return self._refuse(refusal)
        if owner.local:
            usage = {"input_tokens": sum(usage.values())}
        message = _message(request, model, usage, fault, owner.reply)
        owner.usage.append(message["usage"])
        if owner.stopped.wait(None if fault == "hang" else owner.first_token_s):
            self.close_connection = True
            return None
        if request.get("stream"):
            return self._stream(message, model, fault)
        return self._send_json(200, message)

    def _admit(self, request):
        if self.path != "/v1/messages":
            raise Refusal(404, "Not found")
        if self.owner.local:
            return rules.Model(thinking=("disabled",))
        if self.headers["authorization"] != f"Bearer {self.owner.key}":
            raise Refusal(401, "invalid bearer token")
        if self.headers["anthropic-version"] != rules.VERSION:
            raise Refusal(400, "anthropic-version: invalid")
        if not (model := rules.MODELS.get(request.get("model"))):
            raise Refusal(404, f"model: {request.get('model')}")
        rules.check(request, model)
        return model

    def _refuse(self, refusal):
        error = {"type": _ERROR_TYPES.get(refusal.status, "api_error"), "message": refusal.message}
        if refusal.code:
            error["details"] = {"error_code": refusal.code}
        headers = {} if refusal.retry_after is None else {"retry-after": refusal.retry_after}
        self._send_json(refusal.status, {"type": "error", "error": error}, headers)

    def _send_json(self, status, value, headers=()):
        body = json.dumps(value).encode()
        self._begin(status, "application/json", {"content-length": len(body), **dict(headers)})
        self.wfile.write(body)

    def _begin(self, status, content_type, headers):
        self.send_response(status)
        for name, value in {"content-type": content_type, "request-id": "req_1", **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def _stream(self, message, model, fault):
        self._begin(200, "text/event-stream", {"transfer-encoding": "chunked"})
        events = [] if fault == "no_events" else list(_events(message, fault))
        if fault in ("cut", "drop", "error", "pings"):
            events = events[:-4]
        if fault == "error":
            events.append(("error", {"error": {"type": "overloaded_error", "message": "Busy"}}))
        for name, data in events:
            if self.owner.tokens_per_s and (piece := data.get("delta", {}).get("partial_json")):
                time.sleep(len(piece) / 4 * model.token_factor / self.owner.tokens_per_s)
            self._event(name, data)
        while fault == "pings" and not self.owner.stopped.wait(0.02):
            self._event("ping", {})
        if fault == "drop":
            self.close_connection = True
        else:
            self.wfile.write(b"0\r\n\r\n")

    def _event(self, name, data):
        event = f"event: {name}\ndata: {json.dumps({'type': name, **data})}\n\n".encode()
        self.wfile.write(b"%x\r\n%s\r\n" % (len(event), event))


def _message(request, model, usage, fault, reply):
    content, output = [], 0
    if not rules.is_forced(request) and rules.thinking(request, model) in ("adaptive", "enabled"):
        content.append({"type": "thinking", "thinking": "", "signature": "c2ln"})
        output += 200
    if request["max_tokens"] == 0:
        content, stop = [], "max_tokens"
    elif fault == "prose" or not request.get("tools"):
        content.append({"type": "text", "text": "The call seems to be going well."})
        stop = "end_turn"
    else:
        name = request["tools"][0]["name"]
        content.append({"type": "tool_use", "id": "toolu_1", "name": name, "input": reply(request)})
        stop = fault if fault in _STOPS else "tool_use"
    output += rules.count_tokens(json.dumps(content[-1:]), model)
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": request["model"],
        "content": content,
        "stop_reason": "max_tokens" if output > request["max_tokens"] else stop,
        "stop_sequence": None,
        "usage": usage | {"output_tokens": min(output, request["max_tokens"])},
    }


def _events(message, fault):
    opening = {"content": [], "stop_reason": None, "usage": message["usage"] | {"output_tokens": 1}}
    yield "message_start", {"message": message | opening}
    yield "ping", {}
    for index, block in enumerate(message["content"]):
        if block["type"] == "tool_use":
            text = json.dumps(block["input"])
            if fault == "bad_json" or message["stop_reason"] == "max_tokens":
                text = text[:-1]
            pieces = ["", *(text[at : at + 16] for at in range(0, len(text), 16))]
            empty = {"input": {}}
            deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
        else:
            field = "text" if block["type"] == "text" else "signature"
            empty, deltas = {field: ""}, [{"type": f"{field}_delta", field: block[field]}]
        yield "content_block_start", {"index": index, "content_block": block | empty}
        for delta in deltas:
            yield "content_block_delta", {"index": index, "delta": delta}
        yield "content_block_stop", {"index": index}
    stop = {"stop_reason": message["stop_reason"], "stop_sequence": None}
    usage = {"output_tokens": message["usage"]["output_tokens"]}
    yield "message_delta", {"delta": stop, "usage": usage}
    yield "message_stop", {}
