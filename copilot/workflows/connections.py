"""The smallest real request to each service. Each function blocks, and raises CopilotError."""

from contextlib import closing

from pydantic import BaseModel

from copilot.services.addresses import read_address
from copilot.services.budget import Budget
from copilot.services.claude import ClaudeClient, Tool
from copilot.services.claude_outgoing import Prompt
from copilot.services.settings import Settings
from copilot.speech.deepgram import Patience
from copilot.speech.deepgram_socket import DeepgramSocket

_DEADLINE_S = 10.0


class _Nothing(BaseModel):
    pass


_READY = Tool("ready", "Say that you are ready.", {"type": "object", "properties": {}}, _Nothing)
_PROMPT = Prompt("This is a connection test.", now=["Call the tool `ready`."])


def try_deepgram(settings: Settings) -> str:
    DeepgramSocket(settings, [], Patience().keep_alive_s).close()
    host = read_address(settings.deepgram_url, "deepgram_url").host
    return f"It works: {host} opened a stream for the language {settings.language}."


def try_claude(settings: Settings) -> str:
    models = list(dict.fromkeys([settings.claude_model, settings.claude_strong_model]))
    for model in models:
        with closing(claude_client(settings, model)) as client:
            client.call_tool(_READY, _PROMPT, max_tokens=50, deadline_s=_DEADLINE_S)
    return f"It works: {' and '.join(models)} answered."


def claude_client(settings: Settings, model: str | None = None) -> ClaudeClient:
    """Checks the address and that there is a key, as the start of a call does. Sends nothing."""
    return ClaudeClient(settings, lambda spend: None, Budget(settings), model)
