"""All saved calls: listing, searching, adding up and deleting. Every function blocks.

The index is first brought up to date with the journals, so nothing has to tell it of a change.
"""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from copilot.archive import index, index_queries
from copilot.archive import trends as trending
from copilot.archive.index_queries import Among
from copilot.archive.index_queries import Hit as Hit
from copilot.archive.index_queries import ItemKey as ItemKey
from copilot.archive.index_queries import Row as Row
from copilot.archive.trends import Trends as Trends
from copilot.errors import CopilotError
from copilot.services import folders

if TYPE_CHECKING:
    from copilot.archive.history import Topic
    from copilot.call.events import Recalled
    from copilot.call.template import Letter
    from copilot.services.settings import Settings


@dataclass(frozen=True)
class AccountSummary:
    calls: list[Row]
    topics: list[Topic]
    """Each lasting item of its calls, with the latest answer if there is one."""
    letters: dict[Letter, Recalled | None]
    """The MEDDPICC letters that are known; None for one that only the brief gives."""
    problems: list[str]

    @property
    def covered(self) -> int:
        return sum(topic.answer is not None for topic in self.topics)

    @property
    def items(self) -> int:
        return len(self.topics)


def find_call(id_or_prefix: str) -> Path:
    ids = [path.stem for path in folders.calls().glob("[!.]*.jsonl")]
    found = [id_or_prefix] if id_or_prefix in ids else []
    found = found or [each for each in ids if id_or_prefix and each.startswith(id_or_prefix)]
    if not found:
        raise CopilotError(f"There is no saved call “{id_or_prefix}”. `calls` lists their ids.")
    if len(found) > 1:
        raise CopilotError(f"{len(found)} calls begin with “{id_or_prefix}”. Give more of the id.")
    return folders.calls() / f"{found[0]}.jsonl"


def list_calls(
    account: str | None = None, template: str | None = None, since: date | None = None
) -> list[Row]:
    """Newest first. `template` is an id or a name; an empty `account` is the calls with none."""
    folder, among = folders.calls(), Among(account, template, since)
    return index.ask(folder, lambda db: index_queries.rows(db, folder, among))


def problems() -> list[str]:
    """Why each journal that is left out cannot be read."""
    return index.ask(folders.calls(), index_queries.problems)


def search(
    text: str,
    limit: int = 100,
    account: str | None = None,
    template: str | None = None,
    since: date | None = None,
) -> list[Hit]:
    """The latest turns and notes that hold every word."""
    folder, among = folders.calls(), Among(account, template, since)
    return index.ask(folder, lambda db: index_queries.search(db, folder, text, limit, among))


def items() -> list[ItemKey]:
    """Those of every saved call, by title."""
    return index.ask(folders.calls(), index_queries.items)


def answers(
    item: ItemKey | str,
    account: str | None = None,
    template: str | None = None,
    since: date | None = None,
) -> list[Hit]:
    """Each call's answer to an item, or to every item with that id. The span is the quote."""
    folder, among = folders.calls(), Among(account, template, since)
    return index.ask(folder, lambda db: index_queries.answers(db, folder, item, among))


def trends(
    account: str | None = None, template: str | None = None, since: date | None = None
) -> Trends:
    folder, among = folders.calls(), Among(account, template, since)
    return index.ask(folder, lambda db: trending.trends(db, folder, among))


def account_summary(account: str) -> AccountSummary:
    from copilot.workflows.accounts import open_account

    opened = open_account(account)
    letters: dict[Letter, Recalled | None] = dict.fromkeys(opened.filed.brief.meddpicc)
    letters.update(opened.history.letter_quotes)
    return AccountSummary(
        list_calls(account), opened.history.topics, letters, opened.history.problems
    )


def delete_call(call_id: str) -> None:
    """Remove it everywhere. A live call is refused."""
    _delete(find_call(call_id))
    index.refresh(folders.calls())


def apply_retention(settings: Settings, now: datetime | None = None) -> list[str]:
    """Delete the calls that began before the retention period, and return their ids.

    One that is live, or that a live call remembers, waits for the next time.
    """
    if not settings.retention_days:
        return []
    from copilot.archive.recent import heads

    oldest = (now or datetime.now()).timestamp() - settings.retention_days * 24 * 3600
    deleted, failure = [], None
    for head in reversed(heads(folders.calls())):
        try:
            if head.started.timestamp() < oldest:
                _delete(head.path)
                deleted.append(head.path.stem)
        except CopilotError as error:
            if not isinstance(error.__cause__, TimeoutError):
                failure = error
    if deleted:
        index.refresh(folders.calls())
    if failure:
        raise failure
    return deleted


def _delete(path: Path) -> None:
    """The journal goes last, so that a deletion that was cut short can be done again."""
    from copilot.archive.journal import journal_lock
    from copilot.crm import outbox
    from copilot.plan.accounts import forget_kept
    from copilot.review.store import deleting
    from copilot.workflows.erasing import forget_quotes

    try:
        with (lock := journal_lock(path)):
            for call_id in _ids_of(path):
                forget_quotes(call_id)
                forget_kept(folders.accounts(), call_id)
            outbox.forget(path.stem)
            path.with_suffix(".md").unlink(missing_ok=True)
            with deleting(path.stem):
                path.unlink(missing_ok=True)
    except TimeoutError as error:
        raise CopilotError(
            "That call is still going on, or being saved. Delete it once it has ended."
        ) from error
    except OSError as error:
        raise CopilotError(f"Cannot delete {path}: {error.strerror}. Check that folder.") from error
    with suppress(OSError):
        Path(lock.lock_file).unlink()


def _ids_of(path: Path) -> set[str]:
    """A renamed journal is remembered by the id inside it; a copy leaves that to its original."""
    with suppress(OSError, ValueError, LookupError, TypeError), path.open("rb") as file:
        inside = str(json.loads(file.readline())["id"])
        if not path.with_name(f"{inside}.jsonl").exists():
            return {path.stem, inside}
    return {path.stem}
