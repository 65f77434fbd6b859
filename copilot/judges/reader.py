"""The local judge's two models. assets/judge/README.md describes them.

The scanner reads a passage once and scores it against every item. The checker, slower, reads the
passage together with one item that the scanner suspects. A tick needs both.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from copilot import bundled
from copilot.call.progress import Evidence
from copilot.call.template import Item
from copilot.judges.passages import Passage
from copilot.judges.quoting import best_clause
from copilot.judges.wording import Speller, full_description
from copilot.services.models import open_onnx

Floats = NDArray[np.float32]

_SUSPECT = 0.08
_MOST_CHECKS = 4
_UNCHECKED = -5.0
_SCANNER_SHARE = 0.5


def chance_of(logit: float) -> float:
    return 0.5 + math.tanh(logit / 2) / 2


@dataclass(frozen=True)
class Scan:
    """What the scanner saw in a passage. A name is an item, or one of the fixed labels."""

    passage: Passage
    _rows: dict[Item | str, int]
    _logits: Floats
    _token_logits: Floats
    _edges: list[int]

    def knows(self, label: str) -> bool:
        return label in self._rows

    def naming(self, item: Item, label: str) -> "Scan":
        """This scan, with a fixed label's scores standing for `item`."""
        return replace(self, _rows={item: self._rows[label]})

    def logit(self, name: Item | str) -> float:
        return float(self._logits[self._rows[name], 0])

    def chance(self, name: Item | str) -> float:
        return chance_of(self.logit(name))

    def raised(self, item: Item) -> float:
        """The chance that the item comes up at all, answered or not."""
        return chance_of(float(self._logits[self._rows[item], 1]))

    def word_logits(self, name: Item | str) -> list[float]:
        """For each word of the passage, whether it belongs in the quote."""
        row = self._token_logits[self._rows[name]]
        spans = zip(self._edges, self._edges[1:], strict=False)
        return [float(row[first:last].mean()) if first < last else 0.0 for first, last in spans]

    def quote(self, name: Item | str) -> Evidence:
        return self.passage.evidence(*best_clause(self.passage.text, self.word_logits(name)))


def _speller(path: Path) -> Speller:
    tokenizer = Tokenizer.from_file(str(path)).compile()

    @lru_cache(20_000)
    def tokenize(word: str) -> list[int]:
        return list(tokenizer.encode(word, encode_special_tokens=True).ids)

    start, separator = (tokenizer.token_to_id(name) or 0 for name in ("[CLS]", "[SEP]"))
    return Speller(tokenize, start, separator)


class Reader:
    """Holds nothing about any call, so threads may share one."""

    def __init__(self, folder: Path = bundled.ASSETS / "judge" / "model") -> None:
        self._scanner = open_onnx(folder / "scanner.onnx.gz")
        self._checker = open_onnx(folder / "checker.onnx.gz")
        self._scanner_words = _speller(folder / "scanner-words.json")
        self._checker_words = _speller(folder / "checker-words.json")
        self._labels: list[str] = json.loads((folder / "labels.json").read_text("utf-8"))
        self._vector = lru_cache(2000)(self._encode)

    def learn(self, items: Sequence[Item]) -> None:
        """Read the items' wording now, so that the first pass is as quick as the rest."""
        for item in items:
            self._vector(full_description(item))

    def is_word(self, word: str) -> bool:
        """Whether it is one of the 20,000 or so commonest English words and names."""
        stems = word, word.partition("'")[0], word.removesuffix("s")
        return any(len(self._scanner_words.tokenize(stem)) == 1 for stem in stems)

    def scan(self, passage: Passage, items: Sequence[Item]) -> Scan:
        tokens, edges = self._scanner_words.exchange(passage.context, passage.speaker, passage.text)
        vectors = [self._vector(full_description(item)) for item in items]
        inputs = {
            "ids": np.array(tokens),
            "new": (np.arange(len(tokens)) >= edges[0] - 2).astype(np.int64),
            "items": np.array(vectors, np.float32).reshape(-1, 384),
        }
        _, logits, token_logits = self._scanner.run(None, inputs)
        names: list[Item | str] = [*items, *self._labels]
        return Scan(passage, {name: i for i, name in enumerate(names)}, logits, token_logits, edges)

    def check(self, scan: Scan, items: Sequence[Item]) -> dict[Item, float]:
        """The checker's logit for the few of `items` that the scanner suspects."""
        passage = scan.passage
        suspects = [item for item in items if scan.chance(item) > _SUSPECT]
        logits = {}
        for item in sorted(suspects, key=scan.logit, reverse=True)[:_MOST_CHECKS]:
            tokens = self._checker_words.claim(passage.context, passage.speaker, passage.text, item)
            logits[item] = float(self._checker.run(None, {"ids": np.array(tokens)})[0][0])
        return logits

    def weigh(self, scan: Scan, items: Sequence[Item]) -> dict[Item, float]:
        """Both models' joint logit that each item is covered. What is not checked is not."""
        return dict.fromkeys(items, _UNCHECKED) | {
            item: _SCANNER_SHARE * scan.logit(item) + (1 - _SCANNER_SHARE) * checked
            for item, checked in self.check(scan, items).items()
        }

    def _encode(self, text: str) -> Floats:
        ids = np.array(self._scanner_words.alone(text))
        inputs = {"ids": ids, "new": np.zeros_like(ids), "items": np.ones((1, 384), np.float32)}
        vector: Floats = self._scanner.run(None, inputs)[0]
        return vector
