"""The corpus as labelled passages, cut as the app cuts a call, and varied as speech varies."""

import json
import random
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import corpus

from copilot.call.events import Turn
from copilot.call.template import Item, Side
from copilot.call.transcript import Transcript, words
from copilot.judges.passages import passages

LABELS = ["!", "#start", *sorted(corpus.SHARED_LABELS)]
"""Beside the corpus's own: any objection, and a chapter's first turn."""

Words = list[tuple[str, frozenset[str]]]


@dataclass(frozen=True)
class Example:
    plan: str
    call: str
    context: str
    speaker: Side
    words: Words
    """Each with its labels."""
    labels: frozenset[str]
    unlabelled: tuple[str, ...]
    """Prefixes of the fixed labels that this call was not labelled for."""

    @property
    def text(self) -> str:
        return " ".join(word for word, _ in self.words)


def is_held_out(call: corpus.Call) -> bool:
    """Whole plans, and whole calls of the two big plans, are kept for choosing settings."""
    if call.plan in ("discovery", "mortgage-intake"):
        return call.whole and zlib.crc32(call.name.encode()) % 7 == 0
    return zlib.crc32(call.plan.encode()) % 12 == 0


def item_of(name: str, wording: corpus.Wording) -> Item:
    return Item(name, wording.title, wording.covered_when, (wording.question,))


def turns_of(call: corpus.Call) -> list[Turn]:
    return [Turn(n, x.speaker, 8.0 * n, 8.0 * n + 7, x.text) for n, x in enumerate(call.lines)]


def examples_of(call: corpus.Call, sales: bool) -> list[Example]:
    unlabelled = () if sales else ("@", "+rival")
    unlabelled += () if call.plan == "mortgage-intake" else ("+risk",)
    unlabelled += () if any(line.chapter for line in call.lines) else ("#",)
    transcript, found = Transcript(), []
    for turn, line in zip(turns_of(call), call.lines, strict=True):
        transcript.add(turn)
        for passage in passages(transcript, turn):
            marked: Words = []
            for piece in passage.pieces:
                for match in re.compile(r"\S+").finditer(piece.turn.text, piece.start, piece.end):
                    marks = call.lines[piece.turn.index].marks
                    own = {
                        m.label for m in marks if m.start < match.end() and match.start() < m.end
                    }
                    own |= {"!" for label in own if label[0] == "!"}
                    marked.append((match[0], frozenset(own)))
            labels = {label for _, own in marked for label in own}
            labels |= {"#start"} if line.chapter and turn.index else set()
            found.append(
                Example(
                    call.plan,
                    call.name,
                    passage.context,
                    turn.speaker,
                    marked,
                    frozenset(labels),
                    unlabelled,
                )
            )
    return found


def _jsonl(name: str) -> list[dict]:
    return [json.loads(line) for line in (corpus.FOLDER / name).read_text("utf-8").splitlines()]


class TrainingSet:
    def __init__(self, everything: corpus.Corpus, seed: int) -> None:
        self.plans, self.random = everything.plans, random.Random(seed)
        calls = [call for call in everything.calls if not is_held_out(call)]
        sales = {c.plan for c in calls for x in c.lines for m in x.marks if m.label[0] == "@"}
        self.examples = [e for call in calls for e in examples_of(call, call.plan in sales)]
        for row in _jsonl("exchanges.jsonl"):
            bare = [(word, frozenset()) for word in row["them"].split()]
            labels = frozenset(row["items"])
            self.examples.append(Example("discovery", "", row["you"], "them", bare, labels, ("",)))
        self._quotes = defaultdict(list)
        self._long = defaultdict(list)
        for example in self.examples:
            for label in example.labels:
                if quote := " ".join(word for word, own in example.words if label in own):
                    self._quotes[example.plan, label].append((example.call, quote))
            if example.call and 14 <= len(example.words) <= 45:
                self._long[example.plan, example.speaker].append(example)
        self._heard = {row["said"]: row["heard"].split() for row in _jsonl("heard.jsonl")}
        self._mishearings = defaultdict(list)
        for said, heard in self._heard.items():
            for old, new in _differences(said.split(), heard):
                if old.stop - old.start == 1:
                    self._mishearings[said.split()[old.start].lower()].append(heard[new])

    def item(self, plan: str, name: str, calls: set[str]) -> Item:
        """One of the item's wordings, at times with no question or with others' examples."""
        wordings, chance = self.plans[plan].items[name], self.random.random
        item = item_of(name, wordings[0] if chance() < 0.4 else self.random.choice(wordings))
        quotes = [quote for call, quote in self._quotes[plan, name] if call not in calls]
        count = min(self.random.choice([1, 2]), len(quotes)) if chance() < 0.12 else 0
        questions = item.questions if chance() < 0.7 else ()
        return replace(item, questions=questions, examples=tuple(self.random.sample(quotes, count)))

    def varied(self, example: Example) -> Example:
        chance = self.random.random
        if example.text in self._heard and chance() < 0.6:
            return replace(example, words=_relabelled(example.words, self._heard[example.text]))
        others = self._long[example.plan, example.speaker]
        if others and len(example.words) < 36 and chance() < 0.14:
            other = self.random.choice(others)
            after = len(example.words) < 14 or chance() < 0.5
            example = replace(
                example,
                words=example.words + other.words if after else other.words + example.words,
                labels=example.labels | other.labels,
                unlabelled=(*example.unlabelled, *other.unlabelled, "#"),
            )
        if chance() < 0.25:
            example = replace(example, words=self._misheard(example.words) or example.words)
        return example

    def _misheard(self, marked: Words) -> Words:
        """With the recogniser's own slips, and at times none of its punctuation."""
        chance, bare, heard = self.random.random, self.random.random() < 0.3, []
        for word, labels in marked:
            slips = self._mishearings.get(word.lower())
            said = self.random.choice(slips) if slips and chance() < 0.2 else [word]
            if bare or chance() < 0.15:
                said = [each.lower().rstrip(".,?!") or each for each in said]
            heard += [(each, labels) for each in said if chance() > 0.015]
        return heard


def _differences(said: list[str], heard: list[str]) -> list[tuple[slice, slice]]:
    plain = [["".join(words(word)) for word in side] for side in (said, heard)]
    steps = SequenceMatcher(None, *plain).get_opcodes()
    return [(slice(a, b), slice(c, d)) for kind, a, b, c, d in steps if kind != "equal"]


def _relabelled(marked: Words, heard: list[str]) -> Words:
    labels = [own for _, own in marked]
    for old, new in reversed(_differences([word for word, _ in marked], heard)):
        labels[old] = [frozenset().union(*labels[old])] * (new.stop - new.start)
    return list(zip(heard, labels, strict=True)) or marked
