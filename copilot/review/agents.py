"""The agents by name."""

from collections.abc import Iterable
from importlib import import_module

from copilot.review.artifact import AgentName, Draft
from copilot.review.context import Agent, Context
from copilot.review.kinds import LOAN_AGENTS
from copilot.services.settings import Settings


def agents_for(names: Iterable[AgentName], settings: Settings) -> dict[AgentName, Agent]:
    agents = {name: _local(name) for name in names}
    if settings.judge == "local":
        return agents
    from copilot.review.claude import with_claude
    from copilot.services.budget import Budget

    budget = Budget(settings)
    return {name: with_claude(name, agent, settings, budget) for name, agent in agents.items()}


def _local(name: AgentName) -> Agent:
    """Imported only if the template asks for it. If that fails, only this agent does."""
    try:
        run: Agent = import_module(f"copilot.review.{'loan.' * (name in LOAN_AGENTS)}{name}").run
    except Exception as error:
        failure = error

        def failing(_context: Context, _span: range) -> list[Draft]:
            raise failure

        return failing
    return run
