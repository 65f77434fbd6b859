from copilot.call.events import Partial, Turn
from copilot.speech.recogniser import Fragment, Word
from copilot.speech.turns import TurnAssembler


def said(side, start, text, final=True, ends=True, voice=None):
    """Words of 0.3 s each."""
    words = [
        Word(w, start + 0.3 * i, start + 0.3 * i + 0.3, voice) for i, w in enumerate(text.split())
    ]
    return Fragment(side, tuple(words), final, final and ends)


def heard(*fragments, speakers=True):
    assembler, out = TurnAssembler(), []
    settled = {"you": 0.0, "them": 0.0}
    for fragment in fragments:
        if fragment.final and fragment.words:
            settled[fragment.side] = fragment.words[-1].end
        out += assembler.take([fragment], settled, speakers)
    out += assembler.finish([], speakers)
    return [(turn.who, turn.text) for turn in out if isinstance(turn, Turn)]


THEIRS = "we have two hundred people across seven stores"


def test_fragments_become_one_turn():
    fragments = said("them", 0, "We have", ends=False), said("them", 1, "seven stores.")
    assert heard(*fragments) == [("Them", "We have seven stores.")]


def test_a_monologue_is_cut_at_a_sentence_end():
    sentence = "one two three four five six seven eight nine ten."
    fragments = [said("them", 3.1 * n, sentence, ends=False) for n in range(6)]
    assert [len(text.split()) for _, text in heard(*fragments)] == [30, 30]


def test_remote_speakers_get_turns_of_their_own():
    fragments = said("them", 0, "I do.", ends=False, voice=0), said("them", 1, "Me too.", voice=1)
    assert heard(*fragments) == [("Them", "I do."), ("Them 2", "Me too.")]


def test_an_aside_comes_after_the_turn_that_it_interrupted():
    fragments = (
        said("them", 0, THEIRS, ends=False),
        said("you", 1, "Mm-hm."),
        said("them", 3, "now"),
    )
    assert [who for who, _ in heard(*fragments)] == ["Them", "You"]


def test_partial_text_shows_and_then_clears():
    assembler, settled = TurnAssembler(), {"you": 9.0, "them": 0.0}
    guess = assembler.take([said("them", 1, "We ha", final=False)], settled, False)
    assert list(guess) == [Partial("them", 1, "We ha")]
    turn, cleared = assembler.take([said("them", 1, "We have.")], settled, False)
    assert (turn.text, cleared.text) == ("We have.", "")


def test_an_echo_split_at_other_words_is_dropped():
    fragments = (
        said("you", 0.2, "we have too hundred"),
        said("you", 1.4, "people across seven stores"),
        said("them", 0, THEIRS),
    )
    assert heard(*fragments) == [("Them", THEIRS)]


def test_an_interruption_survives_beside_the_echo():
    fragments = (
        said("them", 0, THEIRS),
        said("you", 0.2, "we have two hundred sorry can I stop you"),
    )
    assert heard(*fragments) == [("Them", THEIRS), ("You", "sorry can I stop you")]


def test_repeating_their_words_back_survives():
    fragments = said("them", 0, THEIRS), said("you", 2.7, "across seven stores")
    assert heard(*fragments)[1] == ("You", "across seven stores")


def test_on_headphones_words_said_together_survive():
    fragments = said("them", 0, "bye for now"), said("you", 0.1, "bye for now")
    assert len(heard(*fragments, speakers=False)) == 2


def test_your_voice_coming_back_from_their_speakers_is_dropped():
    text = "what does that cost you"
    assert heard(said("you", 0, text), said("them", 0.5, text)) == [("You", text)]
