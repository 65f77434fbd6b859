import random
import re

import pytest

from copilot.privacy.gate import Gate

NAMES = ["oh", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def through(*lines):
    gate = Gate()
    released = [pair for index, line in enumerate(lines) for pair in gate.push(line, index)]
    released += gate.flush()
    assert [index for _, index in released] == list(range(len(lines)))
    return [text for text, _ in released]


@pytest.mark.parametrize(
    "answer",
    [
        "About sixty.",
        "four twenty-five",
        "425.",
        "Seven oh five.",
        "In 2019.",
        "$412,500.",
        "Twelve eighty-seven.",
        "Four twenty-five, four fifty.",
        "Two or three.",
        "Two to three.",
        "It's 415-555-0142.",
        "four one five, five five five, oh one four two",
    ],
)
def test_an_ordinary_answer_is_never_held(answer):
    gate = Gate()
    gate.push("How much was it?", 0)
    assert gate.push(answer, 1) == [(answer, 1)]


def test_unexplained_digits_wait_with_the_lines_behind_them():
    gate = Gate()
    assert gate.push("It's five two one", 0) == gate.push("Mm-hm.", 1) == []
    assert gate.push("four four", 2) == []
    assert gate.holding
    released = gate.push("nine oh one two", 3)
    assert released == [("It's [SSN]", 0), ("Mm-hm.", 1), ("[SSN]", 2), ("[SSN]", 3)]
    assert not gate.holding


def test_held_digits_pass_unchanged_when_the_talk_moves_on():
    gate = Gate()
    gate.push("Room five two one.", 0)
    assert gate.push("I know the building.", 1)[0] == ("Room five two one.", 0)


def test_flushing_masks_only_what_has_a_cue():
    assert through("Your social?", "five two one")[1] == "[SSN]"
    assert through("five two one") == ["five two one"]


def test_partial_text_never_shows_the_start_of_a_secret():
    gate = Gate()
    assert gate.partial("okay it's five two") == "okay it's"
    assert gate.partial("we have sixty people") == "we have sixty people"
    assert gate.partial("it's 521-44-9012 and") == "it's [SSN] and"
    assert gate.push("Lot 9012.", 0) == [("Lot 9012.", 0)]
    gate.push("And your social?", 1)
    for text in ["it's five", "it's five two", "it's five two one four", "it's 521-4"]:
        assert gate.partial(text) in ("it's", "it's [SSN]")


def test_no_digit_of_an_asked_for_secret_passes_however_it_is_split():
    chance = random.Random(2)
    for _ in range(300):
        question, sizes = chance.choice(
            [("Your social?", [3, 2, 4]), ("Card number?", [4] * 4), ("Account number?", [4, 3, 3])]
        )
        lines, spoken = [question], chance.random() < 0.5
        for size in sizes:
            digits = chance.choices(range(10), k=size)
            said = " ".join(NAMES[d] for d in digits) if spoken else "".join(map(str, digits))
            lines += [f"{said}.", *chance.choice([[], ["Mm-hm."], [f"{said}, okay."]])]
        assert not re.search(rf"\d|\b({'|'.join(NAMES)})\b", " ".join(through(*lines))), lines
