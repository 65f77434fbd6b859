import random

import pytest

from copilot.privacy.conversation import Conversation, mask_lines
from copilot.privacy.kinds import EVERYTHING, MASK, SECRET
from copilot.privacy.reading import REACH_LINES
from tests.support.command import run

PIECES = """
    my social is|card number|email|born|address|zip|oh|to|double|five five five|forty-one|hundred
    |4111|123-45-6789|(415) 555-0142|$4,500|6.5|March third|12 Oak Street|apartment|dana|dot|at
    |example dot com|@|mm-hm|,|.|?|-|and|[SSN]|[PHONE]|İ|²|٣|AB12|last four|expires|3/4/85
"""


def conversation_of(*lines):
    conversation = Conversation()
    for line in lines:
        conversation.add(line)
    return conversation


def jumbles(count, lines):
    chance, pieces = random.Random(1), [piece.strip() for piece in PIECES.split("|")]
    for _ in range(count):
        yield [" ".join(chance.choices(pieces, k=chance.randint(0, 7))) for _ in range(lines)]


def test_a_quote_with_masks_maps_back_to_the_words_said():
    conversation = conversation_of("Card [CARD], and call (415) 555-0142 after lunch, Dana.")
    assert conversation.original(0, "call [PHONE] after lunch") == "call (415) 555-0142 after lunch"
    assert conversation.original(0, "card [CARD] and") == "Card [CARD], and"
    assert conversation.original(0, "call [PHONE] before lunch") is None
    assert conversation.original(0, "") is None


def test_provisional_masking_hides_digits_until_they_resolve():
    conversation = conversation_of("It's five two one")
    assert conversation.masked(0) == "It's five two one"
    assert conversation.masked(0, provisional=True) == "It's [ACCOUNT]"
    conversation.add("What a strange room number.")
    assert conversation.masked(0, provisional=True) == "It's five two one"
    assert conversation.original(0, "It's [ACCOUNT]") == "It's five two one"


def test_provisional_masking_covers_the_start_of_a_personal_detail():
    assert conversation_of("It's 415 555").masked(0, provisional=True) == "It's [ACCOUNT]"


def test_any_masked_line_maps_back_and_old_lines_never_change():
    for lines in jumbles(25, 30):
        conversation, settled = Conversation(), []
        for count, line in enumerate(lines):
            conversation.add(line)
            if count >= REACH_LINES:
                settled.append(conversation.masked(count - REACH_LINES))
        masked = [conversation.masked(index) for index in range(len(lines))]
        assert masked[: len(settled)] == settled
        for index, line in enumerate(masked):
            if MASK.search(line):
                assert conversation.original(index, line) in lines[index]


@pytest.mark.parametrize("kinds", [EVERYTHING, SECRET])
def test_masking_twice_changes_nothing(kinds):
    for lines in jumbles(300, 3):
        once = mask_lines(lines, kinds)
        assert mask_lines(once, kinds) == once


def test_redact_writes_one_line_for_each_line_read():
    done = run("redact", text="And your social?\n\n521 44\nMm-hm.\n9012, and it’s $4,500.\n")
    assert done.stdout == "And your social?\n\n[SSN]\nMm-hm.\n[SSN], and it’s $4,500.\n"
