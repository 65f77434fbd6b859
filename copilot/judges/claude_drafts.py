"""Claude's help with a template before the call.

Claude changes items a few at a time, because a reply is too short for a whole template. It names
them by number, so it can neither drop an item nor change an id.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

from copilot.call.brief import Brief
from copilot.call.template import Item, Stage, Template
from copilot.errors import CopilotError
from copilot.judges import claude_draft_tools as tools
from copilot.judges.claude_draft_tools import Change, Changes
from copilot.judges.claude_fields import holds_mask
from copilot.judges.claude_prompt import instructions, source
from copilot.plan.drafting import NO_GOAL, NO_NAME, draft_template, id_from
from copilot.plan.templates import MOST_EXAMPLES, MOST_ITEMS, MOST_QUESTIONS, speaker_of
from copilot.services.budget import Budget
from copilot.services.claude import MOST_OUTPUT_TOKENS, ClaudeClient, Input, Tool
from copilot.services.claude_errors import unusable_reply
from copilot.services.claude_outgoing import Prompt
from copilot.services.settings import Settings

_ITEMS_A_REQUEST = 5
"""An item takes up to about 150 tokens, which leaves half of a reply for thinking."""
_DEADLINE_S = 30
_MOST_ADDITIONS = 3


class Drafter:
    """Each method blocks, has one call's caps to itself, and raises CopilotError."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def draft(self, text: str) -> Template:
        """The keyless draft, reworded. What the user pasted stays as each first question."""
        template = draft_template(text)
        with self._job(template, Brief()) as job:
            frame = job.ask(tools.FRAME_CALL, "Name the checklist. Make no additions.")
            template = job.change_items(tools.WORD_ITEMS, _reworded)
        if template.name == NO_NAME:
            template = replace(template, id=id_from(frame.name, ()), name=frame.name)
        return replace(template, goal=frame.goal) if template.goal == NO_GOAL else template

    def tailor(self, template: Template, brief: Brief) -> Template:
        """Every item keeps its id and what covers it, so memory and lessons still apply."""
        if not brief.sources():
            raise CopilotError("The brief is empty. Fill in the account's brief, then tailor.")
        with self._job(template, brief) as job:
            task = f"State the goal for this account. Make up to {_MOST_ADDITIONS} additions."
            frame = job.ask(tools.FRAME_CALL, task)
            template = job.change_items(tools.TAILOR_ITEMS, _tailored, needed=False)
        return _extended(replace(template, goal=frame.goal), filter(None, frame.additions))

    def examples(self, template: Template) -> Template:
        with self._job(template, Brief()) as job:
            return job.change_items(tools.WRITE_EXAMPLES, _with_examples)

    @contextmanager
    def _job(self, template: Template, brief: Brief) -> Iterator["_Job"]:
        if not template.items:
            raise CopilotError("The template has no items. Add one first.")
        titles = "\n".join(item.title for item in template.items.values())
        sources = {"name": template.name, "goal": template.goal, **brief.sources(), "items": titles}
        background = [source(name, text) for name, text in sources.items()]
        budget = Budget(self._settings)
        with closing(ClaudeClient(self._settings, lambda spend: None, budget)) as client:
            yield _Job(client, template, Prompt(instructions("drafting"), background))


@dataclass(frozen=True)
class _Job:
    client: ClaudeClient
    template: Template
    prompt: Prompt

    def ask(self, tool: Tool[Input], *sections: str) -> Input:
        prompt = replace(self.prompt, now=sections)
        return self.client.call_tool(
            tool, prompt, max_tokens=MOST_OUTPUT_TOKENS, deadline_s=_DEADLINE_S
        )

    def change_items(
        self,
        tool: Tool[Changes[Change]],
        apply: Callable[[Item, Change], Item],
        *,
        needed: bool = True,
    ) -> Template:
        """An item with no sound answer stays as it was. If `needed`, at least one must have one."""
        numbered = list(enumerate(self.template.items.values(), 1))
        changed: dict[str, Item] = {}
        for first in range(0, len(numbered), _ITEMS_A_REQUEST):
            batch = dict(numbered[first : first + _ITEMS_A_REQUEST])
            sections = (_described(number, item) for number, item in batch.items())
            for change in self.ask(tool, tool.description, *sections).items:
                if change and (item := batch.get(change.number)):
                    changed[item.id] = apply(item, change)
        if needed and not changed:
            raise unusable_reply()
        stages = tuple(
            replace(stage, items=tuple(changed.get(item.id, item) for item in stage.items))
            for stage in self.template.stages
        )
        return replace(self.template, stages=stages)


def _described(number: int, item: Item) -> str:
    lines = [
        f"Title: {item.title}",
        f"Said by: {item.speaker}. Priority: {item.priority}.",
        f"Covered when: {item.covered_when}",
        *(f"Question: {question}" for question in item.questions[:2]),
        *(f"Example: {example}" for example in item.examples[-3:]),
    ]
    return source(f"item {number}", "\n".join(lines))


def _fresh(new: Iterable[str], old: tuple[str, ...], most: int) -> tuple[str, ...]:
    """Those of `new` that are not in `old`, as far as there is room beside it."""
    known = {text.casefold() for text in old}
    fresh = [text for text in dict.fromkeys(new) if text.casefold() not in known]
    return tuple(fresh[: max(most - len(old), 0)])


def _reworded(item: Item, change: tools.Worded) -> Item:
    return replace(
        item,
        title=change.title,
        covered_when=change.covered_when,
        speaker=speaker_of(change.covered_when),
        questions=item.questions + _fresh(change.questions, item.questions, 3),
        nudge=change.nudge,
    )


def _tailored(item: Item, change: tools.Tailored) -> Item:
    questions = _fresh(change.questions, item.questions, MOST_QUESTIONS) + item.questions
    return replace(item, questions=questions, nudge=change.nudge, priority=change.priority)


def _with_examples(item: Item, change: tools.Examples) -> Item:
    # The local judge reads the last few examples, so the user's own stay last.
    sound = [example for example in change.examples if not holds_mask(example)]
    return replace(item, examples=_fresh(sound, item.examples, MOST_EXAMPLES) + item.examples)


def _extended(template: Template, additions: Iterable[tools.NewItem]) -> Template:
    """New items get a stage of their own, ahead of a last stage that closes the call."""
    ids = list(template.items)
    titles = {item.title.casefold() for item in template.items.values()}
    items: list[Item] = []
    for new in additions:
        if (
            new.title.casefold() in titles
            or len(items) == _MOST_ADDITIONS
            or len(ids) >= MOST_ITEMS
        ):
            continue
        titles.add(new.title.casefold())
        ids.append(id_from(new.title, ids))
        asked, speaker = tuple(new.questions), speaker_of(new.covered_when)
        items.append(Item(ids[-1], new.title, new.covered_when, asked, speaker, nudge=new.nudge))
    if not items:
        return template
    stages = list(template.stages)
    stage = Stage(id_from("account", [s.id for s in stages]), "For this account", tuple(items))
    closes = len(stages) > 1 and any(item.closing for item in stages[-1].items)
    stages.insert(len(stages) - closes, stage)
    return replace(template, stages=tuple(stages))
