"""Amounts as people say them: "four twenty-five", "85k", "six and five eighths"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from copilot.privacy.number_words import DIGITS

_SMALL = {word: int(value) for word, value in DIGITS.items() if word not in ("o", "niner")}
_SCALES = {"k": 1000, "grand": 1000, "thousand": 1000, "million": 10**6, "mil": 10**6}
_PARTS = {"half": 2, "quarter": 4, "eighth": 8}
_GLYPHS = {"½": ".5", "¼": ".25", "¾": ".75", "⅛": ".125", "⅜": ".375", "⅝": ".625", "⅞": ".875"}

_WORD = "(?:" + "|".join(word for word in _SMALL if word != "oh") + r")\b"
_FIGURE = (
    r"(?<![\w:/.])(?<!\b[a-z]-)(?<!\b[a-z]{2}-)"
    r"\$?(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(?:\.\d{1,4})?(?![\d:/]|[a-jl-z])"
)
_SCALE = r"(?:hundred|thousand|grand|million|mil|k)\b"
_FRACTION = (
    r"[ -]and[ -](?P<count>an?|one|three|five|seven)[ -](?P<part>half|quarter|eighth)s?\b"
    r"|(?: and)? (?P<over>[1357])/(?P<under>[248])\b| ?(?P<glyph>[" + "".join(_GLYPHS) + "])"
)
_AMOUNT = re.compile(
    rf"(?P<whole>(?:{_FIGURE}|\b{_WORD}|\b(?:half )?a(?= (?:hundred|thousand|million)\b))"
    rf"(?:[ -]?{_SCALE}|(?:(?<=hundred)|(?<=thousand)) and {_WORD}(?![ -](?:quarter|eighth))"
    rf"|(?<=thousand), {_WORD} hundred|(?<!\d)[ -](?:point[ -])?(?:oh[ -])?{_WORD}(?![ -]year\b)"
    rf"|(?<=ty)[ -]{_WORD}){{0,12}})"
    rf"(?:(?:{_FRACTION})(?: (?P<scale>thousand|grand|million))?)?"
    r"(?P<tail>, (?:one|two|three|four|five|six|seven|eight|nine) hundred(?=[.?!]|$))?"
    r"(?P<percent> ?%| per ?cent\b)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    value: Decimal
    """As said: "four twenty-five" is 425, whatever it stands for."""
    is_whole: bool
    """Its thousands were spoken or written, so none are implied."""
    is_percent: bool
    is_paired: bool
    """Said in two groups, so that "twenty-two fifty" may be 22.50."""

    def within(self, low: int, high: int, *scales: int | Decimal) -> Decimal | None:
        """The value under the first of the unspoken scales that makes it plausible."""
        unspoken = [s for s in scales if not self.is_whole and (s < 1 or self.value < 1000)]
        tried = (self.value * scale for scale in (1, *unspoken))
        return next((value for value in tried if low <= value <= high), None)


def amounts_in(text: str) -> list[Amount]:
    return [_amount(match) for match in _AMOUNT.finditer(text)]


def _amount(match: re.Match[str]) -> Amount:
    said = re.findall(r"[\d.]+|[a-z]+", match["whole"].lower().replace(",", ""))
    words = [word for word in said if word != "and"]
    total, group = Decimal(0), list[str]()
    for word in words:
        if word in _SCALES:
            total += _group(group)[0] * _SCALES[word]
            group = []
        else:
            group.append(word)
    rest, is_paired = _group(group)
    value = total + (rest * 100 if total and 0 < rest < 10 and total < 10**6 else rest)
    if match["part"]:
        value += Decimal(_SMALL.get(match["count"].lower(), 1)) / _PARTS[match["part"].lower()]
    elif match["over"]:
        value += Decimal(match["over"]) / int(match["under"])
    elif match["glyph"]:
        value += Decimal(_GLYPHS[match["glyph"]])
    if match["scale"]:
        value *= _SCALES[match["scale"].lower()]
    if has_tail := bool(match["tail"] and is_paired):
        value = value * 1000 + _SMALL[match["tail"].lower().split()[1]] * 100
    is_whole = bool(total or match["scale"] or has_tail or value >= 10_000)
    return Amount(match.start(), match.end(), value, is_whole, bool(match["percent"]), is_paired)


def _group(words: list[str]) -> tuple[Decimal, bool]:
    """What lies between two thousands, and whether it was said in pairs."""
    if "point" in words:
        cut = words.index("point")
        decimals = "".join(map(str, _runs(words[cut + 1 :])))
        return _group(words[:cut])[0] + Decimal(f"0.{decimals}0"), False
    if "hundred" in words:
        cut = words.index("hundred")
        return _group(words[:cut])[0] * 100 + _group(words[cut + 1 :])[0], False
    if words and words[0] not in _SMALL:
        return Decimal({"a": "1", "half": ".5"}.get(words[0], words[0])), False
    match _runs(words):
        case []:
            return Decimal(0), False
        case [only]:
            return Decimal(only), False
        case [first, last] if last < 10 <= first:
            return Decimal(f"{first}.{last}"), False
        case [first, pair, last] if last < 10 <= pair:
            return Decimal(f"{first}{pair}.{last}"), True
        case runs:
            return Decimal("".join(map(str, runs))), True


def _runs(words: list[str]) -> list[int]:
    """ "four twenty five" is [4, 25]."""
    runs: list[int] = []
    is_open = False
    for number in (_SMALL[word] for word in words if word in _SMALL):
        if is_open and 0 < number < 10:
            runs[-1] += number
        else:
            runs.append(number)
        is_open = number >= 20
    return runs
