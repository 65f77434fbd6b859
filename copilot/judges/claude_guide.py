"""Guidance that Claude writes: a playbook card in the buyer's terms, or a card of its own."""

import re
import time
from dataclasses import asdict
from functools import partial

from copilot.call.events import Guidance, Started, Usage
from copilot.call.progress import Offer
from copilot.call.proposal import Card
from copilot.call.state import CallState
from copilot.call.template import LETTERS
from copilot.call.transcript import clock
from copilot.judges import claude_prompt
from copilot.judges.claude_cards import SUGGEST_CARD, TAILOR_CARD, Draft
from copilot.judges.claude_fields import holds_mask
from copilot.judges.judge import Spent
from copilot.services.addresses import read_address
from copilot.services.budget import Budget
from copilot.services.claude import ANTHROPIC_HOST, ClaudeClient
from copilot.services.claude_outgoing import Prompt, as_data
from copilot.services.settings import Settings

SLOW_S = 3.0
_DEADLINE_S = 12.0
_MAX_TOKENS = 500
_TURN_TOKENS = 6000
"""Roughly the last ten minutes. A card is about the moment, and the strong model is dear."""
_MOST_CARDS = 20
_FIXED_SUBJECTS = {"next_step_prompt": "next_step", "champion_validation": "champion"}
"""As the playbook names them, so that the rules see a repeat of its card."""

_EXECUTIVE = re.compile(
    r"\b(c[efimoprt]o|ciso|chro|chief|[se]?vp|president|founder|cofounder|chair(man|woman)?"
    r"|(?<!product )(?<!process )owner|general manager|managing (director|partner)"
    r"|(?<!account )(?<!sales )executive)\b",
    re.IGNORECASE,
)
_AIDE = re.compile(r"\b(assistant to|executive assistant|office of|reports to)\b", re.IGNORECASE)


def high_stakes(state: CallState) -> bool:
    """A negotiation, or a call with an executive among the brief's contacts."""
    titles = (title for each in state.brief.contacts for title in (each.title, each.role))
    return state.call_type == "negotiation" or any(
        _EXECUTIVE.search(title) and not _AIDE.search(title) for title in titles
    )


class ClaudeGuide:
    """For one thread, though any may close it. A failed request raises CopilotError."""

    def __init__(
        self,
        settings: Settings,
        started: Started,
        playbook_sources: dict[str, str],
        spent: Spent,
        budget: Budget,
    ) -> None:
        connect = partial(
            ClaudeClient, settings, lambda spend: spent(Usage(**asdict(spend))), budget
        )
        self._fast = connect()
        self._strong = connect(settings.claude_strong_model) if _serves_claude(settings) else None
        self._strong_is_slow = False
        self._method = claude_prompt.method("guidance")
        passages = (claude_prompt.source(name, text) for name, text in playbook_sources.items())
        self._background = [*claude_prompt.about(started), "\n".join(["# Playbook", *passages])]
        names = *started.brief.sources(), *playbook_sources
        self._sources = {as_data(name).lower(): name for name in names}

    def tailor(self, state: CallState, card: Guidance, source_text: str) -> str | None:
        """The card's advice in this buyer's terms."""
        prompt = self._prompt(
            state,
            f'Task: tailor this {card.type} for turn {card.turn}: "{as_data(card.text)}"',
            claude_prompt.source(card.source, source_text),
        )
        text = self._fast.call_tool(
            TAILOR_CARD, prompt, max_tokens=_MAX_TOKENS, deadline_s=_DEADLINE_S
        ).text
        return text if text and not holds_mask(text) else None

    def suggest(self, state: CallState, stalled: bool) -> Card | None:
        """None is the usual answer."""
        if not state.is_sale:
            return None
        stakes = high_stakes(state)
        strong = self._strong if stakes or (stalled and not self._strong_is_slow) else None
        client = strong or self._fast
        task = ["Task: suggest a card, or nothing."]
        task += ["The call has made no progress for some minutes."] if stalled else []
        task += ["The stakes are high."] if stakes else []
        prompt, began = self._prompt(state, " ".join(task)), time.monotonic()
        try:
            draft = client.call_tool(
                SUGGEST_CARD, prompt, max_tokens=_MAX_TOKENS, deadline_s=_DEADLINE_S
            ).card
        finally:
            if strong and time.monotonic() - began > SLOW_S:
                self._strong_is_slow = True
        return self._card(state, draft, client) if draft else None

    def close(self) -> None:
        self._fast.close()
        if self._strong:
            self._strong.close()

    def _prompt(self, state: CallState, *task: str) -> Prompt:
        return Prompt(
            self._method,
            self._background,
            claude_prompt.turns(state),
            [*_standing(state), *task],
            partial(claude_prompt.summary, state),
            _TURN_TOKENS,
        )

    def _card(self, state: CallState, draft: Draft, client: ClaudeClient) -> Card | None:
        """Whether it is grounded, new and in time is left to the rules."""
        cited = draft.source.lower()
        turns = {f"turn {turn.index}" for turn in state.turns}
        source = cited if cited in turns else self._sources.get(cited)
        if not source or f"turn {draft.turn}" not in turns or draft.type == "answer":
            return None
        if not draft.text or holds_mask(draft.trigger, draft.text, draft.rationale, draft.subject):
            return None
        subject = _FIXED_SUBJECTS.get(draft.type, draft.subject.lower().replace(" ", "_"))
        competitor = None
        if draft.type == "competitor_callout":
            spelt = {name.lower(): name for name in state.brief.competitors}
            subject = competitor = spelt.get(draft.subject.lower(), draft.subject)
        return Card(
            draft.type,
            draft.priority,
            draft.turn,
            client.original(draft.trigger, draft.turn),
            draft.text,
            draft.rationale,
            source,
            subject,
            competitor,
        )


def _serves_claude(settings: Settings) -> bool:
    """False for a server, such as Ollama, that runs some other model and so has no stronger one."""
    host = read_address(settings.claude_url, "claude_url").host
    return host == ANTHROPIC_HOST or "claude" in settings.claude_model.lower()


def _standing(state: CallState) -> list[str]:
    lines = [f"Time: {clock(state.seconds)} of {state.minutes} minutes"]
    if state.uses_meddpicc:
        gaps = [letter for letter in LETTERS if letter not in state.letters]
        lines.append(f"MEDDPICC gaps: {', '.join(gaps) or 'none'}")
    still_open = "; ".join(as_data(item.title) for item in state.open_items())
    lines.append(f"Open on the checklist: {still_open or 'nothing'}")
    if state.question:
        lines.append(f'Question on screen: "{as_data(state.question.text)}"')
    cards = [_offer_line(offer) for offer in reversed(state.offers[-_MOST_CARDS:])]
    return [*lines, "\n".join(["Cards so far, latest first:", *(cards or ["none"])])]


def _offer_line(offer: Offer) -> str:
    card = offer.card
    refused = "dismissed" if offer.used_by == "user" else "not used"
    use = {True: "used", False: refused, None: "use unknown"}[offer.used]
    # An answer's text is a passage of the user's documents, which stay on this computer.
    text = "" if card.type == "answer" else f': "{as_data(offer.tailored or card.text)}"'
    about = "" if card.type == "answer" else f" {as_data(card.subject)}".rstrip()
    return f"- {card.type}{about} ({use}){text}"
