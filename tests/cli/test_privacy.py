"""Whole mortgage calls through the command, with every byte that left searched for details."""

import re

import pytest

from tests.support.claude_server import ClaudeServer, tick_by_phrases, transcript_of
from tests.support.cloud import use_claude
from tests.support.command import events_of, only
from tests.support.mortgage import mortgage_calls

each_call = pytest.mark.parametrize("call", mortgage_calls(), ids=lambda call: call.name)


@each_call
def test_the_search_finds_every_detail_in_the_unmasked_call(call, tmp_path):
    assert call.leaks(call.write(tmp_path).read_text("utf-8")) == call.details


@each_call
def test_claude_receives_none_of_a_mortgage_calls_details(call, tmp_path, monkeypatch):
    with ClaudeServer(tick_by_phrases({})) as server:
        use_claude(server, monkeypatch)
        file = call.write(tmp_path)
        events = events_of("replay", file, "--template", "mortgage", "--judge", "claude")
    assert not only("fault", events)
    assert max(len(transcript_of(each)) for each in server.requests) >= len(call.turns) - 1
    # A port or a length could equal a detail by chance.
    received = re.sub(r"(?im)^(host|content-length): [\d.:]+", "", server.received.decode())
    assert call.leaks(received) == []
