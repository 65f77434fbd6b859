"""Monthly income and monthly debts, which are said in parts and have to be added up."""

import re
from dataclasses import dataclass
from decimal import Decimal

from copilot.review.loan.facts_heard import DEBT_KINDS, Heard, cue, plain, topic_of

_A_YEAR = {"week": 52, "fortnight": 26, "half_month": 24, "month": 12, "year": 1}
_TOTAL = cue("""combined|together|altogether|total|between (?:us|you|the two)|household|all told
    both of (?:us|you)|adds? up|qualifying income""")
_REPLACES = cue("w-?2|returns?|net(?:ted)?|after (?:expenses|write-offs)|average[sd]?|raise|now")
_UNCOUNTED = cue("hit or miss|take[- ]home|after tax(?:es)?|in (?:sales|revenue)")
_PARTNER = cue("wife|husband|partner|spouse|fianc\\w+|she|he|she's|he's|her|his|makes|earns|gets")
_NAMES = re.compile(
    r"\b(?!It|That|There|What|Mine|Base)[A-Z][a-z]+(?:['’]s| is) (?:at|on|about|around) $"
)
_ADDS = cue("plus|also|another|second job|on top|and (?:then|my|hers|his|about|i get)|and(?= $)")
_BALANCE = re.compile(r" ?(?:dollars )?(?:left|on (?:it|there|them)|balance|owing|to go|in debt)\b")
_PAID = cue("pay|paying|payments?|minimums?")
_ENDED = cue("paid off|pays? (?:it|that) off|mortgage|my house|rent|insurance")


@dataclass(frozen=True)
class Part:
    monthly: Decimal
    heard: Heard
    owner: str
    """Whose income, or which kind of debt."""


def _close(one: Decimal, other: Decimal, share: str) -> bool:
    return abs(one - other) <= Decimal(share) * max(one, other)


def _replace(parts: list[Part], new: Part) -> bool:
    """Put a correction in place of the part that it most likely corrects."""
    recent = [p for p in parts if new.heard.turn.index - p.heard.turn.index <= 2]
    owned = [p for p in parts if p.owner == new.owner != ""]
    if re.search("earlier|told you|i said", new.heard.before):
        recent = parts
    alike = [p for p in (owned or recent or parts) if _close(p.monthly, new.monthly, "0.6")]
    if alike:
        old = min(alike, key=lambda part: abs(part.monthly - new.monthly))
        parts[parts.index(old)] = Part(new.monthly, new.heard, old.owner)
    return bool(alike)


def _follows(heard: Heard, parts: list[Part], call: list[Heard]) -> bool:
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
    if all(_close(p.monthly, used.monthly, "0.4") for p in years):
        parts[:] = [
            *(p for p in parts if p not in years),
            Part(used.monthly, used.heard, last.owner),
        ]


def _repeats(new: Part, old: Part) -> bool:
    """The same pay again, or in other units."""
    share = "0.04" if new.heard.period != old.heard.period else "0"
    return new.owner == old.owner and _close(new.monthly, old.monthly, share)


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
        pay = amount.within(100, 90_000)
        return pay * _A_YEAR[period or "year"] / 12 if pay else None
    if not period and (monthly := amount.within(700, 11_999)):
        return monthly
    yearly = amount.within(12_000, 2_000_000, 1000)
    return yearly / 12 if yearly else None


