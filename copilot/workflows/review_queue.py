"""Reviewing saved calls in the background, one at a time, so that nothing waits for it."""

import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from copilot.services import folders
from copilot.services.settings import Settings

if TYPE_CHECKING:
    from copilot.live.models import Models

_queue: deque[tuple[Path, Settings, "Models"]] = deque()
"""A call stays first until its review is over."""
_changed = threading.Condition()


def review_saved(path: Path, settings: Settings, models: "Models") -> None:
    """What follows the saving of a call. Blocks."""
    from copilot.workflows.reviewing import review_call

    if not settings.keep_nothing and path.parent == folders.calls():
        review_call(path, settings, models)


def review_later(path: Path, settings: Settings, models: "Models") -> None:
    """Returns at once. A review that cannot be made shows in the inbox as failed."""
    with _changed:
        _queue.append((path, settings, models))
        if len(_queue) == 1:
            threading.Thread(target=_work, name="review", daemon=True).start()


def wait_for_reviews(seconds: float) -> bool:
    """Whether all are over by then."""
    with _changed:
        return _changed.wait_for(lambda: not _queue, seconds)


def _work() -> None:
    while True:
        # Running it again from the inbox gives the cause; the next call must not lose its turn.
        with suppress(Exception):
            review_saved(*_queue[0])
        with _changed:
            _queue.popleft()
            _changed.notify_all()
            if not _queue:
                return
