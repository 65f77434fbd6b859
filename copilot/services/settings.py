"""The user's settings. Keys are never among them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from copilot.errors import CopilotError
from copilot.files import read_text, write_atomically
from copilot.services import folders
from copilot.toml_files import LIMIT_MB, AnyCase, read_toml


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    template: str = "discovery"
    """The template that a new call starts with: an id or a file."""
    microphone: str = ""
    """Your side: a device id from `devices`. Empty follows the system's default."""
    call_audio: str = ""
    """Their side: a device id from `devices`. Empty is whatever the default output plays."""
    one_microphone: bool = False
    """Hear everyone through the microphone, for a desk meeting or a speakerphone."""
    speech: AnyCase[Literal["local", "deepgram"]] = "local"
    """Who turns sound into words: `local` or `deepgram`."""
    judge: AnyCase[Literal["local", "claude"]] = "local"
    """Who ticks the checklist: `local` or `claude`."""
    claude_model: str = Field(default="claude-haiku-5-5", min_length=1)
    """Any model id."""
    claude_url: str = "https://api.anthropic.com"
    """A server that speaks the Messages API, such as Ollama or llama.cpp, without `/v1`."""
    deepgram_url: str = "https://api.deepgram.com"
    """Deepgram's address, for a regional or self-hosted service."""
    language: str = "en"
    """The language that Deepgram listens for. The local engines are English only."""
    vocabulary: tuple[str, ...] = ()
    """Names and jargon that recognition should expect."""
    guidance_off: tuple[AnyCase[str], ...] = ()
    """Call types that get no guidance cards, such as `qbr`."""
    documents: str = ""
    """A folder of your own documents to answer from. Empty is `playbook/documents`."""
    claude_strong_model: str = Field(default="claude-sonnet-5-5", min_length=1)
    """Writes the suggestion when a call stalls or the stakes are high."""
    call_cap_requests: int = Field(default=1000, ge=0)
    """The most requests to Claude in one call."""
    call_cap_dollars: float = Field(default=1.0, ge=0)
    """The most that one call may spend on Claude."""
    month_cap_dollars: float = Field(default=25.0, ge=0)
    """The most that a calendar month may spend on Claude."""
    keep_nothing: bool = False
    """Hold calls in memory only: no journal, page, index entry or lesson is written."""
    consent_reminder: bool = True
    """Show a sentence to read out before each call starts."""
    hide_from_sharing: bool = True
    """Keep the window out of screen sharing, where the system allows it."""
    global_shortcuts: bool = True
    """Let pause, mute, skip, bookmark and hide work while another app has the focus."""
    text_size: int = Field(default=100, ge=80, le=160)
    """In percent."""
    theme: AnyCase[Literal["system", "light", "dark"]] = "system"
    """`system`, `light` or `dark`."""


def load_settings() -> Settings:
    path = folders.settings_file()
    return read_toml(path, Settings) if path.exists() else Settings()


def change_settings(**changes: Any) -> Settings:
    """Save `changes`, keeping the file's comments. A broken file is reported and left alone."""
    import tomlkit

    path = folders.settings_file()
    settings = Settings.model_validate(load_settings().model_dump() | changes)
    document = tomlkit.parse(read_text(path, LIMIT_MB) if path.exists() else "")
    for name, value in settings.model_dump(mode="json", include=set(changes)).items():
        document[next((key for key in document if key.lower() == name), name)] = value
    try:
        write_atomically(path, document.as_string())
    except OSError as error:
        raise CopilotError(f"Cannot save {path}: {error.strerror}. Check that folder.") from error
    return settings
