"""One line as the finders see it: every offset is the original's."""

import re

from copilot.privacy.kinds import MASK, Kind, Span, replace

BLANK = "\ufffc"
WORD = re.compile(r"[^\W_]+(?:'[a-z]+)?")
_PLAIN = str.maketrans(
    {"’": "'", "İ": "I", "…": ","}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\t\r\n\xa0\u2009\u200b\u202f", " ")
    | {chr(0xFF10 + digit): str(digit) for digit in range(10)}
)


def either(words: str) -> str:
    """A pattern for any of the space-separated words, in which `_` stands for a space."""
    return f"(?:{'|'.join(sorted(words.split(), key=len, reverse=True)).replace('_', ' ')})"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CORRECTION = either("sorry no not wait actually rather i_mean i_meant make_that correction oops")
SMALL_WORDS = word_set("""
    a about actually after again ah all alright already also always am an and any anyway are around
    as at back be because been before being best between both but by can can't could did do does
    don't down each either er every fine for from get give go going good got great had has have he
    he's her here here's hers him his hmm how i i'd i'll i'm i've if in instead into is isn't it
    it'll it's its just let let's like may maybe me mhm mine mm more much my need no nope not now of
    off oh ok okay on only or other our ours out over per perfect please probably really right said
    same say see she she's should since so some sorry still sure than thank thanks that that'd
    that'll that's the their theirs them then there there's these they they're this those though
    through till to too uh um under until up us use was we we'll we're we've well were what what's
    when where which while who why with would yeah yep yes yet you you'll you're your yours
""")


class Line:
    """What a finder takes is blanked, as existing masks are, so that no later finder sees it."""

    def __init__(self, text: str) -> None:
        self.text = text.translate(_PLAIN)
        self.lower = self.text.lower()
        self.taken: list[Span] = []
        self.take([Span(*found.span(), Kind(found[1])) for found in MASK.finditer(text)])
        self.words = frozenset(WORD.findall(self.lower))

    def take(self, spans: list[Span]) -> None:
        if spans:
            self.taken += spans
            blanks = [(start, end, BLANK * (end - start)) for start, end, _ in spans]
            self.text, self.lower = replace(self.text, blanks), replace(self.lower, blanks)

    def before(self, offset: int, reach: int = 60) -> str:
        return self.lower[max(0, offset - reach) : offset]

    def after(self, offset: int, reach: int = 60) -> str:
        return self.lower[offset : offset + reach]
