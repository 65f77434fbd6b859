"""The facts that are one figure each: which of the amounts heard is the one that stands."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby

from copilot.review.loan.facts_heard import Heard
from copilot.review.loan.facts_topics import cue, plain

_HOME = (50_000, 9_000_000, 1000)
_PLAUSIBLE: dict[str, tuple[int, ...]] = {
    "price": _HOME,
    "property_value": _HOME,
    "loan_balance": (20_000, 5_000_000, 1000),
    "loan_amount": (40_000, 5_000_000, 1000),
    "cash_out": (3000, 900_000, 1000),
    "down_payment": (1000, 3_000_000, 1000),
    "credit_score": (450, 850),
    "assets": (1000, 9_000_000, 1000),
    "annual_tax": (50, 60_000),
    "annual_insurance": (30, 30_000),
    "monthly_hoa": (10, 3000),
}
"""The least, the most, and the thousands that may go unspoken."""
_AGREED = cue(
    """contract|accepted|agreed|settled|offer(?:ed)?|all together|them down|came back|pulled
    middle|mid|appraised|said yes|won|landed|ended up|met at|they took|final|signed|statement"""
)
_ASKING = cue("asking|list(?:ed|ing)?|they want(?:ed)?|on the market|up for|was on at")
_PULLED = cue("""pull(?:ed)?|c[ao]mes? (?:back|in)|mid(?:dle)?|report|bureaus?|i've got|i see
    seeing|showing|ran|run|i get|i have|scores (?:are|of)""")
_USED = cue("use|using|go (?:with|off|by)|qualifying|lower (?:one|of the two)")
_REQUIRED = cue(
    "minimum|at least|needs?|requires?|down to|above|over|under|below|as little as|get to"
)
_OTHER_RATE = cue("""current(?:ly)?|existing|old|you have|you've got|now you're|paying|from|apr
    quoted|their|theirs|was|were|needs?|put|cards?|fee|ratio|dti|ltv|insurance|than""")
_QUOTES = cue(
    "rates?|today|fixed|lock\\w*|looking at|you'd be|quote|year|fha|va|conventional|pricing"
)
_FINDS_HOME = cue("""(?:found|buy|buying|saw|like) (?:\\S+ ){1,3}(?:\\w*house|home|place|condo
    duplex)""")
_HOME_ASKED = re.compile(r"\b(?:house|home|place|property|condo)\b[^.]*\?|about the (?:house|home)")
_TERM = re.compile(r"[ -]years?\b(?! (?:ago|old|at|with|in|now))")
_SHARE_IS = re.compile(r"(?:percent|%)(?: down)?(?: of [^,]*)?,? (?:is|that's|would be|so) $")
_GIFT = cue("gift\\w*|giving|chipping|kicking")
_CHOSEN = cue("want|go with|let's|stick|prefer|do the|take the|keep|rather")


@dataclass(frozen=True)
class Figure:
    value: Decimal
    heard: Heard

    @property
    def is_percent(self) -> bool:
        return self.heard.amount.is_percent


def _read(heard: Heard, name: str) -> Decimal | None:
    amount = heard.amount
    if amount.is_percent:
        return amount.within(0, 90) if name == "down_payment" else None
    if name == "down_payment" and heard.named == name and not amount.value:
        return amount.value
    if name.startswith(("annual", "monthly")):
        value = amount.within(*_PLAUSIBLE[name])
        is_monthly = name.startswith("annual") and heard.period == "month"
        return value * 12 if value and is_monthly else value
    return None if heard.period else amount.within(*_PLAUSIBLE[name])


def _changes_share(heard: Heard) -> bool:
    """ "Twenty percent. Actually, make it twenty-five"."""
    is_choice = heard.corrects or _CHOSEN.search(heard.lead)
    return bool(is_choice) and not heard.amount.is_whole and heard.amount.value <= 50


def _names_home(heard: Heard) -> bool:
    """ "We found a townhouse, it's three ninety", unasked."""
    is_large = heard.amount.is_paired or heard.amount.value >= 100_000
    is_home = _FINDS_HOME.search(plain(heard.turn.text[: heard.amount.start]))
    is_asked = _HOME_ASKED.search(heard.question) and not heard.subject
    return bool(is_large and (is_home or is_asked) and not heard.by_lender and not heard.period)


def _is_pulled_score(heard: Heard) -> bool:
    is_score = heard.by_lender and heard.subject == "credit_score" and not heard.period
    return bool(is_score and _PULLED.search(plain(heard.turn.text)))


def figures(call: list[Heard]) -> dict[str, list[Figure]]:
    """By fact, what was said for it in order, less what was taken back."""
    found: dict[str, list[Figure]] = {name: [] for name in _PLAUSIBLE}
    last: tuple[str, Heard] | None = None
    for heard in call:
        name = heard.topic
        if last and heard.turn.index - last[1].turn.index <= 1:
            is_sum = "all together" in heard.after
            restates = (last[1].amount.is_percent or is_sum) and heard.turn == last[1].turn
            if (heard.corrects and heard.named in (None, "other")) or (
                restates and not heard.named
            ):
                name = last[0]
            if name == last[0] and last[1].amount.is_percent and _changes_share(heard):
                heard = replace(heard, amount=replace(heard.amount, is_percent=True))
        if not heard.named and _is_pulled_score(heard):
            name = "credit_score"
        if name is None and heard.by_lender and heard.subject == "down_payment":
            name = heard.subject if _SHARE_IS.search(heard.before) else None
        is_first = all(f.heard.turn == heard.turn for f in found["price"])
        if name is None and is_first and _names_home(heard):
            name = "price"
        if name not in found or heard.is_counted or not heard.is_settled:
            continue
        if heard.by_lender and (_REQUIRED.search(heard.lead[-40:]) or "looking at" in heard.lead):
            continue
        if (value := _read(heard, name)) is None:
            continue
        if heard.corrects and found[name] and not heard.by_lender:
            found[name].remove(min(found[name], key=lambda old: abs(old.value - value)))
        found[name].append(Figure(value, heard))
        last = name, heard
    return found


def _is_asking(figure: Figure) -> bool:
    return bool(_ASKING.search(figure.heard.lead[-40:]))


def standing(said: list[Figure]) -> Figure | None:
    """The first answer, until it is corrected, agreed otherwise or read back."""
    best: Figure | None = None
    for figure in said:
        if not best or _outranks(figure, best):
            best = figure
    return best


def _outranks(new: Figure, old: Figure) -> bool:
    heard, gap = new.heard, abs(new.value - old.value)
    if heard.corrects or _AGREED.search(heard.near):
        return True
    if heard.by_lender and gap < old.value / 8 and not _ASKING.search(heard.near):
        return True
    is_outcome = heard.turn == old.heard.turn and not _AGREED.search(old.heard.lead)
    return gap < old.value / 5 and (_is_asking(old) or (is_outcome and not _is_asking(new)))


def loan_amount(said: list[Figure]) -> Figure | None:
    """The lender works it out as the call goes on, so the lender's last figure stands."""
    worked = [f for f in said if f.heard.by_lender and f.heard.named == "loan_amount"]
    return standing(said[said.index(worked[-1]) :] if worked else said)


