"""Finding the title, headings and points in pasted questions or an agenda."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from copilot.plan.fields import tidy

_LIST_MARK = re.compile(
    r"(?:[-*+–—>o]\s+|[•◦▪▫■□●○‣\u2043·☐☑✓✔→➢\uf0a7\uf0b7]\s*|\[[ xX]?\]\s*"
    r"|-(?=[^\W\d])|(?:Q|Question ?)\d{0,3}[.:)]\s*|\d{1,2}(?:\.\d{1,2})+\.?\s+(?=[A-Z])"
    r"|\(?\d{1,3}(?:[.):](?!\d)| [-–])\s*|\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)]\s+)+"
)
_LIST_KINDS = {"1.1": r"\d\.\d", "1": r"\d", "a": r"^\w+[.)]"}
_NEXT_NUMBER = re.compile(r"\s\d{1,2}[.)]\s+(?=[A-Z])")
_CLOCK = r"\d{1,2}:\d\d(?: ?[ap]m\b)?"
_TIME_OF_DAY = re.compile(rf"^[(\[]?{_CLOCK}(?: ?[-–—] ?{_CLOCK})?[)\]]?[\s:|–—-]*", re.I)
_LENGTH = r"~?(?:\d{1,3} ?[-–] ?)?(\d{1,3}(?:\.\d)?) ?(m|mins?|minutes?|h|hrs?|hours?)\b\.?"
_LENGTHS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf" ?[(\[]{_LENGTH}[)\]]",
        rf"(?: [-–—|]|[:,]|(?<=\?)) {_LENGTH}(?=:?$)",
        rf"^{_LENGTH} ?[-–—:|] ",
    )
]
_SENTENCE_END = re.compile(r"(?<=[?\uff1f])\s+(?=[^\W\d]|[¿])|(?<=\?)(?:[,;] )?(?=[A-Z])")
_FOLLOW_UP = re.compile(
    r"(?:and |so )?(?:(?:if (?:so|not|yes|no)|or|e\.g|for example|is (?:it|that))\b"
    r"|(?:why(?: not| is that)?|how (?:so|come)|like what|such as|when|how|who)\?)",
    re.I,
)
_NAMED = re.compile(r"(?:title|subject|re): *(.+)", re.I)
_GOAL = re.compile(r"(?:goal|objective|purpose|aim): *([^?]+)$", re.I)
_DETAIL = re.compile(r"(?:attendees|participants|date|time|location|zoom|link): *[^?]+$", re.I)
_TITLE_WORD = re.compile(
    r"\b(?:call|agenda|interview|questions|meeting|guide|script|checklist|kick-?off|qbr)\b", re.I
)
_GREETING = re.compile(r"(?:hi|hello|hey|dear)\b[^?]*$", re.I)
_SIGN_OFF = re.compile(r"(?:(?:many )?thanks|cheers|best|(?:best |kind )?regards),$", re.I)
_HEADING_WORDS = 10


@dataclass
class Section:
    heading: str
    points: list[str] = field(default_factory=list)


@dataclass
class Outline:
    title: str = ""
    goal: str = ""
    minutes: int = 0
    """0 when the text gives no times."""
    sections: list[Section] = field(default_factory=list)


@dataclass
class _Line:
    text: str
    indent: int
    mark: str
    """The kind of list that it is in: "1", "1.1", "a" or "-". Empty outside a list."""
    level: int
    """Above 0 for a line that is written as a heading; 1 is the outermost."""
    minutes: float
    after_gap: bool

    @property
    def asks(self) -> bool:
        return "?" in self.text


def read_outline(text: str) -> Outline:
    outline = Outline()
    lines = [line for line in _letter_body(_lines(text)) if not _take_detail(outline, line)]
    whole = 0.0
    if not outline.title and _starts_with_title(lines):
        first = lines.pop(0)
        outline.title, whole = first.text, first.minutes
    parts: list[float] = []
    section, heading = Section(""), None
    outline.sections.append(section)
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if following and _heads(line, following):
            heading, section = line, Section(line.text)
            outline.sections.append(section)
            parts.append(line.minutes)
            continue
        if heading and _is_sibling(line, heading):
            heading, section = line, Section(line.text)
            outline.sections.append(section)
            parts.append(line.minutes)
        elif not (heading and heading.minutes):
            parts.append(line.minutes)
        section.points += _points(line.text)
    outline.sections = [section for section in outline.sections if section.points]
    # Times beside only a few of the points say nothing about the whole.
    timed = sum(parts) if 2 * sum(map(bool, parts)) > len(parts) else 0
    outline.minutes = round(whole or outline.minutes or timed)
    return outline


def _lines(text: str) -> list[_Line]:
    lines: list[_Line] = []
    after_gap = True
    for raw in text.splitlines():
        raw = "".join(
            c for c in raw.expandtabs(4) if c.isprintable() or c.isspace() or c > "\ue000"
        )
        raw = raw.replace("\ufeff", "")
        if lines and not after_gap and re.fullmatch(r"={3,}", raw.strip()):
            lines[-1].level = 1
        line = _line(raw, after_gap)
        after_gap = line is None
        if line and lines and _continues(lines[-1], line):
            lines[-1].text += f" {line.text}"
        elif line:
            lines.append(line)
    return lines


def _line(raw: str, after_gap: bool) -> _Line | None:
    text = tidy(raw)
    level = len(text) - len(text.lstrip("#"))
    text = text.strip("# ") if level else text
    bold = bool(re.fullmatch(r"(\*\*|__)[^*_]+\1:?(?: \(.*\))?", text))
    text = re.sub(r"\[([^\[\]]+)\]\([^()\s]+\)", r"\1", re.sub(r"\*\*|__|`", "", text))
    text, timed = _TIME_OF_DAY.subn("", text)
    mark = "1" if timed else ""
    if found := _LIST_MARK.match(text):
        marks = found[0].strip("( ")
        mark = next((kind for kind, shape in _LIST_KINDS.items() if re.search(shape, marks)), "-")
        text = _TIME_OF_DAY.sub("", text[found.end() :])
    minutes = 0.0
    for pattern in _LENGTHS:
        if found := pattern.search(text):
            minutes = float(found[1]) * (60 if found[2][0] in "hH" else 1)
            text = text[: found.start()] + text[found.end() :]
    if not level and (bold or (not mark and text.endswith(":"))):
        level = 7
    text = text.strip(" :*_|")
    if not any(map(str.isalnum, text)):
        return None
    return _Line(text, len(raw) - len(raw.lstrip()), mark, level, minutes, after_gap)


def _continues(last: _Line, line: _Line) -> bool:
    """Whether it is the rest of a line that an e-mail or a PDF wrapped."""
    unfinished = len(last.text) > 45 and last.text[-1] not in ".?!" and not last.level
    return unfinished and not (line.mark or line.after_gap) and line.text[0].islower()


def _letter_body(lines: list[_Line]) -> list[_Line]:
    """Without an e-mail's greeting and signature."""
    if lines and not lines[0].mark and _GREETING.match(lines[0].text):
        lines = lines[1:]
    for place, line in enumerate(lines):
        if _SIGN_OFF.match(line.text) and not any(rest.asks or rest.mark for rest in lines[place:]):
            return lines[:place]
    return lines


