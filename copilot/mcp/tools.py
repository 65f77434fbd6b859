"""What a client can ask. Each docstring is the description that its model reads."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field

from copilot.call import gaps as open_items
from copilot.call.events import Note, Turn
from copilot.mcp.reading import call_paths, found, masked_call
from copilot.workflows.library import find_call

MOST_PAGE_CHARACTERS = 40_000

Call = Annotated[str, Field(description="A call's id, from `calls` or `search`", max_length=255)]
Offset = Annotated[int, Field(description="The last answer's `next_offset`", ge=0, le=10**9)]
Limit = Annotated[int, Field(ge=1, le=100)]
Answer = dict[str, Any]
_T = TypeVar("_T")


def calls(account: str | None = None, offset: Offset = 0, limit: Limit = 20) -> Answer:
    """List saved calls, newest first: all of them, or one account's."""
    paths, next_offset = _page(call_paths(account), offset, limit)
    return {"calls": [_summary(path) for path in paths], "next_offset": next_offset}


def search(query: str, offset: Offset = 0, limit: Limit = 20) -> Answer:
    """Find the turns and notes that hold every word and "quoted phrase", newest call first."""
    hits, next_offset = _page(found(query), offset, limit)
    return {"hits": [_name(path) | _line(line) for path, line in hits], "next_offset": next_offset}


def transcript(
    call: Call, offset: Offset = 0, limit: Annotated[int, Field(ge=1, le=500)] = 100
) -> Answer:
    """Read a call's turns, from the turn numbered `offset`. Times are seconds from its start."""
    state = masked_call(path := find_call(call))
    turns, characters = [], 0
    for turn in state.turns[offset : offset + limit]:
        chapter = next((c.title for c in state.chapters[::-1] if c.first_turn <= turn.index), "")
        turns.append(_line(turn) | {"chapter": chapter})
        characters += len(turn.text)
        if characters >= MOST_PAGE_CHARACTERS:
            break
    end, total = offset + len(turns), len(state.turns)
    return _name(path) | {
        "turns": turns,
        "total": total,
        "next_offset": end if end < total else None,
    }


def checklist(call: Call) -> Answer:
    """A call's items and answers. Each is pending, mentioned, covered, or known from before."""
    state = masked_call(path := find_call(call))
    items = []
    for item in state.template.items.values():
        progress = state.items[item.id]
        said = progress.answer or (progress.recalled if progress.status == "known" else None)
        items.append(
            {
                "item": item.id,
                "title": item.title,
                "stage": state.template.stage_of(item.id).title,
                "status": progress.status,
                "quote": said and said.quote,
                "turn": progress.answer and progress.answer.turn,
                "ticked_by_user": progress.by == "user",
            }
        )
    return _name(path) | {"goal": state.template.goal, "items": items}


def gaps(call: Call) -> Answer:
    """What a call left pending or only mentioned, most important first, and what to ask next."""
    state = masked_call(path := find_call(call))
    left = [
        {"item": g.item.id, "title": g.item.title, "status": g.status, "question": g.question}
        for g in open_items.gaps(state)
    ]
    return _name(path) | {"gaps": left}


def _page(everything: Iterable[_T], offset: int, limit: int) -> tuple[list[_T], int | None]:
    some = list(islice(everything, offset, offset + limit + 1))
    return some[:limit], offset + limit if len(some) > limit else None


def _name(path: Path) -> Answer:
    state = masked_call(path)
    return {"call": path.stem, "title": state.title, "started": state.started.started}


def _summary(path: Path) -> Answer:
    state = masked_call(path)
    return _name(path) | {
        "account": state.account,
        "template": state.template.name,
        "seconds": round(state.seconds),
        "covered": state.covered_count,
        "items": len(state.items),
        "your_talk_share": state.your_talk_share and round(state.your_talk_share, 2),
    }


def _line(line: Turn | Note) -> Answer:
    if isinstance(line, Note):
        return {"turn": None, "start": line.at, "who": "Note", "text": line.text}
    return {"turn": line.index, "start": line.start, "who": line.who, "text": line.text}
