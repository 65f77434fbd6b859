"""Digits as the local recogniser writes them, marked as in `spoken_cases`."""

import pytest

from copilot.privacy.conversation import mask_lines
from copilot.privacy.gate import Gate
from tests.privacy.test_spoken_cases import assert_as_marked, turns

RECOGNISED = [
    "Which Cardieu want to put the appraisal on, | Use the visa. It's {four, five, three, nine,"
    " one, four, eight, eight, zero, three, four, three, Six, four, six, seven}.",
    "Take this down, {four, two, four, two}. | {For two, four, two}. | {For two, four, two}."
    " | {For two, four, two}. Don't lose it.",
    "What card would you like to use? | The Mastercard {five, four, two, five, two, three, three,"
    " four, three, zero, one, zero, Nine at nine, zero three}."
    " | And the expiry, and the security code, | [Oh,] {eight twenty nine}."
    " | And the code is {four to eight}.",
    "Can I have your social? | Sure, it's {two, four, two, eight, one, four, nine, five, six}."
    " | The rate is six point two, five per cent for thirty years.",
    "Write this somewhere, {two, one, nine, o nine, nine, eight, four, two}, and keep it safe.",
    "Which account will the deposit come from? | Checking {eight, eight, two, four, one, one, nine,"
    " two, six, three}. Routing is {zero to one, zero, zero, zero, zero to one}.",
    "Here is the other {three, seven, eight, two, eight, two, two, four, six, three}."
    " | {One, zero, zero, zero, five}."
    " | It expires in {March of twenty eight}, security code {nine, two, four, one}.",
    "Go on. | {601111111111117}",
    "Thanks, and for your husband. | Is this {five, three, six, twenty, two, eighty four, ten}."
    " | We have two or three options for you.",
    "The low number is {double four, eight, two, triple nine, three, six},",
]
WRITTEN = [
    "{Won, two, tree, four, fine, sex, seven, ate, night}.",
    "It's {naught, five, free, nine, one, four, eight, too}.",
    "{Four, hive, three, nine, one, four, eight, eight, zero, three, four, three}.",
    "{Five three six two two eight four hinson one}.",
    "Here, {4539 1488 hace 6467}.",
    "{Five three six two}[, hace]. | [Dace] {two eight four one seven}. Don't lose it.",
    "{Five three six two}. | {Two eight four one}. | {Seven}. Don't lose it.",
    "{Five three six}. | {Five three six}. | {Five three six}.",
    " | ".join(f"{{{digit}}}." for digit in "536228417"),
    " | Okay. | ".join(f"{{{digit}}}." for digit in "536228417"),
    "For the payment {four five three nine one four eight eight zero three four three}.",
    "It's {four five three nine, one four eight eight, zero three four three} each time.",
    "We need it for two or three weeks, and it's free for five to six users.",
    "It's fine for one night, two at most.",
    "Packs come in 1, 2, 5, 10, 25, 75.",
    "{Six two five}. | {Nine six ate}. | {One five nine}.",
    "{Four, hinson, nine}. | {Nine, seven, zero}. | {Won, naught, four}. | {Six, three}.",
    "My visa expires in November.",
]
PHONES = [
    "What is the best number for you? | {For one, five, five, five, five, oh, one, four, two}"
    " after five.",
    "My wife is on {two, o, two, five, five, five, zero, one, nine, eight}. Here is the other"
    " {three, seven, eight, two, eight, two, two, four, six, three}."
    " | {One, zero, zero, zero, five}.",
    "Change it to {four one five, five five five, oh one four two}.",
]


@pytest.mark.parametrize("case", RECOGNISED + WRITTEN + PHONES)
def test_a_number_is_masked_to_its_end(case):
    assert_as_marked(case, mask_lines(turns(case)))


@pytest.mark.parametrize("case", RECOGNISED + WRITTEN)
def test_no_part_of_a_secret_passes_the_gate(case):
    gate = Gate()
    shown = [text for turn in turns(case) for text, _ in gate.push(turn, None)]
    assert_as_marked(case, shown + [text for text, _ in gate.flush()])


def test_a_question_with_for_in_it_does_not_start_a_number():
    lines = [
        "Routing is zero to one, zero, zero, zero, zero to one.",
        "What is the best number for you?",
        "For one, five, five, five, five, oh, one, four, two after five.",
    ]
    assert mask_lines(lines)[1:] == [lines[1], "[PHONE] after five."]
