"""Layouts with `start --> end` above the words: WebVTT, SRT and Teams' 2023 documents."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from copilot.archive.importers.labels import split_labels
from copilot.archive.importers.script import Line, Unreadable
from copilot.archive.importers.times import TIME, seconds

_TIMING = re.compile(rf"\[?({TIME})\s*-->\s*({TIME})(?:\]\s*(.*)|(?:\s+\w+:\S+)*)")
_BROKEN_TIMING = re.compile(r"-?\d+:\S*\s*-->")
_UNPADDED = re.compile(r":\d\b")
_IDENTIFIER = re.compile(r"\d+|[\da-f-]{36}\S*")
_COMMENT = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s([^<>]{1,200})>")
_TAG = re.compile(
    rf"</?(?:[vcibu]|font|lang|ruby|rt)(?:[\s.][^<>]{{0,200}})?>|<{TIME}>|\{{\\an\d\}}"
)


def has_cues(rows: list[str]) -> bool:
    return any(map(_TIMING.fullmatch, rows))


def read_cues(rows: list[str]) -> tuple[list[str], list[Line]]:
    """What stands above the first cue, and the cues."""
    timings = {n: found for n, row in enumerate(rows) if (found := _TIMING.fullmatch(row))}
    for number, row in enumerate(rows):
        if number not in timings and _BROKEN_TIMING.match(row):
            raise Unreadable("the times are not like 00:01:02.500 --> 00:01:04.000.", number + 1)
    places = list(timings)
    above = [row for row in rows[: places[0]] if row]
    numbered = bool(above and _IDENTIFIER.fullmatch(above[-1]))
    unpadded = any(_UNPADDED.search(found[1]) for found in timings.values())
    lines: list[Line] = []
    for place, following in zip(places, [*places[1:], None], strict=True):
        found = timings[place]
        start, end = seconds(found[1], unpadded), seconds(found[2], unpadded)
        if end < start:
            raise Unreadable("the cue ends before it starts. Correct its times.", place + 1)
        body = _body([found[3] or "", *rows[place + 1 : following]], numbered, bool(following))
        if unpadded and len(body) > 1 and not _VOICE.match(body[0]):
            lines.append(Line(body[0], " ".join(body[1:]), start, end))
        else:
            lines += (Line(name, text, start, end) for name, text in _voices(" ".join(body)))
    if not any(line.name for line in lines):
        lines = list(_labelled(lines, carry=not any(row.startswith("WEBVTT") for row in above)))
    return above, lines


def _body(rows: list[str], numbered: bool, has_next: bool) -> list[str]:
    """A cue's words, without comments or the next cue's identifier."""
    rows = rows if rows[0] else rows[1:]
    blocks = [list(block) for filled, block in groupby(rows, bool) if filled]
    if has_next and blocks:
        apart = len(blocks[-1]) == 1 and len(rows) > 1 and not rows[-2] and bool(rows[-1])
        spare = len(blocks) > 1 or len(blocks[0]) > 1
        if apart or (numbered and spare and _IDENTIFIER.fullmatch(blocks[-1][-1])):
            blocks[-1].pop()
    said = blocks[:1] + [block for block in blocks[1:] if block and not _COMMENT.match(block[0])]
    return [row for block in said for row in block]


def _voices(text: str) -> Iterator[tuple[str | None, str]]:
    parts = ["", *_VOICE.split(text)]
    for name, words in zip(parts[::2], parts[1::2], strict=True):
        if words := html.unescape(_TAG.sub("", words)).strip():
            yield html.unescape(name) or None, words


def _labelled(lines: list[Line], carry: bool) -> Iterator[Line]:
    """Subtitles name a speaker only at a change; in WebVTT a cue with no name is nobody's."""
    last = None
    for line, (name, text) in zip(lines, split_labels([x.text for x in lines]), strict=True):
        last = name or (last if carry else None)
        yield replace(line, name=last, text=text)
