"""Monthly debts: the payments that count, as the borrower listed and the lender settled them."""

import re
from decimal import Decimal

from copilot.call.events import Turn
from copilot.review.loan.amounts import amounts_in
from copilot.review.loan.facts_heard import Heard
from copilot.review.loan.facts_topics import DEBT_KINDS, cue, plain, topic_of
from copilot.review.loan.facts_totals import TOTAL, Part, close, comes_next, correct, is_sum

_BALANCE = re.compile(r" ?(?:dollars )?(?:left|on (?:it|there|them)|balance|owing|to go|in debt)\b")
_PAID = cue("pay|paying|payments?|minimums?")
_ENDED = cue("paid off|pays? (?:it|that) off|mortgage|my house|rent|insurance")
_REPORTED = cue("i see|seeing|shows|showing|report|(?:have to|must|we'll|i'll) (?:count|use)")
_ADDED = cue("also|another|other|second|forgot|plus|his|her|wife's|husband's")
_LEFT_OUT = cue("""leave (?:\\S+ ){1,4}(?:out|off)|exclude|ignore|drop|drops off|falls off
    (?:not|don't|won't|doesn't) (?:\\w+ ){0,2}(?:count|include)""")
_NEARLY_PAID = cue(
    "(?:payments?|months?) (?:left|to go)|more (?:payments|months)|almost|nearly|done in"
)


def debts(call: list[Heard], turns: tuple[Turn, ...]) -> list[Part]:
    """Monthly payments: not balances, rent or the mortgage being replaced."""
    parts: list[Part] = []
    for heard in call:
        is_monthly = heard.period == "month"
        follows = comes_next(heard, parts, call)
        is_debt = heard.topic == "debt" or (heard.corrects and follows and not heard.named)
        is_debt |= heard.asked == "debt" and heard.named in ("loan_balance", "loan_amount")
        is_debt |= heard.by_lender and heard.subject == "debt" and not heard.named
        is_debt &= not any(h.period == "hour" and h.turn == heard.turn for h in call)
        monthly = heard.amount.within(15, 6000)
        if not (is_debt and monthly and heard.is_settled) or heard.is_counted:
            continue
        is_asked = topic_of(heard.question) == "debt" or heard.by_lender
        if not (is_monthly or heard.named or heard.corrects or is_asked):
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
            if _is_total(part, parts, call):
                parts = parts if total == monthly else [Part(monthly, heard, "total")]
            elif part.owner and _REPORTED.search(heard.before):
                is_known = any(p.monthly == monthly for p in parts)
                parts += [] if is_known or _restates(parts, part) else [part]
        elif _is_left_out(part, turns) or _changes(parts, part, call):
            continue
        elif len(parts) > 1 and (close(total, monthly, "0.02") or TOTAL.search(heard.near)):
            parts += [part] if part.owner and not close(total, monthly, "0.1") else []
        elif _ADDED.search(heard.lead) or not any(
            p.monthly == monthly and part.owner in (p.owner, "") for p in parts
        ):
            parts.append(part)
    return parts


def _changes(parts: list[Part], new: Part, call: list[Heard]) -> bool:
    """Whether it is no new payment. A correction is applied to what was said before."""
    heard = new.heard
    if heard.corrects and (_amends_total(parts, new, call) or correct(parts, new)):
        return True
    if heard.corrects and heard.named != "debt" and heard.period != "month":
        return True
    is_later = heard.named and not comes_next(heard, parts, call)
    return bool(is_later and not _ADDED.search(heard.before) and _restates(parts, new))


def _is_total(part: Part, parts: list[Part], call: list[Heard]) -> bool:
    """Whether the lender's figure is for all the debts."""
    heard, total = part.heard, sum(p.monthly for p in parts)
    is_named = re.search(r"\b(?:debts?|obligations)\b", heard.near) or TOTAL.search(heard.near)
    is_worked = not heard.named and is_sum(heard, call)
    is_plausible = not total or total / 3 < part.monthly < total * 3
    is_one = len(parts) > 1 and any(p.monthly == part.monthly for p in parts)
    return bool((is_named or is_worked) and is_plausible and not is_one)


def _restates(parts: list[Part], new: Part) -> bool:
    """Put a payment in place of the only one of its kind."""
    same = [p for p in parts if p.owner == new.owner != ""]
    if is_same := len(same) == 1 and close(same[0].monthly, new.monthly, "0.4"):
        parts[parts.index(same[0])] = new
    return is_same


def _amends_total(parts: list[Part], new: Part, call: list[Heard]) -> bool:
    """Move the lender's total by the correction of one payment in it."""
    kind = DEBT_KINDS.get(new.owner)
    if not (kind and parts and parts[0].owner == "total"):
        return False
    for old in call[: call.index(parts[0].heard)]:
        if kind.search(old.near) and close(old.amount.value, new.monthly, "0.4"):
            parts[0] = Part(parts[0].monthly + new.monthly - old.amount.value, new.heard, "total")
            return True
    parts.clear()
    return True


def _is_left_out(part: Part, turns: tuple[Turn, ...]) -> bool:
    """A payment that is about to end, and that the lender then said would not count."""
    heard = part.heard
    rest = plain(heard.turn.text[heard.amount.end :])
    ending = _NEARLY_PAID.search(rest)
    if not ending or any(a.value >= 25 for a in amounts_in(rest[: ending.start()])):
        return False
    replies = (t for t in turns if t.speaker == "you" and 0 < t.index - heard.turn.index <= 3)
    return any(_LEFT_OUT.search(plain(turn.text)) for turn in replies)
