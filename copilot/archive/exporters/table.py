"""A call's turns as CSV."""

import csv
import io
import re
from collections import defaultdict

from copilot.archive.page import one_line
from copilot.call.state import CallState

# Where the list separator is a semicolon, a spreadsheet starts a cell after each one.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[-+=@\uff0b\uff0d\uff1d\uff20])')


def to_csv(state: CallState) -> str:
    covers = defaultdict(list)
    for item, progress in state.items.items():
        if progress.status == "covered" and progress.answer:
            covers[progress.answer.turn].append(state.template.items[item].title)
    titles, chapter = {each.first_turn: each.title for each in state.chapters}, ""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(["turn", "start", "end", "side", "speaker", "text", "chapter", "covers"])
    for turn in state.turns:
        chapter = titles.get(turn.index, chapter)
        side = "" if turn.voice == "unattributed" else turn.speaker
        cells = map(cell, [turn.who, turn.text, chapter, ", ".join(covers[turn.index])])
        table.writerow([turn.index, f"{turn.start:.2f}", f"{turn.end:.2f}", side, *cells])
    return text.getvalue()


def cell(text: str) -> str:
    """One line that no spreadsheet takes for a formula."""
    return _FORMULA.sub("'", one_line(text))
