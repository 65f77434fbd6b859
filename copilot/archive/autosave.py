"""Saving a call as it happens: its journal at once, and its Markdown page soon after."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from copilot.archive.journal import journal_lock, line_of
from copilot.archive.markdown import to_markdown
from copilot.call.events import Event
from copilot.call.state import CallState
from copilot.errors import CopilotError
from copilot.files import make_private_folder, write_atomically

_RETRY_S = 2.0
_PAGE_EVERY_S = 10.0


class Autosave:
    """`add` hands the line to the system; a thread of its own waits for the disk.

    What cannot be written is kept, and written in order once it can be.
    """

    def __init__(
        self, path: Path, snapshot: Callable[[], CallState], report: Callable[[str], None]
    ) -> None:
        """`report` is told why saving fails, and, with no text, that it works."""
        self.path = path
        self._snapshot, self._report = snapshot, report
        self._lock = threading.Lock()
        self._unwritten = bytearray()
        self._file: int | None = None
        self._held = ExitStack()
        self._due, self._closing = threading.Event(), threading.Event()
        self._page_at = -_PAGE_EVERY_S
        self._thread = threading.Thread(target=self._run, name="autosave", daemon=True)

    def add(self, event: Event) -> None:
        with self._lock:
            self._unwritten += line_of(event).encode()
            try:  # noqa: SIM105
                self._append()
            except OSError:
                pass  # The thread tries again, and reports it.
        if not self._thread.ident:
            self._thread.start()
        elif self._closing.is_set():
            threading.Thread(target=self._save_amendment, name="autosave").start()
        self._due.set()

    def close(self) -> None:
        """Raises CopilotError if the call is not all on disk; it may then be called again."""
        self._closing.set()
        self._due.set()
        if self._thread.ident:
            self._thread.join()
        if trouble := self._save(page=True):
            raise CopilotError(trouble, retry_after_s=_RETRY_S)
        with self._lock:
            if self._file is not None:
                os.close(self._file)
                self._file = None
            self._held.close()

    def _save_amendment(self) -> None:
        try:
            self.close()
            self._report("")
        except CopilotError as error:
            self._report(str(error))

    def _append(self) -> int:
        if self._file is None:
            make_private_folder(self.path.parent)
            self._held.close()
            self._held.enter_context(journal_lock(self.path))
            flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
            self._file = os.open(self.path, flags, 0o600)
        while self._unwritten:
            del self._unwritten[: os.write(self._file, self._unwritten)]
        return self._file

    def _save(self, page: bool) -> str:
        try:
            with self._lock:
                file = os.dup(self._append())
            try:
                os.fsync(file)
            finally:
                os.close(file)
            if page:
                write_atomically(self.path.with_suffix(".md"), to_markdown(self._snapshot()))
                self._page_at = time.monotonic()
        except OSError as error:
            return (
                f"The call is not saved: {error.strerror} ({self.path.parent})."
                " Free some space or make that folder writable, and keep the app open."
            )
        return ""

    def _run(self) -> None:
        wait_s: float | None = None
        while True:
            self._due.wait(wait_s)
            self._due.clear()
            if self._closing.is_set():
                return
            page = time.monotonic() - self._page_at >= _PAGE_EVERY_S
            trouble = self._save(page)
            self._report(trouble)
            wait_s = _RETRY_S if trouble else None if page else _PAGE_EVERY_S
