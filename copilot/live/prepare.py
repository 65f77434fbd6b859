"""Putting a call together from the user's choices."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from copilot.archive.journal import new_call_id
from copilot.audio.capture import Capture
from copilot.audio.recording import Recording
from copilot.audio.source import Source
from copilot.call.brief import Brief
from copilot.call.events import Memory, Started, Usage
from copilot.call.names import Names
from copilot.call.state import CallState
from copilot.call.template import Template
from copilot.judges.guide import Guide
from copilot.judges.judge import Judge
from copilot.judges.learning import lessons_from
from copilot.judges.local import LocalJudge
from copilot.live.call import LiveCall, Passes
from copilot.live.given import Given, LabelledHearing, read_given
from copilot.live.guiding import Guiding
from copilot.live.hearing import Hearing, SoundHearing, WrittenHearing
from copilot.live.judging import Judging
from copilot.live.material import Material
from copilot.live.models import Models
from copilot.live.promising import Promising
from copilot.live.record import Record
from copilot.plan.lessons import read_lessons, save_lessons
from copilot.privacy.conversation import mask
from copilot.privacy.kinds import SECRET
from copilot.services import folders
from copilot.services.models import Progress
from copilot.services.settings import Settings
from copilot.speech.failover import Failover
from copilot.speech.local import LocalRecogniser
from copilot.speech.recogniser import Recogniser


@dataclass(frozen=True)
class Setup:
    settings: Settings
    template: Template
    account: str = ""
    file: Path | None = None
    """A recording or a transcript to replay in place of the devices."""
    realtime: bool = True
    """False runs a file as fast as it can, and waits for every pass."""
    partial_text: bool = False
    save_file: bool = False
    """Save the replay as a call."""
    brief: Brief = field(default_factory=Brief)
    memory: Memory = field(default_factory=Memory)
    given: Given | None = None
    """What `file` holds, if it has been read already."""
    imported: bool = False
    """The caller saves the events, and nobody sees a card."""


def prepare(setup: Setup, models: Models, progress: Progress | None = None) -> LiveCall:
    """Check the input, load models and connect. Blocks; raises CopilotError with the remedy."""
    settings, file = setup.settings, setup.file
    given = setup.given or (read_given(file, settings) if file else None)
    written = given.turns() if given else None
    mixed = bool(given and not written and (given.you or not given.sides_known))
    source: Source | None = None
    if not file:
        source = Capture(
            settings.microphone, None if settings.one_microphone else settings.call_audio
        )
    elif not written:
        source = Recording(file, realtime=setup.realtime, mixed=mixed)
    started, material = _started(setup), Material(settings)
    if given:
        started = replace(started, one_microphone=not given.sides_known)
    record = Record(replace(started, speech="none") if written else started, material.source_text)
    passes = passes_for(setup, models, record, material, cards=not setup.imported)
    terms = [term for term in (*started.brief.names, *settings.vocabulary) if term.strip()]
    hearing: Hearing = WrittenHearing(written or [], setup.realtime)
    if source:
        recogniser = _recogniser(settings, terms, models, record, progress)
        hearing = SoundHearing(source, recogniser, setup.realtime, setup.partial_text)
        if given and mixed and settings.speech == "deepgram":
            hearing = LabelledHearing(given, recogniser, setup.realtime, setup.partial_text)
    kept = (setup.save_file or not file) and not settings.keep_nothing
    journal = folders.calls() / f"{started.id}.jsonl" if kept else None
    names = Names(
        {term: term for term in terms} if source else {}, lambda word: models.reader().is_word(word)
    )
    if kept or setup.imported:
        passes.append(Promising(record, models.reader))
    call = LiveCall(record, hearing, passes, journal, setup.realtime, names)
    if kept:
        call.when_over(lambda state: learn(state, models))
    return call


def _started(setup: Setup) -> Started:
    now, brief = datetime.now().astimezone(), setup.brief
    brief = replace(
        brief,
        account=setup.account.strip() or brief.account,
        facts=tuple(mask(fact, SECRET) for fact in brief.facts),
        notes=mask(brief.notes, SECRET),
    )
    return Started(
        id=new_call_id(now),
        started=now.isoformat(timespec="seconds"),
        template=setup.template,
        account=brief.account,
        speech=setup.settings.speech,
        judge=setup.settings.judge,
        one_microphone=setup.settings.one_microphone and not setup.file,
        brief=brief,
        memory=setup.memory,
    )


def passes_for(
    setup: Setup, models: Models, record: Record, material: Material, cards: bool = True
) -> list[Passes]:
    """Without `cards`, Claude writes no guidance, since nobody would see it."""
    settings, state = setup.settings, record.snapshot()
    guided = state.call_type not in settings.guidance_off

    def local_judge() -> Judge:
        lessons = read_lessons(folders.lessons(), setup.template.id)
        return LocalJudge(models.reader(), setup.template, lessons)

    def guide() -> Guide:
        material.open_documents(record.report, wait=not setup.realtime)
        return Guide(models.reader(), material.playbook, state.brief.competitors, material.answer)

    def with_local_guide(judging: Judging) -> list[Passes]:
        return [judging, Guiding(record, guide)] if guided else [judging]

    if settings.judge == "local":
        return with_local_guide(Judging(record, local_judge()))

    from copilot.judges.claude import ClaudeJudge
    from copilot.judges.claude_guide import ClaudeGuide, high_stakes
    from copilot.services.budget import Budget

    def spent(usage: Usage) -> None:
        record.add([usage])

    budget = Budget(settings)
    judging = Judging(record, ClaudeJudge(settings, state.started, spent, budget), local_judge)
    if not guided or not cards:
        return with_local_guide(judging)
    writer = ClaudeGuide(settings, state.started, material.playbook_sources(), spent, budget)
    return [judging, Guiding(record, guide, writer, high_stakes(state))]


def _recogniser(
    settings: Settings, terms: list[str], models: Models, record: Record, progress: Progress | None
) -> Recogniser:
    if settings.speech == "local":
        return LocalRecogniser(models.speech(progress))
    from copilot.speech.deepgram import DeepgramRecogniser

    return Failover(
        lambda: DeepgramRecogniser(settings, terms),
        lambda: LocalRecogniser(models.speech()),
        record.report,
    )


def learn(state: CallState, models: Models) -> None:
    corrected = any(each.by == "user" or each.refused for each in state.items.values())
    lessons = lessons_from(state, models.reader()) if corrected else []
    save_lessons(folders.lessons(), state.template.id, state.started.id, lessons)
