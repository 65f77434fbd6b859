import re

import pytest

from copilot.privacy.conversation import mask_lines
from copilot.privacy.gate import Gate
from copilot.privacy.kinds import MASK
from tests.privacy import spoken_cases as cases
from tests.privacy.email_neighbours import NEIGHBOURS

MARKED = re.compile(r"\{[^}]*\}|\[[^]]*\]")


def turns(case):
    return re.sub(r"[][{}]", "", case).split(" | ")


def words(text):
    return re.findall(r"\w+", text)


def assert_as_marked(case, masked):
    for marked, line in zip(case.split(" | "), masked, strict=True):
        pattern = ""
        for part in re.split(f"({MARKED.pattern})", marked):
            optional = "?" if part.startswith("[") else ""
            if not part.startswith("{"):
                pattern += "".join(f"(?:{word} ){optional}" for word in words(part))
        left = "".join(f"{word} " for word in words(MASK.sub(" ", line)))
        assert re.fullmatch(pattern, left), " | ".join(masked)


@pytest.mark.parametrize(
    "case", cases.EMAILS + NEIGHBOURS + cases.ADDRESSES + cases.BIRTH_DATES + cases.LOOK_ALIKES
)
def test_the_detail_goes_and_the_words_around_it_stay(case):
    assert_as_marked(case, mask_lines(turns(case)))


@pytest.mark.parametrize("case", cases.UNCUED_NUMBERS)
def test_the_gate_holds_a_first_group_that_has_no_cue(case):
    gate = Gate()
    shown = [text for turn in turns(case) for text, _ in gate.push(turn, None)]
    assert_as_marked(case, shown + [text for text, _ in gate.flush()])
