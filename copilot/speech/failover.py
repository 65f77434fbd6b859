"""A cloud recogniser with the local one behind it."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from copilot.audio.block import BLOCK, RATE, Block
from copilot.audio.source import Report
from copilot.call.template import SIDES, Side
from copilot.errors import Backoff, CopilotError
from copilot.speech.recogniser import Fragment, Recogniser

_KEPT_S = 120
_PART = "speech"


class Failover:
    """When the cloud fails, the local engine hears again whatever had no final words yet.

    The cloud takes over again once it connects, at a moment when nobody is speaking.
    """

    def __init__(
        self, cloud: Callable[[], Recogniser], local: Callable[[], Recogniser], report: Report
    ) -> None:
        self._make_cloud, self._make_local, self._report = cloud, local, report
        self._engine = cloud()
        self.name = self._engine.name
        self._kept: deque[Block] = deque(maxlen=_KEPT_S * RATE // BLOCK)
        self._settled: dict[Side, float] = dict.fromkeys(SIDES, 0.0)
        self._backoff = Backoff(3.0)
        self._connecting: Future[Recogniser] | None = None

    def feed(self, block: Block, *, guess: bool) -> list[Fragment]:
        fragments = self._return_to_cloud(block.start)
        self._kept.append(block)
        return fragments + self._ask(lambda engine: engine.feed(block, guess=guess))

    def poll(self) -> list[Fragment]:
        return self._ask(lambda engine: engine.poll())

    def flush(self) -> list[Fragment]:
        fragments = self._ask(lambda engine: engine.flush())
        if self._engine.name != self.name:
            fragments += self._engine.flush()
        self._kept.clear()
        return fragments

    def settled(self, side: Side) -> float:
        return self._settled[side]

    def close(self) -> None:
        self._engine.close()
        if self._connecting:
            self._connecting.add_done_callback(_close_if_connected)

    def _ask(self, action: Callable[[Recogniser], list[Fragment]]) -> list[Fragment]:
        try:
            fragments = action(self._engine)
        except CopilotError as error:
            fragments = self._go_local(error)
        for side in SIDES:
            self._settled[side] = max(self._settled[side], self._engine.settled(side))
        while self._kept and self._kept[0].end <= min(self._settled.values()):
            self._kept.popleft()
        return fragments

    def _go_local(self, error: CopilotError) -> list[Fragment]:
        self._engine.close()
        self._engine = self._make_local()
        self._failed(error, self._kept[-1].end if self._kept else 0.0)
        fragments = []
        for block in self._kept:
            unheard = [block.end > self._settled[side] for side in SIDES]
            samples = (block.samples * unheard).astype(block.samples.dtype)
            fragments += self._engine.feed(replace(block, samples=samples), guess=False)
        return fragments

    def _failed(self, error: CopilotError, now: float) -> None:
        self._report(_PART, f"{error} Listening on this computer meanwhile.")
        self._backoff.failed(error, now)

    def _return_to_cloud(self, now: float) -> list[Fragment]:
        if (
            self._engine.name != self.name
            and not self._connecting
            and now >= self._backoff.retry_at
        ):
            self._connecting = Future()
            threading.Thread(target=self._connect, args=[self._connecting], daemon=True).start()
        if not self._connecting or not self._connecting.done():
            return []
        if not self._connecting.exception() and min(self._settled.values()) < now - 0.3:
            return []
        connecting, self._connecting = self._connecting, None
        try:
            cloud = connecting.result()
        except CopilotError as error:
            self._failed(error, now)
            return []
        fragments, self._engine = self._engine.flush(), cloud
        self._settled = dict.fromkeys(SIDES, now)
        self._report(_PART, "")
        return fragments

    def _connect(self, future: Future[Recogniser]) -> None:
        try:
            future.set_result(self._make_cloud())
        except Exception as error:
            future.set_exception(error)


def _close_if_connected(future: Future[Recogniser]) -> None:
    if not future.exception():
        future.result().close()
