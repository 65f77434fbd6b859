"""The characteristics that a lender may not hold against a borrower."""

from copilot.review.loan.facts_topics import cue, plain

CIRCUMSTANCES = cue("""pregnan\\w+|(?:maternity|paternity|parental|family|medical) leave|fmla
    (?:we're|i'm|she's|is|are) expecting(?! (?:to|a (?:raise|bonus|refund)))|bab(?:y|ies)
    newborn|on leave|disab\\w+|handicap\\w*|wheelchair|ssdi|ssi|chronic|cancer|illness
    diagnos\\w+|nicu|public assistance|welfare|food stamps|snap|section (?:8|eight)|tanf|wic
    medicaid|medicare|social security(?! number)|housing voucher|unemployment benefits
    immigra\\w+|citizen\\w*|green card|h-?1-?b|(?:work|student|on a) visa
    visa (?:expires|status|is up)""")
"""What a change of job or income may be owed to, so that the change is no risk either."""

_IDENTITY = cue("""(?:i'm|i am|he's|she's|we're|turn(?:ed|ing)?) (?:[2-9]\\d|(?:twen|thir|for
    fif|six|seven|eigh|nine)ty(?:-\\w+)?)(?=[,.]|$| (?:and|years old|now|next))
    (?:my|his|her|your|their|borrower's|old) age|aged? \\d+|elderly|too (?:old|young)
    senior citizen|retire[de]e?s?|wom[ae]n|female|male|gender|sex|gay|lesbian|transgender
    marri\\w+|marital|unmarried|divorc\\w+|widow\\w*|separated
    single (?:mom|mother|dad|father|parent)|i'm single|wife|husband|spouse|fianc\\w+
    (?:my|her|his) ex|alimony|custody|kids?|child(?:ren)?|daughters?|sons?
    famil(?:y|ial) status|race|racial|ethnic\\w*|(?:i'm|we're|is|are) (?:black|white)|hispanic
    latin[oa]|asian|african|native american|national origin|nationality|accent|born in
    originally from|foreigner|mexican|indian|chinese|religio\\w+|church|mosque|synagogue|temple
    christian|catholic|muslim|jewish|hindu|sikh|mormon|buddhist""")


def _spans(text: str) -> list[tuple[int, int]]:
    return sorted(
        m.span() for words in (CIRCUMSTANCES, _IDENTITY) for m in words.finditer(plain(text))
    )


def names_protected(text: str) -> bool:
    """Age, sex, pregnancy, marriage, family, race, origin, religion, disability or assistance."""
    return bool(_spans(text))


def without_protected(text: str, start: int, end: int) -> str | None:
    """The most of `text` around [start:end] that names none, cut at a clause where it can be."""
    spans = _spans(text)
    if any(first < end and start < last for first, last in spans):
        return None
    left = max((last for _, last in spans if last <= start), default=0)
    right = min((first for first, _ in spans if first >= end), default=len(text))
    if left:
        left = max(text.find(", ", left, start), text.find(" ", left, start), left)
    if right < len(text):
        cut = max(text.rfind(mark, end, right) for mark in (",", " after ", " when ", " because "))
        right = cut if cut > 0 else right
    words = text[left:right].strip(" ,;:")
    return words if len(words.split()) > 1 and not names_protected(words) else None
