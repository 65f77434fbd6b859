"""One live connection to Deepgram. Its threads send and receive, so its user never waits."""

import queue
import socket
import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from copilot.audio.block import BLOCK, RATE, Samples
from copilot.errors import CopilotError
from copilot.services.addresses import read_address
from copilot.services.keys import NO_KEY, key_remedy, require_key
from copilot.services.settings import Settings

if TYPE_CHECKING:
    from deepgram.listen.v1.socket_client import V1SocketClient

RETRY_S = 2.0
_BUSY_RETRY_S = 15.0
_GOODBYE_S = 0.5
_ENDPOINTING_MS = 300
_UTTERANCE_END_MS = 1000
"""The least that the service allows."""


class DeepgramSocket:
    def __init__(self, settings: Settings, terms: Sequence[str], keep_alive_s: float) -> None:
        self.messages: queue.SimpleQueue[object] = queue.SimpleQueue()
        self.failure: CopilotError | None = None
        self._stack = ExitStack()
        self._connection = _connect(settings, terms, self._stack)
        self._outbox: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._samples = 0
        self._audio_lock = threading.RLock()
        self._sender = threading.Thread(
            target=self._send, args=(keep_alive_s,), name="deepgram-send", daemon=True
        )
        self._reader = threading.Thread(target=self._read, name="deepgram-read", daemon=True)
        self._sender.start()
        self._reader.start()

    def send_audio(self, samples: Samples) -> float:
        """Returns the socket time at which `samples` start."""
        pcm = (np.clip(np.nan_to_num(samples), -1, 1) * 32767).astype("<i2").tobytes()
        with self._audio_lock:
            start = self._samples / RATE
            self._samples += len(samples)
            self._outbox.put(partial(self._connection.send_media, pcm))
        return start

    def finalize(self, channel: int | None = None) -> None:
        from deepgram.listen.v1.types import ListenV1Finalize

        only = {} if channel is None else {"channel": channel}
        message = ListenV1Finalize(type="Finalize", **only)
        self._outbox.put(partial(self._connection.send_finalize, message))

    def close(self) -> None:
        self._outbox.put(self._connection.send_close_stream)
        self._outbox.put(None)
        self._reader.join(_GOODBYE_S)
        # The SDK offers only a polite close, which a dead link would hold up for many seconds.
        with suppress(OSError):
            self._connection._websocket.socket.shutdown(socket.SHUT_RDWR)
        self._stack.close()
        self._sender.join()
        self._reader.join()

    def _send(self, keep_alive_s: float) -> None:
        from websockets.exceptions import ConnectionClosed

        # The reader learns of a closed connection too, and reports it.
        with suppress(ConnectionClosed):
            while True:
                try:
                    send = self._outbox.get(timeout=keep_alive_s)
                except queue.Empty:
                    send = self._keep_alive
                if send is None:
                    return
                send()

    def _keep_alive(self) -> None:
        with self._audio_lock:
            if not self._samples:
                # KeepAlive does not hold a socket that never had audio. Silence does.
                self.send_audio(np.zeros((BLOCK, 2), np.float32))
                return
        self._connection.send_keep_alive()

    def _read(self) -> None:
        code = None
        try:
            for message in self._connection:
                self.messages.put(message)
        except Exception as error:
            code = getattr(getattr(error, "rcvd", None), "code", None)
        if code == 1008:
            self.failure = CopilotError(
                "Deepgram could not decode the audio. Choose local speech, "
                "or check the setting deepgram_url."
            )
        else:
            self.failure = CopilotError(
                "The connection to Deepgram was lost. Check the network.", retry_after_s=RETRY_S
            )


def _connect(settings: Settings, terms: Sequence[str], stack: ExitStack) -> "V1SocketClient":
    address = read_address(settings.deepgram_url, "deepgram_url")
    key = require_key("deepgram") if address.may_get_key else NO_KEY

    # The SDK imports parts of websockets that are deprecated.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        from deepgram import DeepgramClient, DeepgramClientEnvironment
        from deepgram.core.api_error import ApiError
        from deepgram.listen.v1.client import V1Client
    from websockets.exceptions import InvalidStatus, WebSocketException

    live_url = "ws" + address.url.removeprefix("http")
    environment = DeepgramClientEnvironment(
        base=address.url, production=live_url, agent=live_url, agent_rest=address.url
    )
    client: V1Client = DeepgramClient(api_key=key, environment=environment).listen.v1
    try:
        return stack.enter_context(
            client.connect(
                model="nova-3",
                language=settings.language,
                encoding="linear16",
                sample_rate=RATE,
                channels=2,
                multichannel=True,
                diarize_model="latest",
                smart_format=True,
                interim_results=True,
                endpointing=_ENDPOINTING_MS,
                utterance_end_ms=_UTTERANCE_END_MS,
                keyterm=list(terms) or None,
                mip_opt_out=True,
            )
        )
    # None of these is chained: they can hold the request's headers.
    except InvalidStatus as error:
        status, reason = error.response.status_code, error.response.headers.get("dg-error", "")
    except ApiError as error:
        status, reason = error.status_code or 500, ""
    except (OSError, ValueError, WebSocketException):
        raise CopilotError(
            f"Cannot reach Deepgram at {address.host}. "
            "Check the network and the setting deepgram_url.",
            retry_after_s=RETRY_S,
        ) from None
    if status == 400 and terms and "keyterm" in reason.lower():
        # The limit is in tokens that only the service can count.
        return _connect(settings, terms[: len(terms) // 2], stack)
    raise _refusal(status)


def _refusal(status: int) -> CopilotError:
    if status in (401, 403):
        return CopilotError(f"Deepgram did not accept the key. {key_remedy('deepgram')}.")
    if status == 402:
        return CopilotError("The Deepgram account is out of credit. Add some in its console.")
    if status == 429:
        return CopilotError(
            "The Deepgram project has too many open streams. Close another one, or wait.",
            retry_after_s=_BUSY_RETRY_S,
        )
    if status == 408 or status >= 500:
        return CopilotError(
            "Deepgram is out of service. Wait for it, or choose local speech.",
            retry_after_s=_BUSY_RETRY_S,
        )
    return CopilotError(
        f"Deepgram refused the stream (HTTP {status}). "
        "Check the settings language and deepgram_url."
    )
