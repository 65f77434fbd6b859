from dataclasses import replace

import numpy as np
from rapidfuzz.distance import Levenshtein

from copilot.audio.block import BLOCK, RATE, Block
from copilot.call.transcript import words
from copilot.errors import CopilotError
from copilot.speech.failover import Failover
from copilot.speech.local import LocalRecogniser
from tests.support.sound import SAMPLE_TURNS, sample_audio, until


class Cloud(LocalRecogniser):
    """Hears as well as the local engine, marks its words, and may die."""

    name = "cloud"

    def __init__(self, model, dies_at):
        super().__init__(model)
        self.dies_at = dies_at

    def feed(self, block, *, guess):
        if block.start >= self.dies_at:
            raise CopilotError("It dropped.", retry_after_s=0)
        return [
            replace(each, words=tuple(replace(word, voice=0) for word in each.words))
            for each in super().feed(block, guess=guess)
        ]


def test_no_word_is_lost_or_doubled_when_the_cloud_drops_mid_sentence_and_returns(models):
    clouds = [
        Cloud(models.speech(), float("inf")),
        Cloud(models.speech(), SAMPLE_TURNS[1]["start"] + 3),
    ]
    reports, heard = [], []
    failover = Failover(
        clouds.pop, lambda: LocalRecogniser(models.speech()), lambda _, text: reports.append(text)
    )
    audio = sample_audio(4)
    for first in range(0, len(audio) - BLOCK, BLOCK):
        if first / RATE > SAMPLE_TURNS[2]["start"] + 1:
            until(lambda: not clouds)
        heard += failover.feed(
            Block(first / RATE, np.array(audio[first : first + BLOCK])), guess=False
        )
    said = [word for fragment in heard + failover.flush() for word in fragment.words]
    wanted = words(" ".join(turn["text"] for turn in SAMPLE_TURNS[:3]))
    got = words(" ".join(word.text for word in said if word.end < SAMPLE_TURNS[3]["start"]))
    assert Levenshtein.distance(wanted, got) <= 2
    assert [said[0].voice, said[20].voice, said[-1].voice] == [0, None, 0]
    assert reports == ["It dropped. Listening on this computer meanwhile.", ""]
