import time
from contextlib import ExitStack, closing

import numpy as np
import pytest

from copilot.audio.block import BLOCK, RATE, Block
from copilot.call.template import SIDES
from copilot.errors import CopilotError
from copilot.services.settings import Settings
from copilot.speech.deepgram import DeepgramRecogniser, Patience, key_terms
from tests.support.deepgram_server import KEY, DeepgramServer

SCRIPT = [
    {"speaker": "you", "start": 0.5, "end": 2.0, "text": "Who does the books?"},
    {"speaker": "them", "start": 3.0, "end": 9.0, "text": "I do, all of them, by hand, sadly."},
    {"speaker": "them", "start": 12.0, "end": 13.0, "text": "And me.", "name": "Bo"},
]
SAID = sorted((turn["speaker"], turn["text"]) for turn in SCRIPT)
STEP_S = BLOCK / RATE


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setenv("DEEPGRAM_API_KEY", KEY)
    with ExitStack() as stack:

        def start(terms=(), patience=None, script=SCRIPT, **options):
            server = stack.enter_context(DeepgramServer(script, **options))
            recogniser = DeepgramRecogniser(Settings(deepgram_url=server.url), terms, patience)
            return server, stack.enter_context(closing(recogniser))

        yield start


def feed(recogniser, begin=0.0, end=16.0, *, shift=0.0, heard=SCRIPT, mix=None, guess=False):
    """A tone wherever someone speaks, from `begin` to `end` of the script."""
    fragments = []
    for number in range(round(begin / STEP_S), round(end / STEP_S)):
        times = (number * BLOCK + np.arange(BLOCK)) / RATE
        samples = np.zeros((BLOCK, 2), np.float32)
        for turn in heard:
            speaking = (turn["start"] <= times) & (times < turn["end"])
            samples[:, SIDES.index(turn["speaker"])] += 0.2 * speaking * np.sin(1000 * times)
        block = Block(times[0] + shift, samples[:, mix] if mix else samples)
        fragments += recogniser.feed(block, guess=guess)
    return fragments


def poll_until(recogniser, done, fragments=()):
    fragments = list(fragments)
    while not done(fragments):
        time.sleep(0.005)
        fragments += recogniser.poll()
    return fragments


def ended_turns(fragments):
    ended, open_words = [], {side: [] for side in SIDES}
    for fragment in fragments:
        if fragment.final:
            open_words[fragment.side] += [word.text for word in fragment.words]
        if fragment.ends_turn:
            ended.append((fragment.side, " ".join(open_words[fragment.side])))
            open_words[fragment.side] = []
    return sorted(ended)


def final_words(fragments):
    return {word.text: word for part in fragments if part.final for word in part.words}


@pytest.mark.parametrize(
    "quirks",
    ["", "noise", "noise no_utterance_end", "empty_speech_final", "stale_utterance_end", "junk"],
)
def test_each_turn_ends_once_with_all_its_words(start, quirks):
    _, recogniser = start(quirks=quirks.split())
    fragments = poll_until(recogniser, lambda got: len(ended_turns(got)) >= 3, feed(recogniser))
    assert ended_turns(fragments + recogniser.flush()) == SAID
    assert all(fragment.final for fragment in fragments)


def test_one_stream_carries_both_sides_and_opts_out_of_training(start):
    server, _ = start(["Acme Cloud", "acme  cloud", "FHA, VA", " "])
    [query] = server.queries
    assert query["mip_opt_out"] == query["multichannel"] == ["true"]
    assert query["keyterm"] == ["Acme Cloud", "FHA", "VA"]


def test_key_terms_stay_within_the_limits(start):
    assert len(key_terms([f"t{n}" for n in range(300)])) == 100
    server, _ = start([f"Consolidated Widgets {n}" for n in range(300)])
    assert len(server.queries) == 1


def test_fewer_terms_are_sent_if_the_service_counts_more_tokens(start):
    server, _ = start(["Acme", "Bolt", "Cogs", "Dyne"], most_term_tokens=2)
    assert server.queries[-1]["keyterm"] == ["Acme", "Bolt"]


def test_only_their_voices_are_told_apart(start):
    _, recogniser = start()
    words = final_words(feed(recogniser) + recogniser.flush())
    assert [words[text].voice for text in ("Who", "sadly.", "me.")] == [None, 0, 1]


def test_guesses_come_when_asked_for(start):
    _, recogniser = start()
    fragments = feed(recogniser, guess=True) + recogniser.flush()
    assert any(fragment.words and not fragment.final for fragment in fragments)


def test_a_silent_channel_has_no_words(start):
    _, recogniser = start()
    assert ended_turns(feed(recogniser, heard=SCRIPT[:1]) + recogniser.flush()) == SAID[2:]


def test_sound_on_both_channels_is_left_to_the_echo_guard(start):
    _, recogniser = start()
    fragments = feed(recogniser, end=2.8, mix=[0, 0]) + recogniser.flush()
    assert ended_turns(fragments) == [("them", SCRIPT[0]["text"]), ("you", SCRIPT[0]["text"])]


