"""Carries the outbox's entries to the CRM, each of them once."""

import time
from collections.abc import Callable
from dataclasses import replace

from copilot.crm import outbox
from copilot.crm.connection import Connection, Refused, Write
from copilot.crm.outbox import Entry
from copilot.errors import CopilotError

SETTLE_S = 120.0
"""An unanswered request may still be at work, so its absence proves nothing before this."""
_FIRST_WAIT_S, _LONGEST_WAIT_S = 5.0, 3600.0
_NOT_ALLOWED = 401


class Courier:
    """For one round, under the outbox's `sending` lock."""

    def __init__(self, crm: str, connect: Callable[[], Connection]) -> None:
        self._crm, self._connect = crm, connect
        self._connection: Connection | None = None
        self.stopped = ""
        """Why nothing more is tried in this round."""
        if (left_s := outbox.paused_until(crm) - time.time()) > 0:
            self.stopped = f"The CRM asked for a pause, which ends in {left_s:.0f} s."

    def carry(self, write: Write, entry: Entry, arrived: Callable[[], object]) -> None:
        """Changes `entry`, and saves it. `arrived` is called first, so a crash cannot lose it."""
        if self.stopped or entry.retry_at > time.time():
            return
        try:
            if not (remote_id := self._deliver(write, entry)):
                return
            arrived()
            entry.state, entry.remote_id, entry.problem = "done", remote_id, ""
        except CopilotError as error:
            self._failed(entry, error)
        self._save(write, entry)

    def stop(self, error: CopilotError) -> None:
        """A wait that the CRM asks for holds for every call, and outlasts the process."""
        self.stopped = str(error)
        if error.retry_after_s:
            outbox.pause(self._crm, time.time() + error.retry_after_s)

    def _deliver(self, write: Write, entry: Entry) -> str | None:
        connection = self._connection = self._connection or self._connect()
        if entry.unanswered_at is not None:
            if found := self._earlier(connection, write, entry):
                return found
            if time.time() < (settled_at := entry.unanswered_at + SETTLE_S):
                entry.retry_at = settled_at
                entry.problem = "The CRM may still be saving an earlier attempt. Wait two minutes."
                self._save(write, entry)
                return None
        entry.unanswered_at, entry.record = time.time(), write.record
        if not self._save(write, entry):
            return None
        try:
            return connection.write(write)
        except Refused:
            entry.unanswered_at = None
            raise

    def _earlier(self, connection: Connection, write: Write, entry: Entry) -> str | None:
        try:
            return connection.written(replace(write, record=entry.record))
        except Refused as error:
            if error.status == 404 and entry.record != write.record:
                return None
            raise

    def _failed(self, entry: Entry, error: CopilotError) -> None:
        entry.problem, entry.attempts = str(error), entry.attempts + 1
        asked_s = error.retry_after_s
        if asked_s is None and isinstance(error, Refused) and error.status != _NOT_ALLOWED:
            entry.state = "refused"
            return
        self.stop(error)
        wait_s = min(_FIRST_WAIT_S * 2 ** min(entry.attempts - 1, 20), _LONGEST_WAIT_S)
        entry.retry_at = time.time() + max(wait_s, asked_s or 0)

    def _save(self, write: Write, entry: Entry) -> bool:
        return outbox.update(write.call, self._crm, write.key, entry)
