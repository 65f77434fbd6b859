"""The import queue. One file runs at a time, and one that asks a question holds up no other."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFileDialog, QSizePolicy

from copilot.errors import CopilotError
from copilot.services.settings import Settings
from copilot.ui.calls.import_row import ImportRow
from copilot.ui.launcher import Launcher, template_named
from copilot.ui.preferences import Preferences
from copilot.ui.text import Label
from copilot.ui.theme import scaled
from copilot.ui.widgets import Button, Panel, boxed, column, row, scrolling
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.workflows.importing import Imported

_TALLEST_PX = 210


class Imports(Panel):
    imported = Signal()
    added = Signal(object)
    """The path of a call that had not been imported before."""
    opened = Signal(object)
    """A saved call's path."""

    def __init__(self, preferences: Preferences, launcher: Launcher) -> None:
        super().__init__("Imports")
        self._preferences, self._launcher = preferences, launcher
        self._worker, self._running, self._held = Worker("imports", self), False, False
        self.rows: list[ImportRow] = []
        self.caption, self.clear = Label(role="caption"), Button("Clear finished", "link")
        self.cancel = Button("Cancel all", "link")
        self._list = column(gap=10)
        self._body = boxed(column(self._list, None, gap=0))
        self._scrolled = scrolling(self._body)
        head = row(self.caption, None, self.clear, self.cancel, gap=2)
        self.setLayout(column(head, self._scrolled, gap=6, margins=(14, 10, 8, 10)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.clear.clicked.connect(lambda: self._remove(*(r for r in self.rows if r.is_over)))
        self.cancel.clicked.connect(lambda: self._remove(*(r for r in self.rows if not r.is_over)))
        self.hide()

    def choose(self, account: str) -> None:
        from copilot.workflows.importing import SUFFIXES

        patterns = " ".join(f"*{suffix}" for suffix in sorted(SUFFIXES))
        kinds = f"Transcripts and recordings ({patterns});;All files (*)"
        names, _ = QFileDialog.getOpenFileNames(self.window(), "Import calls", "", kinds)
        self.add(map(Path, names), account)

    def add(self, files: Iterable[Path], account: str = "") -> None:
        for file in files:
            added = ImportRow(file, account)
            added.remove.clicked.connect(partial(self._remove_one, added))
            added.answer.clicked.connect(partial(self._answered, added))
            added.open.clicked.connect(partial(self._open, added))
            self.rows.append(added)
            self._list.addWidget(added)
        self._advance()

    def hold(self, held: bool) -> None:
        """No further file starts during a call, which needs the processor more."""
        self._held = held
        self._advance()

    def shut_down(self) -> None:
        for each in self.rows:
            each.cancelled.set()
        self._worker.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        wanted = self._body.heightForWidth(self._scrolled.width())
        self._scrolled.setFixedHeight(min(max(wanted, 0), scaled(_TALLEST_PX)))

    def _advance(self) -> None:
        waiting = next((each for each in self.rows if each.step == "waiting"), None)
        if waiting and not self._running and not self._held:
            self._running = True
            where = f" into {waiting.account}" if waiting.account else ""
            waiting.show_step("working", f"Importing{where}…")
            self._worker.run(
                partial(self._import, waiting, self._preferences.settings),
                partial(self._ended, waiting),
                partial(self._ended, waiting),
            )
        over = sum(each.is_over for each in self.rows)
        self.caption.setText(f"IMPORT · {over} OF {len(self.rows)} FINISHED")
        self.clear.setVisible(over > 1)
        self.cancel.setVisible(len(self.rows) - over > 1)
        self.setVisible(bool(self.rows))
        QTimer.singleShot(0, self, self._fit)

    def _import(self, job: ImportRow, settings: Settings) -> Imported:
        from copilot.workflows.importing import import_file

        shown = -1

        def progress(done: float, total: float) -> None:
            nonlocal shown
            if job.cancelled.is_set():
                raise CopilotError("The import was cancelled.")
            if total and shown != (percent := int(100 * done / total)):
                shown = percent
                self._worker.tell(partial(self._progressed, job, percent / 100))

        models, template = self._launcher.models(), template_named(settings.template)
        return import_file(
            job.file,
            settings,
            models,
            template,
            you=job.you,
            account=job.account,
            progress=progress,
        )

    def _progressed(self, job: ImportRow, share: float) -> None:
        if job in self.rows:
            job.show_progress(share)

    def _ended(self, job: ImportRow, result: Imported | CopilotError) -> None:
        from copilot.workflows.importing import NOBODY, NeedsYou

        self._running = False
        if not isinstance(result, CopilotError):
            self.imported.emit()
            if not result.already:
                self.added.emit(result.path)
        if job in self.rows:
            if isinstance(result, NeedsYou):
                job.ask({name: name for name in result.speakers} | {NOBODY: "None of them"})
            elif isinstance(result, CopilotError):
                job.show_step("failed", str(result), "bad")
            else:
                job.call = result.path
                words = "Imported before, so nothing was added." if result.already else "Imported."
                said = f"{words} {result.warning or ''}".strip()
                job.show_step("done", said, "warn" if result.warning else "good")
        self._advance()

    def _answered(self, job: ImportRow) -> None:
        """The answer is remembered, so the other files that asked may not need to now."""
        job.you = job.speakers.currentData()
        for each in self.rows:
            if each.step == "asking" and each.speakers.findData(job.you) >= 0:
                each.show_step("waiting", "Waiting…")
        self.rows.sort(key=lambda each: each is not job)
        self._advance()

    def _open(self, job: ImportRow) -> None:
        self.opened.emit(job.call)

    def _remove_one(self, job: ImportRow) -> None:
        self._remove(job)

    def _remove(self, *jobs: ImportRow) -> None:
        for job in jobs:
            job.cancelled.set()
            self.rows.remove(job)
            job.hide()
            job.deleteLater()
        self._advance()
