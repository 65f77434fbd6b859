"""The user's settings. Keys are never among them."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, RootModel

from copilot.services import folders
from copilot.toml_files import AnyCase, read_toml, save_toml

MOST_TERMS = 1000
LONGEST_TERM = 100


def _listed(value: Any) -> Any:
    """A list may also be one text, with commas or line ends between its entries."""
    entries = re.split(r"[,;\n]", value) if isinstance(value, str) else value
    if isinstance(entries, list | tuple) and all(isinstance(entry, str) for entry in entries):
        return tuple(dict.fromkeys(" ".join(entry.split()) for entry in entries if entry.strip()))
    return value


def _names(value: Any) -> Any:
    """One text is one name, since a name may hold a comma."""
    return _listed([value] if isinstance(value, str) else value)


def _within_limits(terms: tuple[str, ...]) -> tuple[str, ...]:
    if len(terms) > MOST_TERMS:
        raise ValueError(f"{len(terms):,} terms is over the limit of {MOST_TERMS:,}. Remove some")
    if any(len(term) > LONGEST_TERM for term in terms):
        raise ValueError(f"a term is over the limit of {LONGEST_TERM} letters. Add commas")
    return terms


def _language_tag(text: str) -> str:
    if not re.fullmatch(r"(?i)multi|[a-z]{2,3}([-_][a-z0-9]{2,8})*", text):
        raise ValueError("that is not a language code. Give one such as en, pt-BR or multi")
    language, *rest = re.split("[-_]", text)
    return "-".join([language.lower(), *(p.upper() if len(p) == 2 else p.title() for p in rest)])


_Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True, str_strip_whitespace=True)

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
    """The fast model, which ticks the checklist and words most cards. Any model id."""
    claude_url: str = "https://api.anthropic.com"
    """A server that speaks the Messages API, such as Ollama or llama.cpp, without `/v1`."""
    deepgram_url: str = "https://api.deepgram.com"
    """Deepgram's address, for a regional or self-hosted service."""
    language: Annotated[str, AfterValidator(_language_tag)] = "en"
    """The language that Deepgram listens for. The local engines are English only."""
    vocabulary: Annotated[
        tuple[str, ...], BeforeValidator(_listed), AfterValidator(_within_limits)
    ] = ()
    """Names and jargon that recognition should expect."""
    your_names: Annotated[tuple[str, ...], BeforeValidator(_names)] = ()
    """What imported transcripts call you. Each answer to “Who are you?” is added."""
    guidance_off: Annotated[tuple[AnyCase[str], ...], BeforeValidator(_listed)] = ()
    """Call types that get no guidance cards, such as `qbr`."""
    documents: str = ""
    """A folder of your own documents to answer from. Empty is `playbook/documents`."""
    claude_strong_model: str = Field(default="claude-sonnet-5-5", min_length=1)
    """Writes the suggestion when a call stalls or the stakes are high."""
    call_cap_requests: int = Field(default=2500, ge=0)
    """The most requests to Claude in one call."""
    call_cap_dollars: _Dollars = 1.0
    """The most that one call may spend on Claude."""
    month_cap_dollars: _Dollars = 25.0
    """The most that a calendar month may spend on Claude."""
    crm: AnyCase[Literal["none", "hubspot", "salesforce", "webhook"]] = "none"
    """Where approved notes, tasks and meetings go: `none`, `hubspot`, `salesforce` or `webhook`."""
    hubspot_url: str = "https://api.hubapi.com"
    """HubSpot's address."""
    salesforce_url: str = ""
    """Your org's My Domain address, such as `https://acme.my.salesforce.com`."""
    salesforce_client_id: str = ""
    """The consumer key of your org's External Client App, for signing in."""
    webhook_url: str = ""
    """Where signed deliveries are posted."""
    crm_loan_object: str = ""
    """The CRM's object for loans, such as `Loan__c`. Empty if there is none."""
    crm_loan_name: str = ""
    """The field that names a loan. Empty is `Name` in Salesforce and `name` in HubSpot."""
    crm_fields: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    """Fields to fill in, each like `deal.amount = loan_amount`."""
    auto_send: bool = False
    """Send artifacts to the CRM as soon as they are approved."""
    rates_url: str = "https://www.freddiemac.com/pmms/docs/PMMS_history.csv"
    """The weekly series of mortgage rates, as CSV. It is fetched only when you ask."""
    keep_nothing: bool = False
    """Hold calls in memory only: no journal, page, index entry or lesson is written."""
    retention_days: int = Field(default=0, ge=0, le=36500)
    """Delete calls that began more than this many days ago. 0 keeps them for ever."""
    consent_reminder: bool = True
    """Show a sentence to read out before each call starts."""
    hide_from_sharing: bool = True
    """Keep the window out of screen sharing, where the system allows it."""
    global_shortcuts: bool = True
    """Let pause, mute, skip, bookmark and hide work while another app has the focus."""
    text_size: int = Field(default=100, ge=80, le=160)
    """In percent, from 80 to 160."""
    theme: AnyCase[Literal["system", "light", "dark"]] = "system"
    """`system`, `light` or `dark`."""


def load_settings() -> Settings:
    path = folders.settings_file()
    return read_toml(path, Settings) if path.exists() else Settings()


def change_settings(**changes: Any) -> Settings:
    """Save `changes`, keeping the file's comments. A broken file is reported and left alone."""
    settings = Settings.model_validate(load_settings().model_dump() | changes)
    changed = settings.model_dump(mode="json", include=set(changes))
    save_toml(folders.settings_file(), _as_written() | changed)
    return settings


def unknown_settings() -> list[str]:
    """Keys in the file that mean nothing, which are usually misspelt."""
    return [key for key in _as_written() if key not in Settings.model_fields]


def _as_written() -> dict[str, Any]:
    path = folders.settings_file()
    return read_toml(path, RootModel[dict[str, Any]]).root if path.exists() else {}
