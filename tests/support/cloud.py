"""Pointing the app at the loopback servers, with their made-up keys."""

from copilot.services.settings import change_settings
from tests.support import claude_server, deepgram_server


def use_claude(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", claude_server.KEY)
    return change_settings(judge="claude", claude_url=server.url)


def use_deepgram(server, monkeypatch):
    monkeypatch.setenv("DEEPGRAM_API_KEY", deepgram_server.KEY)
    return change_settings(speech="deepgram", deepgram_url=server.url)
