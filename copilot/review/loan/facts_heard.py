"""Each amount in a call, with the words around it and what they say it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from copilot.call.events import Turn
from copilot.call.progress import Evidence
from copilot.judges.passages import sentences
from copilot.review.loan.amounts import Amount, amounts_in


def cue(pattern: str) -> re.Pattern[str]:
    """Whole words. Line breaks in the pattern, and the space around them, mean "or"."""
    return re.compile(r"\b(?:" + re.sub(r"\s*\n\s*", "|", pattern.strip()) + r")(?!\w)")


def plain(text: str) -> str:
    """Lower case, with every character still in its place."""
    return text.replace("İ", "i").lower().replace("’", "'")


DEBT_KINDS = {
    "car": cue("cars?|truck|auto|vehicle|suv|van|motorcycle|boat|camper"),
    "student": cue("student|school loans?"),
    "card": cue("cards?|visa|amex|mastercard|minimums?"),
    "support": cue("child support|alimony"),
    "other": cue("personal loan|(?:401k|tsp) loan|payment plan|installment|affirm|irs"),
}
_TOPICS = {
    "other": cue("""rent(?:s|ing|ed)?|closing(?: costs?)|fees?|earnest|deposit(?:ed)?
        collections?|gift(?:ing)?|assessment|bought (?:it|the \\w+)|paid(?= \\S+ \\S* ?for)
        original(?:ly)?|equity|principal and interest|with taxes
        (?:mortgage|house|current|new) payment|limit|bonus(?:es)?|overtime|take[- ]home
        after tax(?:es)?|revenue|repairs?|day ?care|utilities|credits|pmi|mortgage insurance
        medical bill|per diem|doordash|uber|on the side|lien|stock|rsus?|into the account
        business (?:does|did|grossed|grosses|brings)"""),
    "price": cue("""was on at|on the market|(?:got|talked) them down|buy something|price[ds]?
        asking|list(?:ed|ing)|offer(?:ed)?|under contract|accepted
        budget|price range|purchas(?:e|ing)|number in (?:mind|your head)
        (?:house|home|condo) (?:is|for|at)|how much is the \\w* ?(?:house|home|place|condo)
        got it for|came down to|buying (?:it )?(?:at|for)|they want|going for|spend
        (?:agreed|settled) (?:on|at)|countered|looking (?:at|for)"""),
    "property_value": cue("worth|apprais\\w+|zillow|redfin|valued?|sell(?:ing)? for|go for"),
    "loan_balance": cue(
        """owed?(?! on)|owe on (?:it|the (?:house|home|mortgage))|payoff|principal|balance
        left on the (?:loan|mortgage)"""
    ),
    "cash_out": cue(
        """cash[- ]out|(?:take|pull|taking|pulling) (?:\\w+ ){0,2}out|in cash|cash back
        how much (?:cash|(?:do|would) you need)|(?:take|pull) (?:about|around)"""
    ),
    "down_payment": cue(
        """put towards?
        down ?payment|put(?:ting)? (?:\\w+ )?down|(?:goes|go|much|and|percent) down|you bringing
        is for the house|(?:to put|of putting) in|toward the (?:house|purchase)"""
    ),
    "loan_amount": cue(
        "loan amount|(?:new|a|the) loan (?:of|is|would be|at|for)|borrow(?:ing)?|financing"
    ),
    "income": cue("""(?:i|we|you|he|she|they|i'm|who) (?:\\w+ )?(?:make|earn|gross|net|clear)
        makes|making|earns?|earning|salary|salaried|income(?!-)|base|compensation
        com(?:es|ing) in|(?:the|your|her|his|and) pay(?! ?stubs?| state)|(?:it|that|job) pays?
        pay you|(?:get|gets|you) paid|pension|social security|disability|annuity
        w-2 (?:\\w+ )?(?:said|says|shows?)|tax returns?|netted|brings? (?:in|home before)
        wages?|raise|for work|for a living|schedule c"""),
    "debt": cue(
        "debts?|(?:any|other) loans|leases|payments|bills|obligations|going out|pay out|owe on|"
        + "|".join(kind.pattern for kind in DEBT_KINDS.values())
    ),
    "credit_score": cue(
        """scores?|fico|credit(?! (?:cards?|union))|karma|everything current
        experian|equifax|transunion"""
    ),
    "assets": cue("""savings?|saved?|checking|in the bank|401\\(?k|ira|brokerage|retirement|assets
        reserves|set aside|put away"""),
    "annual_tax": cue("property tax(?:es)?|taxes(?= (?:are|run|on))"),
    "annual_insurance": cue("homeowner'?s'?(?! association)|insurance(?= (?:is|runs|quote))"),
    "monthly_hoa": cue("hoa(?: fees?)?|dues|condo fees?"),
}
_NAMED_AFTER = {
    "down_payment": r"(?:to put |for (?:the|a) |as (?:a|the) )?down\b",
    "income": r"(?:base|salary|(?:a month )?(?:from|in) (?:\w+ ){0,2}(?:pension|job|disability))\b",
    "loan_amount": r"loan\b(?! payment)",
    "price": r"(?:purchase|house|home|condo|price)\b",
    "cash_out": r"(?:in )?(?:cash|out)\b",
    "credit_score": r"(?:credit|fico|score|mid(?:dle)? score)\b",
    "assets": r"(?:saved|in (?:\w+ ){0,2}(?:savings|checking|bank|account|401k|ira))\b",
    "other": r"(?:gift|(?:in|for|of|toward) (?:rent|closing|overtime|bonus|equity)|bonus|rent)\b",
    "debt": r"(?:a month )?(?:on|for|in) (?:\w+ ){0,2}(?:" + _TOPICS["debt"].pattern + ")",
}
_PERIODS = {
    "hour": r"(?:an|per|/) ?(?:hour|hr)|hourly",
    "week": r"(?:a|per|every) week|weekly",
    "fortnight": r"every (?:two|2|other) weeks?|bi-?weekly",
    "half_month": r"twice a month",
    "month": r"(?:a|per|each|every|/) ?mo(?:nth)?|monthly",
    "year": r"(?:a|per|/|last) ?year|annual(?:ly)?|yearly",
}
_UNIT = re.compile(
    r"[ -](?:years?|months?|weeks?|days?|hours?|minutes?|bed\w*|bath\w*|units?|acres?|kids|points?"
    r"|square|miles?|cents|times|of (?:us|them|the|those)|[ap]\.?m|o'clock|cars|cards|rentals)\b"
)
_SUPPOSED = cue("""if|suppose|they say|hypothetically|let's say|for example|might|someday
    would have been|(?:friend|buddy|neighbou?r|coworker|cousin|brother-in-law)(?:'s)?
    across the street|next door|used to|(?:old|last|previous) job|next year
    up to(?<!'s up to)(?<!went up to)(?<!go up to)""")
_CORRECTS = cue("""actually|sorry|wait|i mean|i lied|misspoke|correction|scratch that
    make (?:that|it)|hold on|hang on|my mistake|i was wrong|no,|we said|i said|i told you
    earlier|just checked|more like|turns out|went up|it's really""")
_READ_BACK = re.compile(
    r"(?:(?:okay|ok|right|got it|great|good|all right)[,.] )*(?:so|that's|call it)\b"
)
_FOLLOW_UP = cue(
    """exact|else|other|hours|(?:what|how) about|and (?:you|yours)|how much(?: is that)?(?=\\?)
    gross|what (?:will|does|did) (?:it|that)"""
)
_PAPERWORK = cue("send|upload|stubs?|statements?|letters?")
_VAGUE = re.compile(r"[ -]?(?:something|ish)\b")
_RANGE = re.compile(r",? (?:to|or)(?: about| maybe| like)? ")


@dataclass(frozen=True)
class Heard:
    amount: Amount
    turn: Turn
    sentence: str
    before: str
    """The sentence up to the amount, in lower case like the next three."""
    lead: str
    """The turn's words since the amount before."""
    after: str
    """The rest of the sentence, up to the next amount."""
    question: str
    named: str | None
    """The topic that its own sentence gives it."""
    asked: str | None
    """The topic of the sentences or the question before."""
    is_range: bool

    @property
    def topic(self) -> str | None:
        return self.named or self.asked

    @property
    def evidence(self) -> Evidence:
        return Evidence(self.turn.index, self.sentence)

    @property
    def by_lender(self) -> bool:
        return self.turn.speaker == "you" or self.turn.voice == "colleague"

    @property
    def near(self) -> str:
        """The words on both sides, as far as the neighbouring amounts."""
        return f"{self.before[-len(self.lead) :] if self.lead else ''} {self.after}"

    @cached_property
    def period(self) -> str | None:
        for name, words in _PERIODS.items():
            if re.match(rf",? ?(?:dollars |bucks |gross |base |total )?(?:{words})\b", self.after):
                return name
        return None

    @property
    def is_counted(self) -> bool:
        """A number of years, bedrooms or the like."""
        return bool(_UNIT.match(self.after)) and not self.amount.is_whole

    @property
    def is_denied(self) -> bool:
        return bool(
            re.search(
                r"\b(?:not|instead of|(?:up|down) from|i said|told you) $",
                self.before,
            )
        )

    @property
    def is_settled(self) -> bool:
        supposed = _SUPPOSED.search(self.before) or _VAGUE.match(self.after)
        if self.before.endswith(("make it ", "make that ")):
            return True
        is_bound = re.search(r"(?<!just )(?<!little )\b(?:over|under|above|below) $", self.before)
        return not (supposed or is_bound or self.is_range or self.is_denied)

    @property
    def corrects(self) -> bool:
        if re.search(r"\b(?:also|forgot|plus|another)\b", self.lead):
            return False
        if self.lead.endswith(". well, "):
            return True
        return bool(_CORRECTS.search(self.lead) or re.match(r"(?: \w+){0,2}, not\b", self.after))


def topic_of(text: str) -> str | None:
    """The topic named last."""
    found = [(m.end(), len(m[0]), name) for name, c in _TOPICS.items() for m in c.finditer(text)]
    return max(found)[2] if found else None


def _recalled(heard: Heard, call: list[Heard]) -> str | None:
    """After "I said 287", the topic of that earlier amount."""
    if not re.search(r"\b(?:i|we) (?:said|told you) (?:it was )?$", heard.before):
        return None
    said = heard.amount.value
    for old in call:
        if any(abs(old.amount.value - said * k) <= old.amount.value / 200 for k in (1, 1000)):
            return old.topic
    return None


def hear(turns: list[Turn]) -> list[Heard]:
    call: list[Heard] = []
    question, asked = "", None
    for turn in turns:
        text = plain(turn.text)
        is_reply = turn.speaker == "them" or _READ_BACK.match(text)
        recalled = None
        for heard in _hear_turn(turn, text, question, asked if is_reply else None):
            if recalled and heard.named in (None, "other"):
                heard = replace(heard, named=recalled)
            recalled = _recalled(heard, call)
            call.append(heard)
        asks = [plain(piece.text) for piece in sentences(turn) if "?" in piece.text]
        if turn.speaker == "you" or (asks and turn.voice == "unattributed"):
            question = text
            is_follow_up = _FOLLOW_UP.search(" ".join(asks)) or (not asks and len(text) < 60)
            is_follow_up = is_follow_up or (asks and len(asks[-1].split()) <= 3)
            is_aside = len(text) > 120 if asks else _PAPERWORK.search(text)
            topic = topic_of(" ".join(asks)) or (None if is_aside else topic_of(text))
            asked = topic or (asked if is_follow_up else None)
    return call


def _hear_turn(turn: Turn, text: str, question: str, asked: str | None) -> Iterator[Heard]:
    amounts = [a for a in amounts_in(text) if text[a.start : a.end] not in ("one", "401k", "401")]
    amounts = [a for a in amounts if not text.endswith("every ", 0, a.start)]
    for piece in sentences(turn) if amounts else ():
        for place, amount in enumerate(amounts):
            if not piece.start <= amount.start < piece.end:
                continue
            last = amounts[place - 1] if place else None
            following = amounts[place + 1] if place + 1 < len(amounts) else None
            lead = text[last.end if last else 0 : amount.start]
            before = text[piece.start : amount.start]
            after = text[amount.end : min(piece.end, following.start if following else piece.end)]
            is_range = bool(
                (last and _RANGE.fullmatch(lead))
                or (following and _RANGE.fullmatch(after))
                or (
                    re.search(r"\bbetween (?:[$\w,-]+ ){0,3}(?<!us )(?:and )?$", before)
                    and not re.search(r"between (?:us|you|the)", before)
                )
            )
            rest = re.sub(r"^[ -]?(?:dollars? |bucks )?", "", after)
            named = next((n for n, words in _NAMED_AFTER.items() if re.match(words, rest)), None)
            named = named or topic_of(before)
            yield Heard(
                amount, turn, piece.text, before, lead, after, question, named, asked, is_range
            )
        if asked not in ("debt", "income") or topic_of(plain(piece.text)) in ("debt", "income"):
            asked = topic_of(plain(piece.text)) or asked
