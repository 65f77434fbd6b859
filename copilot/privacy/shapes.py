"""What a run of digits is by its shape alone, with no cue."""

from copilot.privacy.kinds import Kind
from copilot.privacy.runs import Run

FULL_LENGTH = {Kind.SSN: 9, Kind.CARD: 15, Kind.PHONE: 10, Kind.ACCOUNT: 8, Kind.ADDRESS: 5}
"""With fewer digits than this, more of the number is expected."""


def certain_kind(run: Run) -> Kind | None:
    """A shape so particular that it overrules a cue for another kind."""
    digits = run.digits
    if run.quantity or run.lettered:
        return None
    if run.international and 8 <= len(digits) <= 16:
        return Kind.PHONE
    if len(digits) == 9 and run.pauses == {3, 5} and (run.formal or not run.ordinary):
        return Kind.SSN
    if run.formal:
        return Kind.PHONE
    card_like = run.dictated or all(len(group) >= 4 for group in run.groups[:-1])
    if 13 <= len(digits) <= 19 and card_like and digits[0] != "0" and _passes_luhn(digits):
        return None if run.ordinary and len(run.groups) > 1 else Kind.CARD
    return None


def likely_kind(run: Run) -> Kind | None:
    count, pauses = len(run.digits), run.pauses
    if count < 7:
        return None
    if kind := certain_kind(run):
        return kind
    longest = max(map(len, run.groups))
    if run.lettered:
        return Kind.ACCOUNT if not run.quantity and (longest >= 7 or count >= 12) else None
    if run.ordinary:
        return None
    code_like = run.dictated or longest >= 7 or (count >= 9 and _opens_digit_by_digit(run))
    if count in (15, 16) and (code_like or pauses in ({4, 8, 12}, {4, 10})):
        return Kind.CARD
    if count == 9 and code_like:
        return Kind.SSN
    if count == 7 and (code_like or pauses == {3}):
        return Kind.PHONE
    if count == 10 and (code_like or pauses in ({3, 6}, {3, 6, 8}, {6})):
        return Kind.PHONE
    if count == 11 and run.digits[0] in "01" and (code_like or pauses == {1, 4, 7}):
        return Kind.PHONE
    return Kind.ACCOUNT if code_like or pauses >= {4, 8} else None


def _opens_digit_by_digit(run: Run) -> bool:
    """As "five, three, six, twenty-two, eighty-four" does, and a rising list of sizes does not."""
    sizes = [(len(group), group) for group in run.groups]
    return run.pauses >= {1, 2, 3} and sizes != sorted(sizes)


def _passes_luhn(digits: str) -> bool:
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(value, 10)) for value in weighted) % 10 == 0
