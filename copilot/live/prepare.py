"""Putting a call together from the user's choices."""

import secrets
import threading
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from copilot.archive.transcripts import read_transcript
from copilot.audio.capture import Capture
from copilot.audio.recording import Recording
from copilot.call.events import Started
from copilot.call.state import CallState
from copilot.call.template import Template
from copilot.judges.judge import Judge
from copilot.judges.learning import lessons_from
from copilot.judges.local import LocalJudge
from copilot.judges.reader import Reader
from copilot.live.call import LiveCall
from copilot.live.hearing import Hearing, SoundHearing, WrittenHearing
from copilot.live.judging import Judging
from copilot.live.record import Record
from copilot.plan.lessons import read_lessons, save_lessons
from copilot.services import folders
from copilot.services.models import Progress
from copilot.services.settings import Settings
from copilot.speech.failover import Failover
from copilot.speech.local import LocalRecogniser
from copilot.speech.moonshine import Moonshine
from copilot.speech.recogniser import Recogniser


@dataclass(frozen=True)
class Setup:
    settings: Settings
    template: Template
    account: str = ""
    file: Path | None = None
    """A recording or a transcript to replay, unsaved, in place of the devices."""
    realtime: bool = True
    """False runs a file as fast as it can, and waits for every pass."""
    partial_text: bool = False


class Models:
    """The local models, loaded on first use and kept from one call to the next."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._speech: Moonshine | None = None
        self._reader: Reader | None = None

    def speech(self, progress: Progress | None = None) -> Moonshine:
        with self._lock:
            self._speech = self._speech or Moonshine(progress)
            return self._speech

    def reader(self) -> Reader:
        with self._lock:
            self._reader = self._reader or Reader()
            return self._reader

    def warm(self, settings: Settings, progress: Progress | None = None) -> None:
        """Download and load what these settings need, so that Start is instant. Blocks."""
        if settings.speech == "local":
            self.speech(progress)
        if settings.judge == "local":
            self.reader()


def prepare(setup: Setup, models: Models, progress: Progress | None = None) -> LiveCall:
    """Check the input, load models and connect. Blocks; raises CopilotError with the remedy."""
    settings, now = setup.settings, datetime.now().astimezone()
    written = setup.file is not None and setup.file.suffix.lower() == ".jsonl"
    started = Started(
        id=f"{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}",
        started=now.isoformat(timespec="seconds"),
        template=setup.template,
        account=setup.account.strip(),
        speech="none" if written else settings.speech,
        judge=settings.judge,
    )
    record = Record(started)
    hearing: Hearing
    if setup.file and written:
        hearing = WrittenHearing(read_transcript(setup.file), setup.realtime)
        judging = _judging(setup, models, record)
    else:
        source = (
            Recording(setup.file, realtime=setup.realtime)
            if setup.file
            else Capture(settings.microphone, settings.call_audio)
        )
        judging = _judging(setup, models, record)
        recogniser = _recogniser(setup, models, record, progress)
        hearing = SoundHearing(source, recogniser, setup.realtime, setup.partial_text)
    journal = None if setup.file else folders.calls() / f"{started.id}.jsonl"
    call = LiveCall(record, hearing, judging, journal, setup.realtime)
    if journal:
        call.when_over(lambda state: _learn(state, models))
    return call


def _learn(state: CallState, models: Models) -> None:
    if any(progress.by == "user" or progress.refused for progress in state.items.values()):
        lessons = lessons_from(state, models.reader())
        save_lessons(folders.lessons(), state.template.id, state.started.id, lessons)


def _judging(setup: Setup, models: Models, record: Record) -> Judging:
    def local() -> Judge:
        return LocalJudge(
            models.reader(), setup.template, read_lessons(folders.lessons(), setup.template.id)
        )

    if setup.settings.judge == "local":
        return Judging(record, local())
    from copilot.judges.claude import ClaudeJudge

    claude = ClaudeJudge(setup.settings, setup.template, lambda usage: record.add([usage]))
    return Judging(record, claude, local)


def _recogniser(
    setup: Setup, models: Models, record: Record, progress: Progress | None
) -> Recogniser:
    if setup.settings.speech == "local":
        return LocalRecogniser(models.speech(progress))
    from copilot.speech.deepgram import DeepgramRecogniser

    terms = [term for term in (setup.account, *setup.settings.vocabulary) if term.strip()]
    return Failover(
        lambda: DeepgramRecogniser(setup.settings, terms),
        lambda: LocalRecogniser(models.speech()),
        record.report,
    )
