"""One streamed reply, read on a thread of its own.

The SDK's time-outs bound single reads, so a reply that trickles could otherwise last for ever.
"""

import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from anthropic import Anthropic, Stream
    from anthropic.types import RawMessageStreamEvent

COUNTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens")


class StreamedReply:
    def __init__(self, sdk: "Anthropic", request: dict[str, Any], tool: str) -> None:
        self.error: Exception | None = None
        self.stop_reason: str | None = None
        self.tokens: dict[str, int] = {}
        """By the names in COUNTS; empty until the reply begins."""
        self.tool_json: str | None = None
        """The input of the first call of the tool."""
        self._tool = tool
        self._tool_block: int | None = None
        self._stream: Stream[RawMessageStreamEvent] | None = None
        self._over = threading.Event()
        threading.Thread(target=self._read, args=(sdk, request), name="claude", daemon=True).start()

    def wait(self, seconds: float) -> None:
        if not self._over.wait(seconds):
            self.abandon()

    def abandon(self) -> None:
        self._end(TimeoutError())
        if self._stream:
            with suppress(Exception):
                self._stream.close()

    def _end(self, error: Exception | None) -> None:
        if not self._over.is_set():
            self.error = error
            self._over.set()

    def _read(self, sdk: "Anthropic", request: dict[str, Any]) -> None:
        try:
            with sdk.messages.create(**request, stream=True) as stream:
                self._stream = stream
                if self._over.is_set():
                    return
                for event in stream:
                    self._take(event)
        # The SDK validates nothing, so a malformed event can raise anything.
        except Exception as error:
            self._end(error)
        else:
            self._end(None)

    def _take(self, event: "RawMessageStreamEvent") -> None:
        if event.type == "message_start":
            self._count(event.message.usage)
        elif event.type == "content_block_start":
            block = event.content_block
            if block.type == "tool_use" and block.name == self._tool and self.tool_json is None:
                self._tool_block, self.tool_json = event.index, ""
        elif event.type == "content_block_delta":
            if event.index == self._tool_block and event.delta.type == "input_json_delta":
                self.tool_json = (self.tool_json or "") + event.delta.partial_json
        elif event.type == "message_delta":
            self.stop_reason = event.delta.stop_reason
            self._count(event.usage)

    def _count(self, usage: object) -> None:
        """Counts are cumulative, and any of them may be missing."""
        self.tokens = {
            name: int(getattr(usage, name, 0) or self.tokens.get(name, 0)) for name in COUNTS
        }
