"""What Deepgram would say of one channel, given a script of what is spoken and the audio itself."""

import re
from collections import deque
from typing import NamedTuple

QUIRKS = {
    "noise": "speech_final never comes, which leaves only UtteranceEnd",
    "no_utterance_end": "UtteranceEnd never comes",
    "stuck": "nothing becomes final until Finalize",
    "empty_speech_final": "speech_final rides on an empty result",
    "stale_utterance_end": "an old UtteranceEnd, and one of -1, follow a final in mid-turn",
    "ignore_finalize": "Finalize gets no answer",
    "junk": "unknown and malformed messages come too, and results have no metadata",
}
_INTERIM_S = 1.0
_LONGEST_FINAL_S = 4.0
_LITTLE_S = 0.25
_BREATH_S = 1.0
"""Words are spread evenly over a turn, so one may fall this far into a pause within it."""


class Spoken(NamedTuple):
    text: str
    start: float
    end: float
    channel: int
    name: str | None
    turn_start: float
    ends_turn: bool


def spoken_words(script, offset):
    """In socket time, which is script time less `offset`."""
    words = []
    for turn in script:
        texts = turn["text"].split()
        start, step = turn["start"] - offset, (turn["end"] - turn["start"]) / max(len(texts), 1)
        channel = ("you", "them").index(turn["speaker"])
        for n, text in enumerate(texts):
            at, last = start + n * step, n == len(texts) - 1
            if at + step / 2 >= 0:
                word = Spoken(text, max(at, 0), at + step, channel, turn.get("name"), start, last)
                words.append(word)
    return sorted(words, key=lambda word: word.start)


class ScriptedChannel:
    def __init__(self, index, query, quirks):
        self.index, self._query, self._quirks = index, query, quirks
        self.coming = deque()
        self._pending = []
        self._voices = []
        self._now = self._final_at = self._interim_at = 0.0
        self._sound_at = self._same_at = -1e9
        self._utterance_end = None

    def hear(self, now, loud, same_on_both):
        """The messages due once the audio up to `now` has come."""
        self._now = now
        self._sound_at = now if loud else self._sound_at
        self._same_at = now if loud and same_on_both else self._same_at
        self._admit(lambda word: word.end <= now)
        last = self._pending[-1] if self._pending else None
        endpointing_s = float(self._query.get("endpointing", 10)) / 1000
        if "stuck" not in self._quirks:
            if last and last.ends_turn and now >= last.end + endpointing_s:
                yield from self._end_of_speech()
            elif now - self._final_at >= _LONGEST_FINAL_S and not (last and last.ends_turn):
                yield self._final()
                if "stale_utterance_end" in self._quirks and last:
                    yield self._utterance(last.turn_start)
                    yield self._utterance(-1)
        if now - self._interim_at >= _INTERIM_S and self._query.get("interim_results") == "true":
            self._interim_at = now
            yield self._results(now)
        gap_s = float(self._query.get("utterance_end_ms", "inf")) / 1000
        if self._utterance_end and not self._pending and now >= self._utterance_end + gap_s:
            if "no_utterance_end" not in self._quirks:
                yield self._utterance(self._utterance_end)
            self._utterance_end = None

    def finalize(self, **flags):
        self._admit(lambda word: (word.start + word.end) / 2 <= self._now)
        if self._pending or self._now - self._final_at >= _LITTLE_S:
            yield self._final(self._now, **flags)

    def _admit(self, is_due):
        while self.coming and is_due(self.coming[0]):
            word = self.coming.popleft()
            heard_at = self._sound_at if word.channel == self.index else self._same_at
            if heard_at > max(word.turn_start, word.start - _BREATH_S):
                start = max(word.start, self._final_at)
                self._pending.append(word._replace(start=start, end=min(word.end, self._now)))

    def _end_of_speech(self):
        if "empty_speech_final" in self._quirks:
            yield self._final()
        yield self._final(speech_final="noise" not in self._quirks)

    def _final(self, until=None, **flags):
        if until is None:
            own = (word.start for word in self.coming if word.channel == self.index)
            until = max(min(self._now, next(own, self._now)), self._final_at)
        results = self._results(until, is_final=True, **flags)
        if self._pending:
            self._utterance_end = self._pending[-1].end
        self._pending, self._final_at, self._interim_at = [], until, self._now
        return results

    def _utterance(self, last_word_end):
        return {"type": "UtteranceEnd", "channel": [self.index, 2], "last_word_end": last_word_end}

    def _results(self, until, **flags):
        words = [self._word(word) for word in self._pending]
        transcript = " ".join(word.get("punctuated_word", word["word"]) for word in words)
        best = {"transcript": transcript, "confidence": 0.9 if words else 0.0, "words": words}
        model = {"name": "general-nova-3", "version": "1", "arch": "nova-3"}
        metadata = {"metadata": {"request_id": "r", "model_uuid": "u", "model_info": model}}
        return {
            "type": "Results",
            "channel_index": [self.index, 2],
            "start": self._final_at,
            "duration": until - self._final_at,
            "channel": {"alternatives": [best]},
            **dict.fromkeys(("is_final", "speech_final", "from_finalize"), False),
            **flags,
            **({} if "junk" in self._quirks else metadata),
        }

    def _word(self, spoken):
        bare = re.sub(r"^\W+|\W+$", "", spoken.text.lower())
        word = {"word": bare, "start": spoken.start, "end": spoken.end, "confidence": 0.9}
        if "true" in (self._query.get("smart_format"), self._query.get("punctuate")):
            word["punctuated_word"] = spoken.text
        if "diarize_model" in self._query:
            if spoken.name not in self._voices:
                self._voices.append(spoken.name)
            word["speaker"] = self._voices.index(spoken.name)
        return word
