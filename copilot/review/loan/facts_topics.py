"""The words that say what an amount is about."""

import re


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
        (?:we|i) (?:paid|bill(?:ed)?|invoiced?)|builder's base
        original(?:ly)?|equity|principal and interest|with taxes
        (?:mortgage|house|current|new) payment|limit|bonus(?:es)?|overtime|takes?[- ]home
        after tax(?:es)?|revenue|repairs?|day ?care|utilities|credits|pmi|mortgage insurance
        medical bill|per diem|doordash|uber|on the side|(?:cash|side|odd) (?:jobs?|gigs?|work)
        child ?care|groceries|phone|gym|car insurance|tuition|gross(?:ed)? receipts|top line
        seller (?:credit|concession)s?|escrow|lien|stock|rsus?|into the account
        business (?:does|did|grossed|grosses|brings)"""),
    "price": cue("""was on at|on the market|(?:got|talked) them down|buy something|price[ds]?
        asking|list(?:ed|ing)|offer(?:ed)?|under contract|accepted
        budget|price range|purchas(?:e|ing)|number in (?:mind|your head)
        (?:house|home|condo) (?:is|for|at)|how much is the \\w* ?(?:house|home|place|condo)
        got it for|came down to|buying (?:it )?(?:at|for)|they want|going for|spend
        (?:agreed|settled|landed|ended up) (?:on|at)|met (?:at|in the middle)|they took
        contract (?:is|says|at|for|c[ao]mes? to)|said yes to|won it|bid|up for|list was
        (?:townhouse|townhome|duplex|bungalow|property)(?: is|'s)
        (?:one|house|place) we (?:like|want|found|love) is
        countered|looking (?:at|for)"""),
    "property_value": cue("worth|apprais\\w+|zillow|redfin|valued?|sell(?:ing)? for|go for|comps"),
    "loan_balance": cue(
        """owed?(?! on)|owe on (?:it|the (?:house|home|mortgage))|payoff|principal|balance
        left on the (?:loan|mortgage)"""
    ),
    "cash_out": cue(
        """cash[- ]out|(?:take|pull|taking|pulling) (?:\\w+ ){0,2}out|in cash|cash back
        walk away with|(?:the|of) cash(?= \\w)
        how much (?:cash|(?:do|would) you need)|(?:take|pull) (?:about|around)"""
    ),
    "down_payment": cue(
        """put towards?
        down ?payment|put(?:ting)? (?:\\w+ )?down|(?:goes|go|much|and|percent) down|you bringing
        bring to (?:the table|closing)|is for the house|(?:to put|of putting) in
        toward the (?:house|purchase)"""
    ),
    "loan_amount": cue(
        "loan (?:amount|of)|(?:new|a|the|your) loan (?:is|would be|at|for|comes to)|"
        "borrow(?:ing)?|financing"
    ),
    "income": cue("""(?:i|we|you|he|she|they|i'm|who) (?:\\w+ )?(?:make|earn|gross|net|clear)
        makes|making|earns?|earning|salary|salaried|incomes?(?!-)|base|compensation
        com(?:es|ing) in|(?:the|your|her|his|and|my|gross) pay(?! ?stubs?| state)
        (?:it|that|job) pays?
        pay you|(?:get|gets|you) paid|pension|social security|disability|annuity
        w-2 (?:\\w+ )?(?:said|says|shows?)|tax returns?|netted|brings? (?:in|home before)
        wages?|raise|paychecks?|(?:the|my|your) net|net (?:profit|was|is)|before tax(?:es)?
        (?:pull|bring)(?:s|ing)? in|work and pay|for work|for a living|schedule c"""),
    "debt": cue(
        "debts?|(?:any|other) loans|leases|payments|bills|obligations|going out|pay out|owe on|"
        "(?:you|we) pay(?:ing)? (?:each|every|a|per) month|pay(?:ing)? monthly|liabilities|"
        + "|".join(kind.pattern for kind in DEBT_KINDS.values())
    ),
    "credit_score": cue(
        """scores?|fico|credit(?! (?:cards?|union))|karma|everything current
        middle (?:one|number)|app (?:says|shows|has)|bureaus?|tri-?merge|experian|equifax
        transunion"""
    ),
    "assets": cue("""savings?|saved?|checking|in the bank|401\\(?k|ira|brokerage|retirement|assets
        reserves|set aside|put away"""),
    "annual_tax": cue("property tax(?:es)?|taxes(?= (?:are|run|on))"),
    "annual_insurance": cue("homeowner'?s'?(?! association)|insurance(?= (?:is|runs|quote))"),
    "monthly_hoa": cue("hoa(?: fees?)?|dues|condo fees?"),
}
NAMED_AFTER = {
    "down_payment": r"(?:to put |(?:of (?:it|that) )?"
    r"(?:goes |(?:for|as|towards?|to) (?:the|a) )?)down\b",
    "income": r"(?:base|salary|(?:a month )?(?:(?:from|in|of) (?:\w+ ){0,2})?"
    r"(?:pension|job|disability|income))\b",
    "loan_amount": r"(?:(?:on|for|as) (?:the|your) new )?loan\b(?! payment)",
    "price": r"(?:(?:as|is|for) (?:the|our|your) (?=pri|purchase pri))?"
    r"(?:purchase|house|home|condo|price)\b",
    "cash_out": r"(?:in )?(?:cash|out)\b",
    "credit_score": r"(?:credit|fico|score|mid(?:dle)? score)\b",
    "assets": r"(?:saved|in (?:\w+ ){0,2}(?:savings|checking|bank|account|401k|ira))\b",
    "other": r"(?:(?:a|per|last) (?:month|year) )?(?:gift|bonus|rent|(?:in|for|of|toward|from) "
    r"(?:rent|closing|overtime|bonus(?:es)?|equity|revenue|sales|day ?care|tips))\b",
    "debt": r"(?:a month )?(?:on|for|in) (?:\w+ ){0,2}(?:" + _TOPICS["debt"].pattern + ")",
}


def topic_of(text: str) -> str | None:
    """The topic named last."""
    found = [(m.end(), len(m[0]), name) for name, c in _TOPICS.items() for m in c.finditer(text)]
    return max(found)[2] if found else None