def test_words_are_in_call_time_after_a_late_start_and_a_pause(start):
    _, recogniser = start()
    fragments = feed(recogniser, end=2.56, shift=100) + feed(recogniser, 2.56, shift=160)
    words = final_words(fragments + recogniser.flush())
    assert (words["Who"].start, words["I"].start) == pytest.approx((100.5, 163))
    assert [recogniser.settled(side) for side in SIDES] == pytest.approx([176, 176])


def test_no_final_word_comes_before_what_was_settled(start):
    _, recogniser = start()
    for step in range(250):
        settled = {side: recogniser.settled(side) for side in SIDES}
        for fragment in feed(recogniser, step * STEP_S, (step + 1) * STEP_S):
            assert all(word.start >= settled[fragment.side] - 1e-6 for word in fragment.words)
        assert all(recogniser.settled(side) >= settled[side] for side in SIDES)
        time.sleep(0.001)


def test_a_silent_side_settles_without_waiting_for_the_service(start):
    server, recogniser = start()
    server.hang()
    feed(recogniser, end=2.56)
    assert recogniser.settled("them") > 2 > 0.5 > recogniser.settled("you")


def test_the_stream_is_kept_alive_before_any_audio_and_without_shifting_time(start):
    server, recogniser = start(patience=Patience(keep_alive_s=0.02), script_start=-STEP_S)
    poll_until(recogniser, lambda _: {"type": "KeepAlive"} in server.controls)
    assert server.audio_s == STEP_S
    words = final_words(feed(recogniser) + recogniser.flush())
    assert words["Who"].start == pytest.approx(0.5)


def test_a_stuck_guess_is_finalized(start):
    server, recogniser = start(quirks=["stuck"], patience=Patience(finalize_s=0.05))
    fragments, until = feed(recogniser, end=2.56, heard=SCRIPT[:1]), 2.56
    while not ended_turns(fragments):
        time.sleep(0.005)
        fragments += feed(recogniser, until, until := until + STEP_S, heard=())
    assert ended_turns(fragments) == SAID[2:]
    assert {"type": "Finalize", "channel": 0} in server.controls


def test_words_just_before_a_pause_come_during_it(start):
    _, recogniser = start(patience=Patience(finalize_s=0.05))
    assert "Who" in final_words(poll_until(recogniser, ended_turns, feed(recogniser, end=0.9)))


def test_an_unanswered_flush_keeps_the_guess_and_never_doubles_it(start):
    _, recogniser = start(quirks=["ignore_finalize"], patience=Patience(flush_s=0.3))
    before = feed(recogniser, end=6.4) + recogniser.flush()
    after = feed(recogniser, 6.4) + recogniser.flush()
    said = [word.text for part in before + after if part.side == "them" for word in part.words]
    assert "I" in final_words(before)
    assert " ".join(said) == f"{SCRIPT[1]['text']} {SCRIPT[2]['text']}"


def test_a_file_is_not_sent_far_ahead_of_the_service(start):
    server, recogniser = start(pace=50, patience=Patience(ahead_s=2))
    fragments = feed(recogniser)
    assert server.audio_s > 4
    assert ended_turns(fragments + recogniser.flush()) == SAID


def test_an_empty_block_does_not_close_the_stream(start):
    _, recogniser = start()
    recogniser.feed(Block(0, np.zeros((0, 2), np.float32)), guess=False)
    assert ended_turns(feed(recogniser) + recogniser.flush()) == SAID


@pytest.mark.parametrize(
    ("code", "retries"), [(None, True), (1000, True), (1011, True), (1008, False)]
)
def test_a_lost_stream_fails_and_says_where_to_carry_on(start, code, retries):
    server, recogniser = start()
    feed(recogniser, end=2.56)
    recogniser.flush()
    server.drop(code)
    with pytest.raises(CopilotError) as caught:
        feed(recogniser, 2.56)
        recogniser.flush()
    assert (caught.value.retry_after_s is not None) == retries
    assert 2.5 < recogniser.settled("them") <= 3


def test_a_stream_that_hangs_is_noticed(start):
    server, recogniser = start(patience=Patience(stall_s=0.1))
    server.hang()
    with pytest.raises(CopilotError, match="stopped answering"):
        feed(recogniser)
        recogniser.flush()


def test_a_missing_or_wrong_key_is_clear_before_the_call(start, monkeypatch):
    with pytest.raises(CopilotError, match="did not accept the key"):
        start(key="another")
    monkeypatch.delenv("DEEPGRAM_API_KEY")
    with pytest.raises(CopilotError, match="no Deepgram key"):
        start()


@pytest.mark.parametrize(
    ("status", "says", "retries"),
    [(400, "language", False), (402, "credit", False), (429, "streams", True), (503, "Wait", True)],
)
def test_a_refusal_says_whether_to_try_again(start, status, says, retries):
    server, _ = start()
    server.refuse(status)
    with pytest.raises(CopilotError, match=says) as caught:
        DeepgramRecogniser(Settings(deepgram_url=server.url), ())
    assert (caught.value.retry_after_s is not None) == retries
