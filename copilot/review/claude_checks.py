"""From Claude's reports to drafts. What fails a check is dropped, and the local finding stays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from copilot.call.grounding import is_grounded
from copilot.call.progress import Evidence
from copilot.call.quotes import find_quote
from copilot.call.template import Side
from copilot.call.transcript import words
from copilot.review import claude_reports as reports
from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.dates import due_date, find_days
from copilot.review.loan.underwriter_protected import names_protected
from copilot.review.marketing import COMPLAINT, PERMISSION
from copilot.review.negotiation import Slot
from copilot.review.receptionist import Booking, as_drafts
from copilot.review.spoken import plain
from copilot.review.times import find_times, half_of_day, length_minutes
from copilot.review.zones import meant

Found = TypeVar("Found", bound=reports.Finding)

_CONFIDENCE = 0.8
_NEAR_TURNS = 2
_TALK_TURNS = 8
"""How far from its quote a finding's day or time may have been said."""


@dataclass
class Checker:
    context: Context
    span: range
    local: list[Draft]
    original: Callable[[str, int], str]
    """The words behind a quote of masked text."""

    @cached_property
    def _sources(self) -> str:
        state = self.context.state
        said = (f"{turn.name or ''} {turn.text}" for turn in state.turns)
        return "\n".join([*said, state.account, *state.brief.sources().values()])

    def prose(self, text: str | None) -> str:
        """Empty unless the call bears it out."""
        text = " ".join((text or "").split())
        return text if is_grounded(text, self._sources) else ""

    def quoted(self, findings: Sequence[Found]) -> Iterator[tuple[Found, Evidence]]:
        transcript = self.context.state.transcript
        for each in findings:
            if each.turn in self.span:
                quote = self.original(each.quote, each.turn)
                if said := find_quote(transcript, quote, [transcript.turns[each.turn]]):
                    yield each, said

    def spoken(self, phrase: str | None, turn: int) -> str:
        """In plain spelling, or empty unless each of its words was said near that turn."""
        near = self.context.state.turns[max(turn - _TALK_TURNS, 0) : turn + _TALK_TURNS]
        heard = {w for each in near for w in words(plain(each.text).replace("'s", ""))}
        phrase = plain(phrase or "")
        return phrase if set(words(phrase)) <= heard | {"at", "on", "by", "the"} else ""


def _near(one: Draft, other: Draft, field: str) -> bool:
    alike = one.type == other.type and one.fields.get(field) == other.fields.get(field)
    return alike and abs(one.turn - other.turn) <= _NEAR_TURNS


def _unmatched(local: list[Draft], drafts: list[Draft], field: str) -> list[Draft]:
    return [old for old in local if not any(_near(old, new, field) for new in drafts)]


def scribe(report: reports.Minutes, check: Checker) -> list[Draft]:
    drafts = []
    for action, said in check.quoted(report.actions):
        if text := check.prose(action.text):
            due = due_date(check.spoken(action.due, said.turn), check.context.began)
            named = check.prose(f"to {action.assignee}") if action.assignee else ""
            fields = {
                "owner": action.owner,
                "assignee": action.assignee if named else None,
                "due": due.isoformat() if due else None,
            }
            drafts.append(
                Draft("scribe", "action_item", text, said.turn, said.quote, _CONFIDENCE, fields)
            )
    # After the summary's heading, and after the e-mail's greeting and thanks.
    additions = {"summary": (1, report.overview), "email": (2, report.email)}
    for draft in _unmatched(check.local, drafts, "owner"):
        place, addition = additions.get(draft.type, (0, None))
        if paragraph := check.prose(addition):
            blocks = draft.text.split("\n\n")
            draft = replace(draft, text="\n\n".join([*blocks[:place], paragraph, *blocks[place:]]))
        drafts.append(draft)
    return drafts


def receptionist(report: reports.Diary, check: Checker) -> list[Draft]:
    """Claude says which words were agreed; code says what they mean."""
    bookings, today = [], check.context.began.date()
    for plan, said in check.quoted(report.meetings):
        day, time = check.spoken(plan.day, said.turn), check.spoken(plan.time, said.turn)
        if (plan.day and not day) or (plan.time and not time):
            return check.local
        dates = [each.date for each in find_days(day, today) if each.date]
        clock = next(iter(find_times(time, find_days(time, today))), None)
        if clock and clock.zone:
            turns = reversed(check.context.state.turns[: said.turn + 1])
            speaker: Side = next((t.speaker for t in turns if clock.zone in plain(t.text)), "you")
            clock = replace(clock, zone=meant(clock.zone, speaker))
        slot, half = Slot(dates[0] if dates else None, clock), half_of_day(f"{day} {time}")
        minutes = length_minutes(check.spoken(plan.length, said.turn))
        bookings.append(Booking(slot, half, said.turn, said.quote, plan.kind, minutes))
    if len(bookings) < sum(plan.turn in check.span for plan in report.meetings):
        return check.local
    return as_drafts(check.context, bookings)


def marketing(report: reports.Material, check: Checker) -> list[Draft]:
    drafts = []
    for praise, said in check.quoted(report.praise):
        turn = check.context.state.turns[said.turn]
        if turn.speaker != "them" or turn.voice != "known" or COMPLAINT.search(said.quote):
            continue
        texts = {
            "testimonial": f"“{said.quote}” ({turn.name or 'the customer'})",
            "story": check.prose(praise.story),
            "content_idea": check.prose(praise.idea),
        }
        for kind, text in texts.items():
            if text:
                found = f"{text}\n{PERMISSION}", said.turn, said.quote, _CONFIDENCE
                drafts.append(Draft("marketing", kind, *found, {"needs_permission": True}))
    return [*drafts, *_unmatched(check.local, drafts, "needs_permission")]


def underwriter(report: reports.Risks, check: Checker) -> list[Draft]:
    """Claude only adds flags. Those from rules and figures, and the five Cs, are code's."""
    drafts = []
    for risk, said in check.quoted(report.risks):
        text, mitigation = check.prose(risk.text), check.prose(risk.mitigation)
        if text and mitigation and not any(map(names_protected, (text, mitigation, said.quote))):
            fields = risk.model_dump(include={"category", "severity"}) | {"mitigation": mitigation}
            drafts.append(
                Draft("underwriter", "risk_flag", text, said.turn, said.quote, _CONFIDENCE, fields)
            )
    return [*check.local, *_unmatched(drafts, check.local, "category")]