def _take_detail(outline: Outline, line: _Line) -> bool:
    """Takes what is said about the meeting, which is nothing to cover in it."""
    if line.mark:
        return False
    if not outline.title and (found := _NAMED.match(line.text)):
        outline.title = found[1]
    elif not outline.goal and (found := _GOAL.match(line.text)):
        outline.goal = found[1]
    elif line.minutes and line.text.lower() in ("duration", "length", "time"):
        outline.minutes = round(line.minutes)
    else:
        return bool(_DETAIL.match(line.text))
    return True


def _starts_with_title(lines: list[_Line]) -> bool:
    if len(lines) < 2 or lines[0].asks or lines[0].mark:
        return False
    first, second, *_ = lines
    if first.level:
        alone = all(line.level != first.level for line in lines[1:])
        return alone or bool(second.level and not second.asks)
    if len(first.text.split()) > _HEADING_WORDS:
        return False
    if _TITLE_WORD.search(first.text) and not re.match(r"\w+ (?:the|a|an|our|next) ", first.text):
        return True
    others = any(_heads(a, b) and not a.mark for a, b in pairwise(lines[1:]))
    if others:
        return not second.mark and not second.asks
    return bool(second.mark or (second.after_gap and second.asks))


def _heads(line: _Line, following: _Line) -> bool:
    if line.asks or len(line.text.split()) > _HEADING_WORDS:
        return False
    if line.level:
        return not following.level or following.level > line.level or following.asks
    if following.level:
        return False
    if following.indent > line.indent + 1:
        return True
    if following.mark:
        return line.mark != following.mark and line.mark in ("", "1")
    stands_out = line.after_gap or line.text.isupper() or bool(line.mark)
    return following.asks and stands_out and len(line.text.split()) <= 3


def _is_sibling(line: _Line, heading: _Line) -> bool:
    """Whether it is written as the last heading was, though nothing comes under it."""
    if line.asks or not (heading.mark or heading.level):
        return False
    return (line.mark, line.level, line.indent) == (heading.mark, heading.level, heading.indent)


def _points(text: str) -> list[str]:
    """One for each question on the line. "Why?" and "If so, …" stay with the one before."""
    points: list[str] = []
    for numbered in _NEXT_NUMBER.split(text):
        for place, part in enumerate(_SENTENCE_END.split(numbered)):
            if place and (_FOLLOW_UP.match(part) or not part.endswith(("?", "\uff1f"))):
                points[-1] += f" {part}"
            else:
                points.append(part)
    return points
