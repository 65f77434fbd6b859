"""Monthly income, and how a figure that is said in parts is added up."""

import re
from dataclasses import dataclass
from decimal import Decimal

from copilot.review.loan.facts_heard import Heard
from copilot.review.loan.facts_topics import cue, plain

_A_YEAR = {"week": 52, "fortnight": 26, "half_month": 24, "month": 12, "year": 1}
_PAY_PERIODS = ("year", "fortnight", "half_month")
TOTAL = cue("""combined|together|altogether|total|between (?:us|you|the two)|household|all told
    both of (?:us|you)|adds? up|all in|in all|qualifying income""")
_RESULT = cue("so|that's|which is|comes? (?:out )?to|works out|call it|puts you|gives|makes|use")
_ONE = cue("for (?!the|qual|both|now|income|debt)\\w+|his|hers?|yours|each|more|extra|another")
_USES = cue("average[sd]?|averaging")
_ASIDE = cue("overtime|bonus|rent|revenue|payment|gift")
_REPLACES = cue("w-?2|returns?|net(?:ted)?|after (?:expenses|write-offs)|average[sd]?|raise|now")
_UNCOUNTED = cue("hit or miss|take[- ]home|after tax(?:es)?|in (?:sales|revenue)")
_PARTNER = cue("wife|husband|partner|spouse|fianc\\w+|she|he|she's|he's|her|his|makes|earns|gets")
_NAMES = re.compile(
    r"\b(?!It|That|There|What|Mine|Base)[A-Z][a-z]+(?:['’]s| is) (?:at|on|about|around) $"
)
_ADDS = cue("plus|also|another|second job|on top|and (?:then|my|hers|his|about|i get)|and(?= $)")


@dataclass(frozen=True)
class Part:
    monthly: Decimal
    heard: Heard
    owner: str
    """Whose income, or which kind of debt."""


def close(one: Decimal, other: Decimal, share: str) -> bool:
    return abs(one - other) <= Decimal(share) * max(one, other)


def correct(parts: list[Part], new: Part) -> bool:
    """Put a correction in place of the part that it most likely corrects."""
    recent = [p for p in parts if new.heard.turn.index - p.heard.turn.index <= 2]
    owned = [p for p in parts if p.owner == new.owner != ""]
    if re.search("earlier|told you|i said", new.heard.before):
        recent = parts
    alike = [p for p in (owned or recent or parts) if close(p.monthly, new.monthly, "0.6")]
    if alike:
        old = min(alike, key=lambda part: abs(part.monthly - new.monthly))
        parts[parts.index(old)] = Part(new.monthly, new.heard, old.owner)
    return bool(alike)


def comes_next(heard: Heard, parts: list[Part], call: list[Heard]) -> bool:
    """Whether it comes soon after the last part, with no amount of another topic between."""
    if not parts or heard.turn.index - parts[-1].heard.turn.index > 2:
        return False
    last = parts[-1].heard
    since = call[call.index(last) + 1 : call.index(heard) + 1]
    is_same = all(h.topic in (None, "other", last.topic) for h in since)
    return is_same and (heard.turn == last.turn or not any(h.period for h in since[:-1]))


def _settle(parts: list[Part], used: Part) -> None:
    """The lender's figure stands for all the amounts that one borrower gave to get there."""
    if any(p.monthly == used.monthly for p in parts) or not parts:
        return
    last = parts[-1]
    years = [p for p in parts if p.heard.turn == last.heard.turn and p.owner == last.owner]
    if all(close(p.monthly, used.monthly, "0.4") for p in years):
        parts[:] = [
            *(p for p in parts if p not in years),
            Part(used.monthly, used.heard, last.owner),
        ]


def _repeats(new: Part, old: Part) -> bool:
    """The same pay again, or in other units."""
    share = "0.04" if new.heard.period != old.heard.period else "0"
    return new.owner == old.owner and close(new.monthly, old.monthly, share)


def _is_in_hundreds(heard: Heard, last: Heard) -> bool:
    """ "My pension's twenty-six hundred, my annuity is twenty-nine"."""
    return (
        700 <= last.amount.value < 10_000 and last.period != "hour" and 7 <= heard.amount.value < 50
    )


def _hours(heard: Heard, call: list[Heard]) -> Decimal | None:
    nearby = [h for h in call if abs(h.turn.index - heard.turn.index) <= 2]
    for each in sorted(nearby, key=lambda h: abs(h.turn.index - heard.turn.index - 0.1)):
        is_hours = re.match(r"[ -]hours?| a week", each.after) or each.before.endswith("straight ")
        is_answer = "hours" in each.question and not each.is_counted and not each.period
        if (is_hours or is_answer) and (hours := each.amount.within(8, 80)):
            return hours
    return Decimal(40) if any(re.search("full.time", plain(h.turn.text)) for h in nearby) else None


def _pay(heard: Heard, period: str | None, call: list[Heard]) -> Decimal | None:
    amount = heard.amount
    if period == "hour":
        rate, hours = amount.within(7, 300, Decimal("0.01")), _hours(heard, call)
        return rate * hours * 52 / 12 if rate and hours else None
    if period not in (None, "year"):
        pay = amount.within(100, 90_000) or amount.within(2000, 40_000, 1000, 100)
        return pay * _A_YEAR[period or "year"] / 12 if pay else None
    if not period and (monthly := amount.within(700, 11_999)):
        return monthly
    yearly = amount.within(12_000, 2_000_000, 1000)
    return yearly / 12 if yearly else None


