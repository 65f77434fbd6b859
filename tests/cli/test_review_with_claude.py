from copilot import bundled
from tests.support.claude_server import ClaudeServer
from tests.support.cloud import use_claude
from tests.support.command import events_of


def test_when_claude_fails_the_review_is_done_locally_and_says_so(monkeypatch):
    with ClaudeServer(lambda request: {}) as server:
        use_claude(server, monkeypatch)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "wrong")
        (review,) = events_of("review", bundled.DEMO_CALL.with_suffix(".jsonl"))
    assert review["status"] == "review_pending"
    assert "appointment" in [artifact["type"] for artifact in review["artifacts"]]
    assert review["failures"] and all("instead" in each["cause"] for each in review["failures"])
