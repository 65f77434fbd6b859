"""One spelling for the many in which people and recognisers give days and times."""

import re

_CARDINALS = re.split(
    " ",
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen",
)
_ORDINALS = re.split(
    " ",
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
    " fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
)
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
_DIGITS = (
    {word: str(n) for n, word in enumerate(_CARDINALS, 1)}
    | {word: f"{n}th" for n, word in enumerate(_ORDINALS, 1)}
    | {word: str(n) for word, n in _TENS.items()}
    | {"thirtieth": "30th"}
)
_NUMBER = re.compile(
    rf"\b(?:({'|'.join(_TENS)}) ({'|'.join(_CARDINALS[:9] + _ORDINALS[:9])})"
    rf"|({'|'.join(_DIGITS)}))\b"
)
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"(?<=\d) ?([ap])\.? ?m\b\.?", r" \1m"),
        (r"(?<=\d) ?o'? ?clock", " oclock"),
        (r"(?<=\d)(?:st|nd|rd)\b", "th"),
        (r"(?<=\d) ?ish\b", ""),
        (r"\b(?:u+[mh]+|erm?)\b,? ?", ""),
        (r"\b1th thing\b", "first thing"),
        (r"\bto (morrow|day|night)\b", r"to\1"),
        (r"\btues\b", "tuesday"),
        (r"\bweds\b", "wednesday"),
        (r"\bthurs?\b", "thursday"),
        (r"\bfri\b", "friday"),
        (r"\b(?:a )?fortnight\b", "2 weeks"),
    )
]


def plain(text: str) -> str:
    """In lower case, with numbers in digits, and "th" on every ordinal: "the 21th at 2 30 pm"."""
    text = re.sub(r"(?<!\d)[-–]|[-–](?!\d)", " ", text.lower().replace("’", "'"))
    text = _NUMBER.sub(_digits, " ".join(text.split()))
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return text


def _digits(number: re.Match[str]) -> str:
    tens, unit, alone = number.groups()
    return _DIGITS[alone] if alone else f"{_TENS[tens] // 10}{_DIGITS[unit]}"
