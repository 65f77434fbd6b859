"""A saved call as it stood at some time, with the user's later corrections applied."""

from dataclasses import replace
from itertools import takewhile

from copilot.call import events as ev
from copilot.call.progress import Evidence, Progress
from copilot.call.state import CallState


def turn_at(state: CallState, seconds: float) -> int | None:
    """The one that began last before then."""
    begun = sum(1 for _ in takewhile(lambda turn: turn.start <= seconds, state.turns))
    return begun - 1 if begun else None


def moment(final: CallState, events: list[ev.Event], seconds: float) -> CallState:
    """A turn counts, with all that was found in it, from its first word."""
    last = turn_at(final, seconds)
    heard = 0 if last is None else last + 1
    analyses = [place for place, event in enumerate(events) if isinstance(event, ev.Analysis)]
    judged = events[max(analyses, default=0) :]
    state = CallState(replace(final.started, template=final.template))
    for turn in final.turns[:heard]:
        state.apply(turn)
    mentions: dict[str, Evidence | None] = {}
    for event in judged:
        if isinstance(event, ev.Tick) and event.status == "mentioned" and event.turn < heard:
            mentions[event.item] = Evidence(event.turn, event.quote).among(state.turns)
    state.items = {
        item: _progress(progress, mentions.get(item), heard)
        for item, progress in final.items.items()
    }
    for event in judged:
        if isinstance(event, ev.Question | ev.Status) and event.heard is not None:
            if event.heard >= heard:
                break
            state.apply(event)
        elif isinstance(event, ev.Question | ev.Status):
            state.apply(event)
    if state.question and not state.items[state.question.item].is_open:
        state.question = None
    for letter, said in final.letters.items():
        if said and said.turn < heard:
            state.apply(ev.LetterFound(letter, said.turn, said.quote, None))
    state.chapters = [each for each in final.chapters if each.first_turn < heard]
    for event in events:
        if isinstance(event, ev.Guidance | ev.Clear) and event.at <= seconds:
            card = event.id if isinstance(event, ev.Guidance) else event.card
            if card < len(final.offers):
                state.apply(event)
    state.offers = final.offers[: len(state.offers)]
    return state


def _progress(final: Progress, mention: Evidence | None, heard: int) -> Progress:
    if final.evidence and final.evidence.turn < heard:
        corrected = final.correction and final.correction.turn < heard
        return final if corrected else replace(final, correction=None)
    if not final.evidence and (final.by != "user" or final.first_valid_turn <= heard):
        return final
    if final.recalled:
        return Progress("known", final.recalled)
    return Progress("mentioned", evidence=mention) if mention else Progress()
