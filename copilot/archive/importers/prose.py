"""Layouts written for people: a heading over each turn, or `Name: words`."""

import re
from dataclasses import dataclass, field, replace

from copilot.archive.importers.labels import looks_like_name, split_labels
from copilot.archive.importers.script import Line
from copilot.archive.importers.times import TIME, seconds

_AT, _NAME = rf"(?P<at>{TIME})", r"(?P<name>[^\s:][^:]{0,79}?)"
_ZOOM = re.compile(rf"\[(?P<name>.{{1,80}})\]\s+{_AT}")
_GONG_OR_FATHOM = re.compile(rf"@?{_AT}\s+[|–-]\s+{_NAME}")
_OTTER_OR_TEAMS = re.compile(rf"{_NAME}(?:\s{{2,9}}|\t){_AT}")
_LOOSE = re.compile(rf"{_NAME}(?: -|:)? [(\[]?{_AT}[)\]]?:?")
_MARKER = re.compile(rf"[(\[]?{_AT}[)\]]?")
_TIME_FIRST = re.compile(rf"[(\[]?{_AT}[)\]]?\s+(?:[|–-]\s+)?")
_TIME_AFTER_NAME = re.compile(rf"{_NAME} [(\[]{_AT}[)\]]:\s*")
_NOT_SPEECH = re.compile(
    r"Transcribed by https?://otter\.ai|(?:Meeting|Transcription) ended after \d.*"
    r"|This editable transcript was computer generated.*"
    r"|[^:]{1,80} (?:started|stopped) transcription"
    r"|(?:BOOKMARK|ACTION ITEM|SCREEN SHARING|HIGHLIGHT):.*|[-=_*]{3,}"
)
_TITLE = re.compile(r"#+ ")
_DAY_S = 24 * 3600


@dataclass
class _Said:
    name: str | None
    start: float | None
    rows: list[str] = field(default_factory=list)


def read_prose(rows: list[str]) -> tuple[list[str], list[Line]]:
    """What stands above the talk, and the talk."""
    rows = [row for row in rows if row and not _NOT_SPEECH.fullmatch(_untitled(row))]
    layouts = _ZOOM, _GONG_OR_FATHOM, _OTTER_OR_TEAMS, _LOOSE
    headings = {layout: [_heading(layout, row) for row in rows] for layout in layouts}
    layout = max(layouts, key=lambda each: sum(map(bool, headings[each])))
    above, said = _inline(rows)
    count = sum(map(bool, headings[layout]))
    if count and count >= sum(bool(each.name) for each in said):
        above, said = _headed(rows, headings[layout])
    lines = [Line(each.name, " ".join(each.rows), each.start) for each in said]
    return above, _from_time_of_day(lines) if count and layout is _ZOOM else lines


def _untitled(row: str) -> str:
    return row.lstrip("# ") if _TITLE.match(row) else row


def _heading(layout: re.Pattern[str], row: str) -> re.Match[str] | None:
    found = layout.fullmatch(_untitled(row))
    doubtful = found and layout is _LOOSE
    if found and doubtful and (not looks_like_name(found["name"]) or re.search(r"\d{4}", row)):
        return None
    return found


def _headed(rows: list[str], headings: list[re.Match[str] | None]) -> tuple[list[str], list[_Said]]:
    above: list[str] = []
    said: list[_Said] = []
    for row, heading in zip(rows, headings, strict=True):
        if heading:
            said.append(_Said(heading["name"], seconds(heading["at"])))
        elif _MARKER.fullmatch(row) and (not said or said[-1].rows):
            said.append(_Said(None, seconds(row.strip("[]()"))))
        else:
            (said[-1].rows if said else above).append(_untitled(row))
    return above, said


def _inline(rows: list[str]) -> tuple[list[str], list[_Said]]:
    first = next((n + 1 for n, row in enumerate(rows) if _untitled(row) == "Transcript"), 0)
    first = first if first < len(rows) else 0
    above, times, texts = rows[:first], *_without_times(rows[first:])
    labelled = split_labels(texts)
    named, has_times = any(name for name, _ in labelled), any(at is not None for at in times)
    said: list[_Said] = []
    at = None
    for row, time, (name, text) in zip(rows[first:], times, labelled, strict=True):
        at = at if time is None else time
        if name or (text and not named and (at is not None or not has_times)):
            said.append(_Said(name, at, [text]))
            at = None
        elif not said:
            above.append(row)
        elif text and at is not None:
            said.append(_Said(said[-1].name, at, [text]))
            at = None
        else:
            said[-1].rows.append(text)
    return above, said


def _without_times(rows: list[str]) -> tuple[list[float | None], list[str]]:
    """A time before the words counts only if many rows have one: speech may begin "10:30 suits"."""
    stamped = sum(bool(_TIME_FIRST.match(row)) for row in rows) >= len(rows) / 3
    times: list[float | None] = []
    texts = []
    for row in rows:
        if found := _MARKER.fullmatch(_untitled(row)):
            text = ""
        elif found := _TIME_AFTER_NAME.match(row):
            text = f"{found['name']}: {row[found.end() :]}"
        elif found := _TIME_FIRST.match(row) if stamped else None:
            text = row[found.end() :]
        else:
            text = "" if _TITLE.match(row) else row
        times.append(seconds(found["at"]) if found else None)
        texts.append(text)
    return times, texts


def _from_time_of_day(lines: list[Line]) -> list[Line]:
    """Counted from the first caption, also across midnight."""
    times = [line.start or 0 for line in lines]
    if max(times) - min(times) > _DAY_S / 2:
        times = [time + _DAY_S * (time < _DAY_S / 2) for time in times]
    zero = min(times)
    return [replace(line, start=time - zero) for line, time in zip(lines, times, strict=True)]
