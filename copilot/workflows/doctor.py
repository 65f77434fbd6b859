"""Checking all that a call needs. It downloads nothing, and contacts only the chosen services."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from copilot.audio.block import THEM, YOU
from copilot.audio.capture import Capture
from copilot.audio.devices import choose
from copilot.errors import CopilotError, explained
from copilot.judges.reader import Reader
from copilot.plan.playbook import read_playbook
from copilot.plan.templates import find_template, list_templates
from copilot.services import folders, keys
from copilot.services.models import cached_files
from copilot.services.settings import Settings, load_settings, unknown_settings
from copilot.speech.moonshine import MOONSHINE, Moonshine
from copilot.speech.voice import VoiceDetector
from copilot.workflows import connections
from copilot.workflows.findings import Finding, Status

_Results = Iterator[tuple[Status, str]]


def check_settings() -> tuple[Settings, Finding]:
    """The saved settings or, if they cannot be read, the defaults."""
    path = folders.settings_file()
    try:
        settings, unknown = load_settings(), unknown_settings()
    except CopilotError as error:
        return Settings(), Finding("settings", "fail", str(error))
    if unknown:
        text = f"{path}: there is no setting called {', '.join(unknown)}. Correct or remove it."
        return settings, Finding("settings", "warn", text)
    text = f"Read from {path}." if path.exists() else "All at their defaults."
    return settings, Finding("settings", "ok", text)


def check_the_rest(settings: Settings) -> Iterator[Finding]:
    """One fault never hides another."""
    checks: list[tuple[str, Callable[[Settings], _Results]]] = [
        ("devices", _microphone),
        ("devices", _call_audio),
        ("models", _speech_model),
        ("models", _judge_model),
        ("keys", _deepgram),
        ("keys", _claude),
        ("folders", _folders),
        ("templates", _templates),
        ("playbook", _playbook),
    ]
    for name, check in checks:
        try:
            for status, text in check(settings):
                yield Finding(name, status, text)
        except Exception as error:
            yield Finding(name, "fail", str(explained(error, f"Checking the {name}")))


def _microphone(settings: Settings) -> _Results:
    Capture(settings.microphone, None)
    yield "ok", f"You: “{choose(YOU, settings.microphone).name}”."


def _call_audio(settings: Settings) -> _Results:
    if settings.one_microphone:
        yield "ok", "Them: the same microphone, in one-microphone mode."
        return
    device = choose(THEM, settings.call_audio)
    try:
        Capture(settings.microphone, None)
    except CopilotError:
        pass  # The microphone's own check says why.
    else:
        Capture(settings.microphone, settings.call_audio)
    yield "ok", f"Them: “{device.name}”."


def _speech_model(settings: Settings) -> _Results:
    local = settings.speech == "local"
    if not cached_files(MOONSHINE):
        when = "before the first call" if local else "if Deepgram fails in a call"
        text = (
            f"The speech model ({sum(MOONSHINE.sizes.values()) / 1e6:.0f} MB) is not here yet,"
            f" and will be downloaded {when}. To get it now, run `demo --speech local` online."
        )
        yield "warn", text
        return
    try:
        VoiceDetector()
        Moonshine()
    except CopilotError as error:
        yield "fail" if local else "warn", str(error)
    else:
        yield "ok", "The speech model loads."


def _judge_model(settings: Settings) -> _Results:
    Reader()
    yield "ok", "The local judge loads."


def _deepgram(settings: Settings) -> _Results:
    if settings.speech == "deepgram":
        yield "ok", f"Deepgram, with {_key('deepgram')}. {connections.try_deepgram(settings)}"
    else:
        yield "ok", "Speech is local, and needs no key."


def _claude(settings: Settings) -> _Results:
    if settings.judge != "claude":
        yield "ok", "The judge is local, and needs no key."
        return
    connections.claude_client(settings).close()
    try:
        yield "ok", f"Claude, with {_key('claude')}. {connections.try_claude(settings)}"
    except CopilotError as error:
        yield "warn", f"{error} Until then, the local engine stands in."


def _key(service: keys.Service) -> str:
    source = keys.key_source(service)
    return f"the key from the {source}" if source else "no key"


def _folders(settings: Settings) -> _Results:
    fault = _unwritable(folders.calls())
    if fault:
        yield "warn" if settings.keep_nothing else "fail", fault
    else:
        yield "ok", f"Calls can be saved in {folders.calls()}."
    others = folders.home(), folders.templates(), folders.playbook(), folders.lessons()
    for other in dict.fromkeys(map(_unwritable, others)):
        if other and other != fault:
            yield "warn", other
    if settings.documents and not Path(settings.documents).expanduser().is_dir():
        yield "warn", f"The documents folder {settings.documents} is not there. Choose it again."


def _unwritable(folder: Path) -> str:
    """Why nothing can be saved there. A folder that does not exist yet is not made."""
    nearest = folder
    try:
        nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest) as file:
            file.write(b"?")
    except OSError as error:
        return (
            f"Cannot write in {nearest}: {error.strerror}."
            " Make it a writable folder, or set DISCOVERY_COPILOT_HOME to another."
        )
    return ""


def _templates(settings: Settings) -> _Results:
    entries, fault = list_templates(folders.templates()), ""
    try:
        chosen = find_template(settings.template, folders.templates())
        usable = sum(entry.template is not None for entry in entries)
        yield "ok", f"{usable} can be used. A call starts with “{chosen.name}”."
    except CopilotError as error:
        yield "fail", (fault := str(error))
    for entry in entries:
        if entry.problem and entry.problem != fault:
            yield "warn", entry.problem


def _playbook(settings: Settings) -> _Results:
    problems = read_playbook(folders.playbook()).problems
    for problem in problems:
        yield "warn", problem
    if not problems:
        yield "ok", "Read without a fault."
