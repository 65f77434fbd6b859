"""Each amount in a call, with the words around it and what they say it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from copilot.call.events import Turn
from copilot.call.progress import Evidence
from copilot.judges.passages import sentences
from copilot.review.loan.amounts import Amount, amounts_in
from copilot.review.loan.facts_topics import NAMED_AFTER, cue, plain, topic_of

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
    (?:sister|brother|mom|dad|parents|boss) (?:\\w+ )?(?:paid|got|bought|put|sold)
    say you|an example|back then|at the time|when (?:i|we) (?:started|bought)
    (?:across|down|up) the (?:street|road|block)
    next door|used to|(?:old|last|previous) job|next year
    up to(?<!'s up to)(?<!went up to)(?<!go up to)""")
_CORRECTS = cue("""actually|sorry|wait|i mean|i lied|misspoke|correction|scratch that
    make (?:that|it)|you know what|hold on|hang on|my mistake|i was wrong|no,|we said|i said
        i told you
    earlier|just checked|more like|turns out|went up|it's really""")
_CORRECTS_AFTER = re.compile(
    r"(?: \w+){0,2},? (?:not|sorry|actually)\b(?! count| incl| guar| sure)"
)
_READ_BACK = re.compile(
    r"(?:(?:okay|ok|right|got it|great|good|all right)[,.] )*(?:so|that's|call it)\b"
)
_SUBJECTS = ("price", "down_payment", "income", "debt", "credit_score", "loan_balance", "cash_out")
_SUBJECT_TURNS = 4
_FOLLOW_UP = cue(
    """exact|else|other|hours|(?:what|how) about|and (?:you|yours)|how much(?: is that)?(?=\\?)
    gross|what (?:will|does|did) (?:it|that)"""
)
_OWED_FIRST = re.compile(r"\b(?:owe|balance)\b[^.]*\bworth\b")
_DATE = re.compile(
    r"\b(?:in|since|an?|until|back to|for) (?:19|20)\d\d\b(?! (?:a|per) month)|'\d\d\b"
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
    subject: str | None = None
    """The fact that the last few turns were about, whatever was said aside."""
    is_recalled: bool = False
    """It follows "I said" and an earlier amount."""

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
        supposed = _SUPPOSED.search(self.before.rpartition(", but ")[2]) or _VAGUE.match(self.after)
        if self.before.endswith(("make it ", "make that ")):
            return True
        is_bound = re.search(r"(?<!just )(?<!little )\b(?:over|under|above|below) $", self.before)
        return not (supposed or is_bound or self.is_range or self.is_denied)

    @property
    def corrects(self) -> bool:
        if re.search(r"\b(?:also|forgot|plus|another)\b", self.lead):
            return False
        if self.is_recalled or self.lead.endswith(". well, "):
            return True
        return bool(_CORRECTS.search(self.lead) or _CORRECTS_AFTER.match(self.after))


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
    question, asked, subject, raised = "", None, None, 0
    for turn in turns:
        text = plain(turn.text)
        is_reply = turn.speaker == "them" or _READ_BACK.match(text)
        recalled = None
        subject = subject if turn.index - raised <= _SUBJECT_TURNS else None
        for heard in _hear_turn(turn, text, question, asked if is_reply else None):
            if recalled and heard.named in (None, "other", recalled):
                heard = replace(heard, named=recalled, is_recalled=True)
            recalled = _recalled(heard, call)
            if heard.topic in _SUBJECTS and (heard.named or not heard.by_lender):
                is_owed = heard.topic == "loan_balance" and subject == "debt"
                subject, raised = subject if is_owed else heard.topic, turn.index
            call.append(replace(heard, subject=subject))
        asks = [plain(piece.text) for piece in sentences(turn) if "?" in piece.text]
        if turn.speaker == "you" or (asks and turn.voice == "unattributed"):
            question = text
            is_follow_up = _FOLLOW_UP.search(" ".join(asks)) or (not asks and len(text) < 60)
            is_follow_up = is_follow_up or (bool(asks) and len(asks[-1].split()) <= 3)
            is_aside = len(text) > 120 if asks else _PAPERWORK.search(text)
            topic = topic_of(" ".join(asks)) or (None if is_aside else topic_of(text))
            asked = topic or (asked if is_follow_up else None)
            if asks and topic in _SUBJECTS:
                subject, raised = topic, turn.index
    return call


def _alike(one: Amount, other: Amount) -> bool:
    """Whether two amounts could be the ends of one range."""
    low, high = sorted((one.value, other.value))
    return any(high / 3 <= low * scale <= high * 3 for scale in (1, 100, 1000, 100_000))


def _hear_turn(turn: Turn, text: str, question: str, asked: str | None) -> Iterator[Heard]:
    amounts = [a for a in amounts_in(text) if text[a.start : a.end] not in ("one", "401k", "401")]
    amounts = [a for a in amounts if not text.endswith("every ", 0, a.start)]
    dates = {match.end() for match in _DATE.finditer(text)}
    amounts = [a for a in amounts if a.end not in dates]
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
                (last and _RANGE.fullmatch(lead) and _alike(last, amount))
                or (following and _RANGE.fullmatch(after) and _alike(amount, following))
                or (
                    re.search(r"\bbetween (?:[$\w,-]+ ){0,3}(?<!us )(?:and )?$", before)
                    and not re.search(r"between (?:us|you|the)", before)
                )
            )
            rest = re.sub(r"^[ -]?(?:dollars? |bucks )?", "", after)
            named = next((n for n, words in NAMED_AFTER.items() if re.match(words, rest)), None)
            named = named or topic_of(before)
            if not named and asked == "property_value" and _OWED_FIRST.search(question):
                named = None if place else "loan_balance"
            yield Heard(
                amount, turn, piece.text, before, lead, after, question, named, asked, is_range
            )
        topic = topic_of(plain(piece.text))
        if asked not in ("debt", "income") or topic in ("debt", "income", "credit_score"):
            asked = asked if topic in (None, "other") else topic
