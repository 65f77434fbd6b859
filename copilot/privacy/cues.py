"""Words that ask for a detail or announce one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from copilot.privacy.kinds import Kind
from copilot.privacy.line import SMALL_WORDS, WORD, Line, either, word_set


class Cue(NamedTuple):
    kind: Kind
    least: int
    most: int = 40
    """A number that answers the cue has from `least` to `most` digits."""
    needs_card: bool = False
    """It counts only while a payment card is being discussed."""

    @property
    def short(self) -> bool:
        return self.most < 8

    @property
    def faded(self) -> "Cue":
        """What is left once it has been answered or passed over: it names only a long number."""
        return self._replace(least=max(7, self.least))


class Mention(NamedTuple):
    start: int
    end: int
    cue: Cue


BIRTH = Cue(Kind.BIRTH_DATE, 4, 8)
EMAIL = Cue(Kind.EMAIL, 99)
STREET = Cue(Kind.ADDRESS, 99)
TOWN = Cue(Kind.ADDRESS, 98)
HOUSE_NUMBER = Cue(Kind.ADDRESS, 2, 5)
POSTCODE = Cue(Kind.ADDRESS, 4, 9)
EXPIRY = Cue(Kind.CARD, 3, 6, needs_card=True)
LAST_FOUR = Cue(Kind.ACCOUNT, 4, 6)

_NUMBER = r"(?:numbers?|num|no\b\.?(?= ?[\d:#])|#|id)"
_HOLDING = either("""
    account acct routing loan customer client policy member(?:ship)? licen[cs]e passport mortgage
    checking savings bank transit aba subscriber insurance medicare tax(?:payer)? claim
    identification id
""")
_TIME_OR_THING = r"(?! (?:\w+ )?(?:years?|months?|weeks?|days?|quarters?|pay|statements?|calls))"
_PATTERNS = {
    rf"(?:last|final) (?:four|4|five|six){_TIME_OR_THING}(?: digits| numbers)?"
    r"(?: (?:of|on) (?:your|my|the|his|her|that) \w+(?: security)?(?: card)?(?: number)?)?"
    r"|end(?:s|ing) (?:in|with)|(?:card|account|one|it) end(?:s|ing)(?: in| with)?": LAST_FOUR,
    r"social(?: security)? (?:numbers?|#)|ssn|s\.? s\.? n|ss ?#|i?tin|national insurance"
    r"|social(?! (?:security|media|work|network|club|event|proof|channel|post))": Cue(Kind.SSN, 3),
    r"social security": Cue(Kind.SSN, 9),
    r"cv[vc]2?|c v [vc]|(?:security|verification) (?:code|number)"
    r"|pin(?: number| code)?(?! \w+ down)|(?:digits?|code|numbers?) (?:on|from) the back": Cue(
        Kind.CARD, 3, 6
    ),
    r"(?:(?<=\bit )|(?<=\bcard )|(?<=\band )|(?<=, ))expires in"
    r"|expir(?:y|es|ation|ing)(?: date)?|exp|(?:good|valid) (?:through|thru|until)": EXPIRY,
    r"code|on the back": Cue(Kind.CARD, 3, 4, needs_card=True),
    rf"card {_NUMBER}|long number|number on (?:the|your|my) (?:card|front)": Cue(Kind.CARD, 3),
    r"card|visa|master ?card|amex|american express|debit|cc": Cue(Kind.CARD, 4),
    rf"{_HOLDING} {_NUMBER}|iban|sort code|routing|ein|driver'?s? licen[cs]e"
    r"|number (?:on|of|for) (?:the|your|my|that) (?:account|loan|policy)": Cue(Kind.ACCOUNT, 3),
    r"account|acct|checking|savings|passport|policy|licen[cs]e": Cue(Kind.ACCOUNT, 6),
    r"(?:phone|cell|mobile|telephone|fax|contact|call-?back|direct|best|home|work|office|good)"
    r" (?:number|line)|area code|(?:my|your|his|her) (?:cell|mobile|phone)(?! number)"
    r"|number (?:to|i can|we can) (?:reach|call|text|ring)": Cue(Kind.PHONE, 3),
    r"phone|cell|mobile|telephone|tel|fax|landline|whatsapp|dial"
    r"|(?:call|text|reach|ring) (?:me|us|him|her|you|them)"
    r"|(?:my|your|his|her|what|which|new) number": Cue(Kind.PHONE, 7, 16),
    r"dates? of birth|birth ?(?:dates?|days?)|d\.? ?o\.? ?b|born": BIRTH,
    r"e-?mail(?: address)?": EMAIL,
    r"zip(?: ?code)?|post(?:al)? ?code": POSTCODE,
    r"address(?:es)?(?! (?:that|this|it|the|your|those|these|them)\b)|mail goes to"
    r"|(?:live[sd]?|living|located|property is|house is) (?:at|on)"
    r"|where do you live|(?:mail|ship|deliver)(?:ed)? (?:it |that |them )?to": STREET,
    r"city|town|(?:apartment|unit|suite) number": TOWN,
}
_CUES = list(_PATTERNS.values())
_ANY = re.compile(
    rf"(?<![\w'])(?=[a-z])(?:{'|'.join(f'({p})' for p in _PATTERNS)})(?:(?<=#)|(?![a-z]))"
)
# Every pattern above holds a word that starts with one of these, and most lines hold none.
_STEMS = word_set("""
    las fin end soc ss ssn s tin iti nat cvv cvc c sec ver pin bac exp goo val cod car num vis mas
    ame deb cc acc rou loa cus cli pol mem lic pas mor che sav ban id iba ein pho cel mob tel fax
    lin lan wha dia cal tex rea rin bir d dob bor ema mai zip pos add liv loc pro hou shi del cit
    tow no tax
""")
_LINKS = (SMALL_WORDS - word_set("about around after before by for from in since until over")) | (
    word_set("""
        number numbers digits s goes reads starts starting begins first ready hang hold sec second
        find check look grab read file course ma'am sir new direct one full whole will
        spell repeat slowly handy
    """)
)


def find_mentions(line: Line) -> list[Mention]:
    if _STEMS.isdisjoint(word[:3] for word in line.words):
        return []
    return [
        Mention(*found.span(), _CUES[(found.lastindex or 1) - 1])
        for found in _ANY.finditer(line.lower)
    ]


def leads_straight_to(line: Line, start: int, end: int) -> bool:
    """Whether only words like "is, um, let me see" and a code's letters lie between the offsets."""
    if end - start > 80:
        return False
    words = WORD.findall(re.sub(r"\b\w as in \w+|\b[A-Z]{1,4}\b", "", line.text[start:end]).lower())
    return is_small_talk(words)


def is_small_talk(words: Iterable[str]) -> bool:
    return all(word in _LINKS or len(word) == 1 for word in words)
