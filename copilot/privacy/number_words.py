"""The words of spoken numbers, and the words that make a number a quantity."""

import re

from copilot.privacy.line import either

_ONES = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

DIGITS = (
    {word: str(value) for value, word in enumerate(f"{_ONES} {_TEENS}".split())}
    | {word: f"{value}0" for value, word in enumerate(_TENS.split(), 2)}
    | {"oh": "0", "o": "0", "nought": "0", "niner": "9"}
)
REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
SCALES = {"hundred": 2, "thousand": 3}
SOUNDALIKES = {
    word: str(value)
    for value, words in enumerate(
        ("naught owe", "won", "to too", "tree free", "for fore", "fine", "sex", "", "ate", "night")
    )
    for word in words.split()
}

ONES, TEENS, TENS = either(_ONES), either(_TEENS), either(_TENS)
NUMBER_WORD = either(" ".join([*DIGITS, *REPEATS, *SCALES]))
UNIT = either("""
    percent per_cent dollars? bucks cents? pounds? euros? grand k m million billion bps basis
    points? people persons? employees? users? seats? licen[cs]es reps? agents? heads? staff folks
    customers clients accounts members engineers drivers trucks locations? sites? stores? offices
    units calls tickets orders leads deals records rows items invoices transactions times
    seconds? secs? moment minutes? mins? hours? days? weeks? months? quarters? years?
    miles? feet foot square sq acres? bed(?:room)?s? baths? kids children things? more digits?
    a\\.?m p\\.?m o'clock a_(?:month|year|week|day|seat|head) an_hour per each monthly annually
""")
UNIT_AHEAD = re.compile(rf" ?[%€]|[ -]?{UNIT}(?![\w'])")