def incomes(call: list[Heard]) -> list[Part]:
    """Each borrower's gross pay and benefits, without bonuses, overtime or side jobs."""
    parts: list[Part] = []
    for heard in call:
        last = parts[-1].heard if parts else None
        follows = heard.corrects and _follows(heard, parts, call)
        is_pay = heard.period == "hour" or (heard.period == "year" and not heard.named)
        is_sum = heard.by_lender and not heard.topic and _TOTAL.search(heard.near)
        if not (heard.topic == "income" or is_pay or is_sum or (follows and not heard.named)):
            continue
        if not heard.is_settled or heard.is_counted or heard.amount.is_percent:
            continue
        period = heard.period or (last.period if last and follows else None)
        monthly = _pay(heard, period, call)
        if last and last.turn == heard.turn and not period and _is_in_hundreds(heard, last):
            monthly = heard.amount.value * 100
        is_hours = last and last.period == "hour" and heard.amount.value == _hours(last, call)
        if not monthly or _UNCOUNTED.search(heard.near) or (is_hours and not heard.period):
            continue
        if "the year before" in heard.lead or heard.after.startswith(" the year before"):
            continue
        is_partner = _PARTNER.search(heard.before) or _NAMES.search(
            heard.sentence[: len(heard.before)]
        )
        owner = heard.turn.who + ("'s partner" if is_partner else "")
        part, total = Part(monthly, heard, owner), sum((p.monthly for p in parts), Decimal(0))
        if _TOTAL.search(heard.near) and (not heard.by_lender or heard.named or total):
            if not _close(total, monthly, "0.02") and monthly > total * Decimal("0.7"):
                parts = [part]
        elif heard.by_lender:
            if re.search(r"average|qualif|\buse\b", heard.near) and not _close(
                total, monthly, "0.02"
            ):
                _settle(parts, part)
        elif (
            (heard.corrects and _replace(parts, part))
            or _close(total, monthly, "0.02")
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
    return parts


def debts(call: list[Heard]) -> list[Part]:
    """Monthly payments: not balances, rent or the mortgage being replaced."""
    parts: list[Part] = []
    for heard in call:
        is_monthly = heard.period == "month"
        follows = _follows(heard, parts, call)
        is_debt = heard.topic == "debt" or (heard.corrects and follows and not heard.named)
        is_debt |= heard.asked == "debt" and heard.named in ("loan_balance", "loan_amount")
        is_debt &= not any(h.period == "hour" and h.turn == heard.turn for h in call)
        monthly = heard.amount.within(15, 6000)
        if not (is_debt and monthly and heard.is_settled) or heard.is_counted:
            continue
        if not (is_monthly or heard.named or heard.corrects or topic_of(heard.question) == "debt"):
            continue
        clause = re.split(r"[,.] |\band\b", heard.lead)[-1]
        if heard.amount.is_percent or _ENDED.search(clause) or heard.period not in (None, "month"):
            continue
        if (
            heard.asked == "income" and "support" in heard.near and not _PAID.search(clause)
        ) or re.search(r"\b(?:get|receive)\b.*support", heard.near):
            continue
        most = 1500 if heard.amount.is_whole or DEBT_KINDS["card"].search(heard.before) else 2500
        is_balance = _BALANCE.match(heard.after) or re.search(r"\b(?:owe|balance|keep)", clause)
        if not is_monthly and (monthly > most or (is_balance and not _PAID.search(clause))):
            continue
        kinds = (
            k
            for t in (heard.near, heard.before, heard.question)
            for k, c in DEBT_KINDS.items()
            if c.search(t)
        )
        part = Part(monthly, heard, next(kinds, ""))
        total = sum((p.monthly for p in parts), Decimal(0))
        if heard.by_lender:
            is_sum = _TOTAL.search(heard.near) or re.search(
                r"\b(?:in|of) (?:monthly )?debt", heard.after
            )
            if is_sum and monthly < 3 * (total or monthly) and not _close(total, monthly, "0.02"):
                parts = [part]
            elif part.owner and re.search(r"\b(?:i see|seeing|shows|showing)\b", heard.before):
                is_new = all(p.owner != part.owner and p.monthly != monthly for p in parts)
                parts += [part] if is_new else []
        elif heard.corrects and _replace(parts, part):
            continue
        elif len(parts) > 1 and (_close(total, monthly, "0.02") or _TOTAL.search(heard.near)):
            parts += [part] if part.owner and not _close(total, monthly, "0.1") else []
        elif not any(p.monthly == monthly and part.owner in (p.owner, "") for p in parts):
            parts.append(part)
    return parts
