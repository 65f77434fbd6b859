"""Chunk, run the agents together, merge, mask, validate and route."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from copilot.call.events import Turn
from copilot.errors import explained
from copilot.review import approval
from copilot.review.artifact import AgentName, Draft, Failure, Review
from copilot.review.context import Agent, Context
from copilot.review.duplicates import identified, merged
from copilot.review.kinds import LOAN_AGENTS, TYPES, fault_in
from copilot.review.masking import Masker
from copilot.review.parties import capture_of, roles_of
from copilot.review.rules import Rules

CHUNK_LETTERS = 16_000
"""About a quarter of an hour of talk."""
_AT_ONCE = 6


def review(context: Context, agents: Mapping[AgentName, Agent], rules: Rules) -> Review:
    """A call's review as if it were its first. No agent's failure is raised."""
    state, is_loan = context.state, any(name in LOAN_AGENTS for name in agents)
    facts = _facts(context) if is_loan else {}
    jobs = [(name, span) for span in chunks(state.turns) for name in agents]
    with ThreadPoolExecutor(_AT_ONCE, "agent") as pool:
        results = pool.map(lambda job: _run(job[0], agents[job[0]], context, job[1]), jobs)
        masker = Masker(state)
        found = [each for result in results for each in result]
    drafts = merged([each for each in found if isinstance(each, Draft)])
    order = list(TYPES)
    drafts.sort(key=lambda draft: (order.index(draft.type), draft.turn))
    return approval.settled(
        Review(
            state.started.id,
            "processing",
            tuple(approval.routed(id, d, rules) for id, d in identified(map(masker.mask, drafts))),
            _joined([*(each for each in found if isinstance(each, Failure)), *context.setbacks]),
            facts,
            dict(context.corrected_facts),
            capture_of(state.started),
            roles_of(state, is_loan),
            agents=tuple(agents),
        )
    )


def chunks(turns: Sequence[Turn]) -> Iterator[range]:
    """They do not overlap, since an agent may read beyond its own."""
    first = letters = 0
    for index, turn in enumerate(turns):
        if letters and letters + len(turn.text) > CHUNK_LETTERS:
            yield range(first, index)
            first, letters = index, 0
        letters += len(turn.text)
    if turns:
        yield range(first, len(turns))


def _joined(failures: list[Failure]) -> tuple[Failure, ...]:
    """One for each stretch of turns that failed for the same cause."""
    joined: list[Failure] = []
    for each in sorted(failures, key=lambda each: (each.agent, each.cause, each.first_turn)):
        last = joined[-1] if joined else None
        alike = last and (last.agent, last.cause) == (each.agent, each.cause)
        if last and alike and each.first_turn <= last.last_turn + 1:
            joined[-1] = replace(last, last_turn=max(last.last_turn, each.last_turn))
        else:
            joined.append(each)
    return tuple(joined)


def _facts(context: Context) -> dict[str, float | None]:
    """Read first, so that the loan agents share one reading. They report it if that fails."""
    try:
        from copilot.review.loan.facts import facts_of

        return facts_of(context).as_json()
    except Exception:
        return {}


def _run(
    name: AgentName, agent: Agent, context: Context, span: range, again: bool = True
) -> list[Draft | Failure]:
    """After a failure each half is tried once, which also narrows down the turns at fault."""
    try:
        drafts = agent(context, span)
        return [_checked(replace(draft, agent=name), context, span) for draft in drafts]
    except Exception as error:
        if not again:
            cause = explained(error, f"The {name.replace('_', ' ')}")
            return [Failure(name, span[0], span[-1], str(cause))]
    halves = filter(None, (span[: len(span) // 2], span[len(span) // 2 :]))
    return [each for half in halves for each in _run(name, agent, context, half, again=False)]


def _checked(draft: Draft, context: Context, span: range) -> Draft | Failure:
    """Before merging, so that an unfounded draft never displaces a sound one."""
    turns = context.state.turns
    if 0 <= draft.turn < len(turns):
        span = range(draft.turn, draft.turn + 1)
    said = draft.turn in span and draft.quote.strip() and draft.quote in turns[draft.turn].text
    if fault := fault_in(draft) if said else "its quote is not in its turn":
        what = TYPES.get(draft.type, "A finding")
        return Failure(draft.agent, span[0], span[-1], f"{what} left out: {fault}.", partial=True)
    return draft
