"""An agent that Claude improves on. When Claude fails, the local result stands."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from copilot.errors import CopilotError
from copilot.judges import claude_prompt
from copilot.review import claude_checks as checks
from copilot.review import claude_reports as reports
from copilot.review.artifact import AgentName, Draft, Failure
from copilot.review.context import Agent, Context
from copilot.services.budget import Budget
from copilot.services.claude import MOST_OUTPUT_TOKENS, ClaudeClient, Tool
from copilot.services.claude_outgoing import Prompt
from copilot.services.settings import Settings

_PROMPTS = Path(__file__).parent / "prompts"
_DEADLINE_S = 45.0
_TURNS_AFTER = 40
"""Read beyond the range, where a plan may yet be changed."""
_REPORTS: dict[AgentName, tuple[type[BaseModel], Callable[[Any, checks.Checker], list[Draft]]]] = {
    "scribe": (reports.Minutes, checks.scribe),
    "receptionist": (reports.Diary, checks.receptionist),
    "marketing": (reports.Material, checks.marketing),
    "underwriter": (reports.Risks, checks.underwriter),
}


def with_claude(name: AgentName, local: Agent, settings: Settings, budget: Budget) -> Agent:
    """The calculator and the loan officer stay as they are: no loan figure comes from a model."""
    if name not in _REPORTS:
        return local
    shape, checked = _REPORTS[name]
    tool = Tool(f"report_{name}", "Report your findings.", shape.model_json_schema(), shape)

    def run(context: Context, span: range) -> list[Draft]:
        drafts = local(context, span)
        if not span:
            return drafts
        try:
            # Ranges run side by side, and a client makes one request at a time.
            with closing(ClaudeClient(settings, lambda _: None, budget)) as client:
                report = client.call_tool(
                    tool,
                    _prompt(name, context, span),
                    max_tokens=MOST_OUTPUT_TOKENS,
                    deadline_s=_DEADLINE_S,
                )
                return checked(report, checks.Checker(context, span, drafts, client.original))
        except CopilotError as error:
            cause = f"{error} This was done on this computer instead."
            context.setbacks.append(Failure(name, span[0], span[-1], cause, partial=True))
            return drafts

    return run


def _prompt(name: AgentName, context: Context, span: range) -> Prompt:
    state = context.state
    method = [(_PROMPTS / f"{part}.md").read_text(encoding="utf-8") for part in (name, "common")]
    task = [f"The call was on a {context.began:%A}. Report on turns {span[0]} to {span[-1]}."]
    if name == "scribe" and len(state.turns) - 1 in span:
        task.append("Write the overview and the e-mail too, about the whole call.")
    return Prompt(
        "\n".join([*method, claude_prompt.instructions("transcript")]),
        claude_prompt.about(state.started),
        claude_prompt.turns(state)[: span.stop + _TURNS_AFTER],
        task,
        partial(claude_prompt.summary, state),
    )
