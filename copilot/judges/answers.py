"""The passage of the seller's documents that answers a spoken question, if one plainly does."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from copilot.call.transcript import content_words
from copilot.errors import CopilotError
from copilot.judges.embedder import Embedder, Vectors
from copilot.plan.documents import Passage, find_documents, read_document

MOST_PASSAGES = 10_000

# Chosen on the tuning set of tests/benchmarks/answers.py.
_KEYWORD_WEIGHT = 0.25
_LEAST_LIKENESS = 0.35
_LEAST_SCORE = 0.47
_LEAST_LEAD = 0.11
_RESTATES = 0.8
"""A passage this like the best one says the same thing, and is no rival to it."""
_LEAST_SHARE_ALONE, _LEAST_WORDS_ALONE = 0.6, 2

_NAME = re.compile(r"(?<=\w )(?!I\b)[A-Z]\w+\b(?!,)")
"""Commas set off the name of someone who is only being addressed."""


@dataclass(frozen=True)
class Answer:
    source: str
    text: str


@dataclass
class _Document:
    stamp: tuple[int, int]
    passages: list[Passage]
    vectors: Vectors | None = None
    """Two for each passage: with its heading, and the question it answers or else its text."""


_documents: dict[Path, _Document] = {}
_embedder = cache(Embedder)


def _open(path: Path) -> _Document:
    try:
        status = path.stat()
    except OSError as error:
        raise CopilotError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    stamp, known = (status.st_mtime_ns, status.st_size), _documents.get(path)
    if not known or known.stamp != stamp:
        known = _documents[path] = _Document(stamp, read_document(path))
    return known


def _vectors(document: _Document, embedder: Embedder) -> Vectors:
    if document.vectors is None:
        views = ((_whole(p), p.heading if p.is_reply else p.text) for p in document.passages)
        document.vectors = np.array([[embedder.embed(text) for text in pair] for pair in views])
    return document.vectors


def _whole(passage: Passage) -> str:
    return f"{passage.heading}\n{passage.text}".strip()


class Library:
    """Making one reads the folder, and may download the model. Threads may then share it."""

    def __init__(self, folder: Path) -> None:
        paths, problems = find_documents(folder)
        self._passages: dict[str, Passage] = {}
        documents = []
        for path in paths:
            try:
                documents += self._add(path, path.relative_to(folder).as_posix())
            except CopilotError as error:
                problems.append(str(error))
        self._sources = list(self._passages)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for place, passage in enumerate(self._passages.values()):
            for word in set(content_words(_whole(passage))):
                self._holders[word].append(place)
        self._vectors: Vectors | None = None
        try:
            if documents:
                self._vectors = np.concatenate([_vectors(each, _embedder()) for each in documents])
        except CopilotError as error:
            problems.append(f"Your documents are searched by keywords alone. {error}")
        self.problems = tuple(problems)

    def _add(self, path: Path, name: str) -> list[_Document]:
        document = _open(path)
        if len(self._passages) + len(document.passages) > MOST_PASSAGES:
            raise CopilotError(
                f"{path} is not read: it would pass the limit of {MOST_PASSAGES:,} passages."
                " Keep the documents that buyers ask about."
            )
        for number, passage in enumerate(document.passages, 1):
            self._passages[f"documents: {name}" + (f"#{number}" if number > 1 else "")] = passage
        return [document] if document.passages else []

    def source_text(self, source: str) -> str | None:
        passage = self._passages.get(source)
        return _whole(passage) if passage else None

    def answer(self, question: str) -> Answer | None:
        asked = set(content_words(question))
        names = set(content_words(" ".join(_NAME.findall(question))))
        if not asked or not self._passages or any(name not in self._holders for name in names):
            return None
        if self._vectors is None:
            place = self._by_keywords(asked)
        else:
            place = self._by_meaning(question, asked, self._vectors)
        if place is None:
            return None
        return Answer(self._sources[place], self._passages[self._sources[place]].text)

    def _shares(self, asked: set[str]) -> Vectors:
        """How much of the question each passage holds, with rare words counting for more."""
        shares, total = np.zeros(len(self._sources), np.float32), 0.0
        for word in asked:
            holders = self._holders.get(word, [])
            weight = math.log(1 + len(shares) / (1 + len(holders)))
            shares[holders] += weight
            total += weight
        return shares / total

    def _by_keywords(self, asked: set[str]) -> int | None:
        shares = self._shares(asked)
        best = int(shares.argmax())
        held = sum(best in self._holders.get(word, []) for word in asked)
        lead = shares[best] - np.delete(shares, best).max(initial=0)
        is_enough = shares[best] >= _LEAST_SHARE_ALONE and held >= _LEAST_WORDS_ALONE
        return best if is_enough and lead >= _LEAST_LEAD else None

    def _by_meaning(self, question: str, asked: set[str], vectors: Vectors) -> int | None:
        """A question that is only on the documents' subject is about as like several passages."""
        likeness = np.einsum("pvw,w->pv", vectors, _embedder().embed(question)).max(axis=1)
        scores = likeness + _KEYWORD_WEIGHT * self._shares(asked)
        best = int(scores.argmax())
        rivals = np.einsum("pw,w->p", vectors[:, 0], vectors[best, 0]) < _RESTATES
        lead = scores[best] - scores[rivals].max(initial=0)
        is_enough = likeness[best] >= _LEAST_LIKENESS and scores[best] >= _LEAST_SCORE
        return best if is_enough and lead >= _LEAST_LEAD else None
