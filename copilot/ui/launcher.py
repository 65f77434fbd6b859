"""Getting the models ready, and turning a press of Start into a call."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from copilot import bundled
from copilot.call.brief import Brief
from copilot.call.events import Memory
from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.services import folders
from copilot.services.settings import Settings
from copilot.ui.preferences import Preferences
from copilot.ui.worker import Worker

if TYPE_CHECKING:
    from copilot.live.call import LiveCall
    from copilot.live.models import Models

T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    account: str = ""
    file: Path | None = None
    brief: Path | None = None
    template: Template | None = None
    """In place of the remembered one."""

    @property
    def title(self) -> str:
        if self.file:
            return "Sample call" if self.file == bundled.DEMO_CALL else self.file.name
        return self.account.strip()


class Launcher(QObject):
    downloading = Signal(float, float)
    """Megabytes so far, and in all."""
    warmed = Signal(str)
    """The models are ready, or, with text, why they are not."""
    starting = Signal(bool)
    failed = Signal(str)
    prepared = Signal(object, object)
    """A LiveCall that has not started, and its Request."""

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences, self._worker = preferences, Worker("models", self)
        self._long_jobs = Worker("analysis", self)
        self._models: Models | None = None
        self._models_lock = threading.Lock()
        self._warmed_for: tuple[str, str] | None = None
        self._request: Request | None = None
        self._closing = self._saving = False
        self._held: Callable[[], None] | None = None
        preferences.changed.connect(self._follow_engines)

    def warm(self) -> None:
        settings = self._preferences.settings
        self._warmed_for = settings.speech, settings.judge

        def failed(error: CopilotError) -> None:
            still_wanted = self._warmed_for == (settings.speech, settings.judge)
            self.warmed.emit(str(error) if still_wanted else "")

        self._worker.run(
            lambda: self.models().warm(settings, self._progress),
            lambda _: self.warmed.emit(""),
            failed,
        )

    def models(self) -> Models:
        """For any thread but the UI's: the first use imports the engines."""
        from copilot.live.models import Models

        with self._models_lock:
            self._models = self._models or Models()
            return self._models

    def with_models(
        self,
        job: Callable[[Models], T],
        done: Callable[[T], object],
        failed: Callable[[CopilotError], object],
    ) -> None:
        """Run `job` off the UI thread, with the calls' models. Start never waits for it."""
        self._long_jobs.run(lambda: job(self.models()), done, failed)

    def start(self, request: Request) -> None:
        if self._request:
            return
        self._request = request
        self.starting.emit(True)
        settings = self._preferences.settings
        if request.file == bundled.DEMO_CALL:
            wanted = self._preferences.overrides.get("template", "discovery")
        else:
            wanted = settings.template

        def failed(error: CopilotError) -> None:
            if self._request is request:
                self.cancel()
                self.failed.emit(str(error))

        def prepare(template: Template) -> None:
            self._worker.run(
                lambda: self._prepare(request, settings, template),
                lambda call: self._prepared(call, request),
                failed,
            )

        def begin() -> None:
            files = self._preferences.files
            files.run(lambda: request.template or template_named(wanted), prepare, failed)

        if self._saving and (request.account.strip() or request.brief):
            self._held = begin
        else:
            begin()

    def note_saving(self, saving: bool) -> None:
        """A call with an account waits for those on their way to the disk, to recall them."""
        self._saving = saving
        if not saving and (begin := self._held):
            self._held = None
            begin()

    def cancel(self) -> None:
        """Forget a Start that is waiting for the download, which goes on."""
        self._request = self._held = None
        self.starting.emit(False)

    def close(self) -> None:
        self._closing, self._request = True, None
        self._worker.close()
        self._long_jobs.close()

    def _follow_engines(self) -> None:
        settings = self._preferences.settings
        if self._warmed_for not in (None, (settings.speech, settings.judge)):
            self.warm()

    def _progress(self, done: int, total: int) -> None:
        if self._closing or self._preferences.settings.speech != "local":
            raise CopilotError("The download was stopped.")
        self._worker.tell(lambda: self.downloading.emit(done / 1e6, total / 1e6))

    def _prepare(self, request: Request, settings: Settings, template: Template) -> LiveCall | None:
        from copilot.live.prepare import Setup, prepare

        if self._request is not request:
            return None
        recalling = None if request.file else template
        brief, memory = background(request.account, request.brief, recalling)
        setup = Setup(
            settings,
            template,
            request.account,
            request.file,
            partial_text=True,
            brief=brief,
            memory=memory,
        )
        return prepare(setup, self.models(), self._progress)

    def _prepared(self, call: LiveCall | None, request: Request) -> None:
        if call and self._request is request:
            self._request = None
            self.warmed.emit("")
            self.prepared.emit(call, request)


def background(account: str, file: Path | None, template: Template | None) -> tuple[Brief, Memory]:
    """Blocks. A brief file wins over the account's own; with no template, nothing is recalled."""
    from copilot.plan.briefs import read_brief
    from copilot.workflows.accounts import brief_for, memory_for

    account = account.strip()
    brief = read_brief(file) if file else brief_for(account) if account else Brief()
    account = account or brief.account
    return brief, memory_for(account, template) if account and template else Memory()


def template_named(id_or_file: str) -> Template:
    from copilot.plan.templates import find_template

    return find_template(id_or_file, folders.templates())