def credit_score(said: list[Figure]) -> Figure | None:
    """The lowest borrower's. A report that the lender pulled outranks anyone's memory."""
    pulled = [f for f in said if f.heard.by_lender and _PULLED.search(plain(f.heard.turn.text))]
    used = [f for f in pulled if _USED.search(f.heard.lead[-45:])]
    middle = [f for f in pulled if re.search(r"\bmid", f.heard.before)]
    own = [f for f in said if not f.heard.by_lender]
    reported = [f for f in own if re.search(r"\b(?:pulled|mid)", plain(f.heard.sentence))]
    scores = used[-1:] or middle or _middles(pulled) or _middles(reported or own) or said
    return min(scores, key=lambda f: f.value, default=None)


def _middles(scores: list[Figure]) -> list[Figure]:
    """Three scores in one sentence are the bureaus', and the middle one counts."""
    groups = [list(group) for _, group in groupby(scores, lambda f: f.heard.sentence)]
    threes = [sorted(group, key=lambda f: f.value)[1:2] for group in groups if len(group) == 3]
    return [f for group in threes or groups for f in group]


def _is_summed(down: Figure) -> bool:
    """The lender's own sum in dollars, or a share read back, and not an offer."""
    sentence = plain(down.heard.sentence)
    is_stated = re.search(r"\b(?:so|total|together|that's|got|with|makes)\b", down.heard.before)
    is_offer = re.search(r"\b(?:can|could|would|you'd|fha|allows?)\b", down.heard.before)
    is_named = down.heard.named == "down_payment" and not down.is_percent
    return bool(is_stated and is_named and not is_offer and "?" not in sentence)


def down_payment(said: list[Figure], price: Decimal | None) -> Figure | None:
    shares = {f.value * 1000 for f in said if f.is_percent}
    said = [f for f in said if f.heard.amount.is_whole or f.value not in shares]
    dollars = [
        Figure(f.value * (price or 0) / 100, f.heard) if f.is_percent else f
        for f in said
        if (price or not f.is_percent) and (not price or f.value < price)
    ]
    own = [f for f in dollars if not f.heard.by_lender]
    stated = [f for f in own if f.heard.named or f.heard.corrects]
    summed = [f for f in dollars if f.heard.by_lender and _is_summed(f)]
    if summed and all(f.heard.turn.index < summed[-1].heard.turn.index for f in stated):
        return summed[-1]
    if chosen := [f for f in own if _CHOSEN.search(f.heard.lead)]:
        stated = [f for f in stated if f.heard.turn.index > chosen[-1].heard.turn.index]
        return (chosen + stated)[-1]
    if not stated and any(_GIFT.search(plain(f.heard.turn.text)) for f in own):
        return None
    if stated and (not own or stated[-1].heard.turn != own[0].heard.turn):
        return stated[-1]
    return standing(own) or (dollars[-1] if dollars else None)


