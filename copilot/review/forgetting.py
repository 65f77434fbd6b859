"""Taking out of a review whatever held words that its call has lost."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from copilot.call.transcript import content_words, words
from copilot.review import store
from copilot.review.approval import settled
from copilot.review.artifact import Artifact, Review
from copilot.review.kinds import FIGURES, ONE_A_CALL

_GATHERED = ONE_A_CALL | FIGURES | {"note", "story"}
"""These draw on more turns than the one that they quote."""
_RUN = 3


@contextmanager
def forgetting(call_id: str, how: Callable[[Review], Review]) -> Iterator[None]:
    """Change the journal within this, so that a run that is under way cannot save old words."""
    with store.locked(call_id):
        if old := store.read(call_id):
            new = how(old)
            store.write(new if new.status == "processing" else settled(new))
        yield


def without_words(review: Review, turn: int, gone: str) -> Review:
    """The loan figures go too, since any of them may rest on those words."""
    phrase, parts = _plain(gone), _parts([gone])

    def holds(artifact: Artifact) -> bool:
        draft = artifact.draft
        quotes = draft.turn == turn and not set(words(gone)).isdisjoint(words(draft.quote))
        worked_out = draft.type in FIGURES and not artifact.edited
        return quotes or worked_out or phrase in _written(artifact) or _repeats(artifact, parts)

    return replace(_without(review, holds), facts={})


def without_turns(review: Review, first: int, gone: Iterable[str]) -> Review:
    """For a call that now ends before `first`. What summed up the whole call goes as well."""
    parts = _parts(gone)

    def holds(artifact: Artifact) -> bool:
        stale = artifact.draft.type in ONE_A_CALL | FIGURES and not artifact.edited
        return stale or artifact.draft.turn >= first or _repeats(artifact, parts)

    return replace(_without(review, holds), facts={}, failures=())


def without_quotes(review: Review, gone: Iterable[str]) -> Review:
    """For words of an earlier call, on which this one's notes built."""
    parts = _parts(gone)
    return _without(review, lambda artifact: _repeats(artifact, parts))


def _without(review: Review, holds: Callable[[Artifact], bool]) -> Review:
    return replace(review, artifacts=tuple(each for each in review.artifacts if not holds(each)))


def _repeats(artifact: Artifact, parts: set[str]) -> bool:
    written = _written(artifact)
    return artifact.draft.type in _GATHERED and any(part in written for part in parts)


def _written(artifact: Artifact) -> str:
    draft = artifact.draft
    fields = json.dumps(list(draft.fields.values()), ensure_ascii=False).replace("\\n", " ")
    return _plain(f"{draft.text} {draft.quote} {fields}")


def _plain(text: str) -> str:
    return f" {' '.join(words(text))} "


def _parts(texts: Iterable[str]) -> set[str]:
    """Runs of up to three words, by which a text is known again where it is partly quoted."""
    parts = set()
    for said in map(words, texts):
        runs = (said[i : i + _RUN] for i in range(max(len(said) - _RUN + 1, 1)))
        parts |= {f" {run} " for run in map(" ".join, runs) if content_words(run)}
    return parts
