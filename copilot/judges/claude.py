"""The judge that asks Claude."""

from dataclasses import asdict
from functools import partial

from copilot.call.events import Started, Usage
from copilot.call.proposal import Proposal
from copilot.call.state import CallState
from copilot.judges import claude_prompt
from copilot.judges.claude_report import REPORT_COVERAGE
from copilot.judges.judge import Spent
from copilot.services.budget import Budget
from copilot.services.claude import MOST_OUTPUT_TOKENS, ClaudeClient
from copilot.services.claude_outgoing import Prompt
from copilot.services.settings import Settings

_DEADLINE_S = 12.0
_CATCH_UP_S_PER_TURN = 0.5
_LONGEST_DEADLINE_S = 30.0


class ClaudeJudge:
    name = "claude"
    paid = True

    def __init__(self, settings: Settings, started: Started, spent: Spent, budget: Budget) -> None:
        self._client = ClaudeClient(settings, lambda spend: spent(Usage(**asdict(spend))), budget)
        self._template = started.template
        self._method = claude_prompt.method("coverage")
        self._background = [
            *claude_prompt.about(started),
            claude_prompt.checklist(started.template),
        ]

    def judge(self, state: CallState, first: int) -> Proposal:
        prompt = Prompt(
            self._method,
            self._background,
            claude_prompt.turns(state),
            claude_prompt.panels(state, first),
            partial(claude_prompt.summary, state),
        )
        catch_up_s = _CATCH_UP_S_PER_TURN * len(state.turns[first + 1 :])
        report = self._client.call_tool(
            REPORT_COVERAGE,
            prompt,
            max_tokens=MOST_OUTPUT_TOKENS,
            deadline_s=min(_DEADLINE_S + catch_up_s, _LONGEST_DEADLINE_S),
        )
        return report.proposal(self._template, self._client.original)

    def close(self) -> None:
        self._client.close()