def rate(call: list[Heard], term: Figure | None) -> Figure | None:
    """The lender's quote for the new loan."""
    quotes = []
    for heard in call:
        amount = heard.amount
        value = amount.within(2, 13, *([Decimal("0.01")] if amount.is_paired else []))
        may_quote = heard.by_lender or heard.turn.voice == "unattributed"
        if not (value and may_quote) or heard.is_counted or heard.period or heard.is_denied:
            continue
        has_cue = _QUOTES.search(plain(heard.sentence)) or heard.corrects
        if "?" in heard.sentence and not has_cue:
            continue
        is_fraction = value % 1 and not amount.is_paired
        is_rate = is_fraction or (amount.is_percent and (has_cue or not heard.named))
        is_named = bool(re.search(r"\brate\b[^,]*$", heard.before))
        is_rate = is_rate or (amount.is_paired and is_named)
        if re.search(r"\bfrom .{3,30} (?:down )?to $", heard.before) and is_rate:
            quotes.append(Figure(value, heard))
        around = " ".join(heard.before.split()[-4:] + heard.after.split(",")[0].split()[:2])
        is_other = bool(
            _OTHER_RATE.search(around) or re.match(" (?:of|is about|down)", heard.after)
        )
        is_other = is_other or (" now" in heard.after[:5] and "you're at" in heard.before)
        if is_rate and not is_other and not heard.is_range and (value >= 4 or "rate" in heard.near):
            quotes.append(Figure(value, heard))
    quotes = [q for q in quotes if q.heard.is_settled] or quotes
    fixed = [q for q in quotes if q.heard.corrects or re.search(r"\block", q.heard.before)]
    for_term = [q for q in quotes if term and _term_of(q.heard, call) == term.value]
    return next(iter(fixed[::-1] + for_term + quotes), None)


def _term_of(quote: Heard, call: list[Heard]) -> Decimal | None:
    terms = [h for h in call if h.turn == quote.turn and _is_term(h)]
    if re.match(r" (?:on|for) (?:an?|the) $", quote.after):
        terms = [h for h in terms if h.amount.start > quote.amount.start]
    earlier = [h for h in terms if h.amount.start < quote.amount.start] or terms[:1]
    return earlier[-1].amount.value if earlier else None


def _is_term(heard: Heard) -> bool:
    if heard.amount.value not in (10, 15, 20, 25, 30, 40):
        return False
    if not _TERM.match(heard.after):
        is_short = re.search(r"\b(?:on a|(?:with|do|take) the) $", heard.before)
        is_bare = re.match(r"[,.?]|$", heard.after) and not heard.amount.is_percent
        if heard.by_lender and re.search(r"\b(?:a|the) $", heard.before):
            is_short = is_short or re.fullmatch(
                r"(?: is| would be|'s)(?: at| about)? ", heard.after
            )
            is_bare = is_bare or (is_short and heard.subject != "down_payment")
        return heard.after.startswith(" fixed") or bool(
            is_short and is_bare and heard.topic != "down_payment"
        )
    if re.match(r".years? (?:left|roof|career|veteran)|.year-old", heard.after):
        return False
    is_loan = re.search(
        r"\b(?:fixed|term|loan|mortgage|over|rate)\b",
        heard.before + heard.after + heard.question[-40:],
    )
    if heard.by_lender and heard.lead == " for ":
        return True
    return not heard.after.startswith(" years") or bool(
        is_loan and not heard.before.endswith("for ")
    )


def term(call: list[Heard]) -> Figure | None:
    """The borrower's choice, or else the first that was offered."""
    old = cue("""current\\w*|existing|have a|had a|took out|into a \\w+ we|original\\w*|bought
        (?:we're|i'm) (?:at|on|in)|(?:don't|not) want""")
    said = [
        h
        for h in call
        if _is_term(h) and not h.is_denied and not old.search(h.before[-70:].rpartition(" but ")[2])
    ]
    chosen = [h for h in said if not h.by_lender and h.is_settled and _CHOSEN.search(h.before)]
    offered = [h for h in said if h.by_lender or (h.is_settled and "?" not in h.sentence)]
    best = next(iter(chosen[::-1] + offered), None)
    return Figure(best.amount.value, best) if best else None
