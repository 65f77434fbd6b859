"""Reviews on disk: one private file a call, replaced whole and under a lock."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from filelock import BaseFileLock
from pydantic import TypeAdapter, ValidationError

from copilot.archive.journal import journal_lock
from copilot.errors import CopilotError
from copilot.files import read_text, write_atomically
from copilot.review.approval import settled
from copilot.review.artifact import Review
from copilot.review.kinds import fault_in
from copilot.services import folders

_LIMIT_MB = 20
_LOCK_WAIT_S = 10
_RUN_WAIT_S = 600


def path_of(call_id: str) -> Path:
    return folders.reviews() / f"{Path(call_id).name}.json"


def call_ids() -> set[str]:
    return {path.stem for path in folders.reviews().glob("[!.]*.json")}


def read(call_id: str) -> Review | None:
    """A first run that was cut short reads as failed."""
    review = _stored(call_id)
    if review and review.status == "processing":
        with suppress(OSError), _lock(call_id, "running"):
            review = _stored(call_id)
            if review and review.status == "processing":
                return settled(review) if review.artifacts else replace(review, status="failed")
    return review


def write(review: Review) -> None:
    """Within `locked`."""
    write_atomically(path_of(review.call), json.dumps(asdict(review), indent=1))


def change(call_id: str, how: Callable[[Review], Review]) -> Review:
    missing = CopilotError(f"The call “{call_id}” has no review. Review it first.")
    if not path_of(call_id).exists():
        raise missing
    with locked(call_id):
        if not (old := read(call_id)):
            raise missing
        if (new := how(old)) != old:
            write(new)
        return new


@contextmanager
def locked(call_id: str) -> Iterator[None]:
    """Against other threads and other copies of the app."""
    with _held(call_id, "review", _LOCK_WAIT_S):
        yield


@contextmanager
def running(call_id: str) -> Iterator[None]:
    """Held while the agents work on a call. The system lets go of it if the app dies."""
    with _held(call_id, "running", _RUN_WAIT_S):
        yield


@contextmanager
def deleting(call_id: str) -> Iterator[None]:
    """Remove the journal within this, so that a run that is under way cannot save afterwards."""
    with locked(call_id):
        path_of(call_id).unlink(missing_ok=True)
        yield
    for purpose in "review", "running":
        with suppress(OSError):
            Path(_lock(call_id, purpose).lock_file).unlink()


def _lock(call_id: str, purpose: str) -> BaseFileLock:
    return journal_lock(path_of(call_id).with_suffix(f".{purpose}.json"))


@contextmanager
def _held(call_id: str, purpose: str, wait_s: float) -> Iterator[None]:
    try:
        with _lock(call_id, purpose).acquire(timeout=wait_s, poll_interval=0.01):
            yield
    except OSError as error:
        cause = error.strerror or "it is in use"
        raise CopilotError(
            f"Cannot save {error.filename or path_of(call_id)}: {cause}. Check that folder."
        ) from error


@cache
def _reviews() -> TypeAdapter[Review]:
    return TypeAdapter(Review)


def _stored(call_id: str) -> Review | None:
    if not (path := path_of(call_id)).exists():
        return None
    try:
        review = _reviews().validate_python(json.loads(read_text(path, _LIMIT_MB)))
        faults = (fault_in(a.draft) if a.steps else "it has no steps" for a in review.artifacts)
        if not (cause := next(filter(None, faults), "")):
            return replace(review, call=path.stem)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"]]))
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise CopilotError(f"{path} is damaged ({cause}). Correct it, or delete it and review again.")
