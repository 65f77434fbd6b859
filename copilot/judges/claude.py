"""The judge that asks Claude."""

from dataclasses import asdict

from copilot.call.events import Usage
from copilot.call.proposal import Proposal
from copilot.call.state import CallState
from copilot.call.template import Template
from copilot.judges.claude_prompt import instructions, state_block, turn_block
from copilot.judges.claude_report import REPORT_COVERAGE
from copilot.judges.judge import Spent
from copilot.services.claude import ClaudeClient, Prompt
from copilot.services.settings import Settings

_MAX_TOKENS = 1500
"""Room for a pass that catches up on 15 items at once."""
_DEADLINE_S = 12.0
_CATCH_UP_S_PER_TURN = 0.5
_LONGEST_DEADLINE_S = 30.0


class ClaudeJudge:
    name = "claude"
    paid = True

    def __init__(self, settings: Settings, template: Template, spent: Spent) -> None:
        self._client = ClaudeClient(settings, lambda spend: spent(Usage(**asdict(spend))))
        self._template = template
        self._instructions = instructions(template)

    def judge(self, state: CallState, first: int) -> Proposal:
        turns = [turn_block(turn) for turn in state.turns]
        prompt = Prompt(self._instructions, turns, state_block(state, first), sent_before=first)
        catch_up_s = _CATCH_UP_S_PER_TURN * len(turns[first + 1 :])
        report = self._client.call_tool(
            REPORT_COVERAGE,
            prompt,
            max_tokens=_MAX_TOKENS,
            deadline_s=min(_DEADLINE_S + catch_up_s, _LONGEST_DEADLINE_S),
        )
        return report.proposal(self._template)

    def close(self) -> None:
        self._client.close()
