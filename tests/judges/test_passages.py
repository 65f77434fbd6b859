from hypothesis import given
from hypothesis import strategies as st

from copilot.judges.passages import passages
from copilot.judges.quoting import best_clause
from tests.support.calls import state_after


def last_passages(*lines):
    transcript = state_after(*lines).transcript
    return passages(transcript, transcript.turns[-1])


def test_consecutive_turns_are_read_together_after_their_question():
    (passage,) = last_passages("Y: How many?", "T: Let me think.", "Y: Mm-hm.", "T: About forty.")
    assert (passage.context, passage.text) == ("How many?", "Let me think. About forty.")
    assert (passage.evidence(14, 26).turn, passage.evidence(14, 26).quote) == (3, "About forty.")


@given(st.lists(st.sampled_from(["one", "two.", "é?", "3.5", "“no.”", "...", "\n"]), max_size=400))
def test_every_word_is_read_and_no_passage_is_long(words):
    found = last_passages("T: " + " ".join(words))
    pieces = dict.fromkeys(piece for passage in found for piece in passage.pieces)
    assert " ".join(piece.text for piece in pieces).split() == " ".join(words).split()
    assert all(len(passage.text.split()) <= 80 for passage in found)


def test_a_quote_grows_to_the_speakers_pauses():
    text = "Well, we lose ten hours a week, which is silly."
    assert (
        text[slice(*best_clause(text, [-3, -1, 2, 2, 2, -1, -1, -3, -3, -3]))]
        == "we lose ten hours a week,"
    )