def incomes(call: list[Heard]) -> list[Part]:
    """Each borrower's gross pay and benefits, without bonuses, overtime or side jobs."""
    parts: list[Part] = []
    said: list[Part] = []
    is_read_back = False
    unread: list[Heard] = []
    for heard in call:
        last = parts[-1].heard if parts else None
        follows = heard.corrects and comes_next(heard, parts, call)
        is_pay = heard.period == "hour" or (heard.period in _PAY_PERIODS and not heard.named)
        is_worked = heard.by_lender and heard.named in (None, "other") and heard.subject == "income"
        is_worked = is_worked and not _ASIDE.search(heard.near)
        is_worked |= (
            heard.by_lender
            and not heard.topic
            and not heard.subject
            and bool(TOTAL.search(heard.near))
        )
        if not (heard.topic == "income" or is_pay or is_worked or (follows and not heard.named)):
            continue
        if not heard.is_settled or heard.is_counted or heard.amount.is_percent:
            continue
        period = heard.period or (last.period if last and follows else None)
        monthly = _pay(heard, period, call)
        if last and last.turn == heard.turn and not period and _is_in_hundreds(heard, last):
            monthly = heard.amount.value * 100
        if period == "hour" and not monthly and not heard.by_lender:
            unread.append(heard)
        is_hours = last and last.period == "hour" and heard.amount.value == _hours(last, call)
        if not monthly or _UNCOUNTED.search(heard.near) or (is_hours and not heard.period):
            continue
        if "the year before" in heard.lead or heard.after.startswith(" the year before"):
            unread += [] if heard.by_lender else [heard]
            continue
        is_partner = _PARTNER.search(heard.before) or _NAMES.search(
            heard.sentence[: len(heard.before)]
        )
        owner = heard.turn.who + ("'s partner" if is_partner else "")
        part, total = Part(monthly, heard, owner), sum((p.monthly for p in parts), Decimal(0))
        if heard.by_lender and _is_whole_income(part, parts, call):
            said = parts
            is_same = close(total, monthly, "0.004")
            parts, is_read_back = (parts if is_same else [part]), True
        elif is_read_back and not _reopens(part):
            continue
        elif is_read_back and heard.corrects and len(parts) == 1 and parts[0].heard.by_lender:
            parts = _amended(parts[0], part, said)
        elif TOTAL.search(heard.near) and (not heard.by_lender or heard.named or total):
            if not close(total, monthly, "0.02") and monthly > total * Decimal("0.7"):
                parts = [part]
        elif heard.by_lender:
            if re.search(r"average|qualif|\buse\b", heard.before) and not close(
                total, monthly, "0.02"
            ):
                unread = [h for h in unread if h.period == "hour"]
                _settle(parts, part)
        elif (
            (heard.corrects and correct(parts, part))
            or (close(total, monthly, "0.02") and (len(parts) > 1 or not is_partner))
            or any(_repeats(part, p) for p in parts)
        ):
            continue
        elif last and last.turn == heard.turn and parts[-1].owner == owner:
            restates = _REPLACES.search(heard.near) or "with " in heard.lead
            if _ADDS.search(heard.lead.rpartition(". ")[2]) or (
                heard.named and not restates and monthly < 4000
            ):
                parts.append(part)
            elif restates and "right now" not in heard.near:
                parts[-1] = part
        else:
            parts.append(part)
    is_crowded = any(sum(p.owner == part.owner for p in parts) > 3 for part in parts)
    return [] if (unread or is_crowded) and not is_read_back else parts


def _reopens(part: Part) -> bool:
    """After the lender's sum: a correction, another person's pay, or another source."""
    heard = part.heard
    if heard.corrects:
        return "more like" not in heard.lead
    is_asked = heard.asked == "income" and "?" in heard.question
    return not heard.by_lender and bool(is_asked or (heard.named and _ADDS.search(heard.lead)))


def _amended(total: Part, new: Part, said: list[Part]) -> list[Part]:
    """The lender's sum, moved by the correction of one part of it."""
    before = sum(p.monthly for p in said)
    if not correct(said, new):
        return []
    return [Part(total.monthly + sum(p.monthly for p in said) - before, new.heard, total.owner)]


def is_sum(heard: Heard, call: list[Heard]) -> bool:
    """Whether it adds up the amounts just before it, or is the result that ends the turn."""
    turn = [h for h in call if h.turn == heard.turn and not h.is_counted]
    place = turn.index(heard)
    values = [h.amount.value for h in turn[:place]]
    if any(close(sum(values[-n:], Decimal(0)), heard.amount.value, "0.01") for n in (2, 3, 4)):
        return len(values) > 1
    return heard == turn[-1] and bool(_RESULT.search(heard.lead)) and not _ONE.search(heard.near)


def _is_whole_income(part: Part, parts: list[Part], call: list[Heard]) -> bool:
    """Whether the lender's figure is for everything said so far."""
    heard, total = part.heard, sum((p.monthly for p in parts), Decimal(0))
    if re.search(r"\b(?:needs?|payment|afford|percent)\b|%", heard.before):
        return False
    if _USES.search(plain(heard.sentence)) and len({p.owner for p in parts}) == 1:
        is_alone = not _ONE.search(heard.near) and not _PARTNER.search(heard.near)
        if is_alone and all(p.heard.turn == parts[0].heard.turn for p in parts):
            return True
    if TOTAL.search(heard.near):
        return not total or total / 4 < part.monthly < total * 4
    is_named = re.search(r"\bincome\b", heard.near) and not _ONE.search(heard.near)
    if not (is_named or ((total or heard.period) and is_sum(heard, call))):
        return False
    if len({p.owner for p in parts}) > 1:
        is_one = any(close(p.monthly, part.monthly, "0.03") for p in parts)
        return not is_one and total * 3 / 4 < part.monthly < total * 3 / 2
    is_one = len(parts) > 1 and close(parts[-1].monthly, part.monthly, "0.03")
    return not is_one and (not total or total / 6 < part.monthly < total * 3)
