from copilot.call.transcript import clock
from tests.support.calls import state_after


def test_a_listening_noise_does_not_split_the_answer():
    transcript = state_after("T: First we pick.", "Y: Mm-hm.", "T: Then we pack.").transcript
    assert [p.text for p in transcript.paragraphs] == ["First we pick. Then we pack."]
    assert [turn.index for turn in transcript.said_since(0)] == [0, 2]


def test_a_short_answer_to_a_question_is_no_listening_noise():
    transcript = state_after("Y: Does Tuesday work?", "T: Sure.").transcript
    assert [p.text for p in transcript.paragraphs] == ["Does Tuesday work?", "Sure."]


def test_clock_shows_hours_only_when_there_are_some():
    assert [clock(s) for s in (0, 768.9, 3725)] == ["0:00", "12:48", "1:02:05"]
