"""An account's brief, and what its saved calls left. The journals are the only record of that."""

from dataclasses import astuple, dataclass, replace
from pathlib import Path

from copilot.archive.history import History
from copilot.archive.recent import heads
from copilot.call.brief import Brief, Contact
from copilot.call.events import Memory
from copilot.call.template import LETTERS, Template
from copilot.errors import CopilotError
from copilot.plan.accounts import Filed, find_brief, list_briefs, read_kept
from copilot.plan.briefs import save_brief
from copilot.plan.fields import folded, tidy
from copilot.privacy.conversation import mask, mask_lines
from copilot.privacy.kinds import SECRET
from copilot.services import folders


@dataclass(frozen=True)
class Account:
    filed: Filed
    has_brief: bool
    history: History
    kept: frozenset[str]


def account_names() -> list[str]:
    """Those with a brief or a saved call, from A to Z, as the brief or the last call spells it."""
    called = [head.account for head in heads(folders.calls())]
    briefed = [filed.brief.account for filed in list_briefs(folders.accounts())]
    names = {folded(name): tidy(name) for name in (*called, *briefed)}
    return [names[key] for key in sorted(names) if key]


def journals_of(account: str) -> list[Path]:
    """Oldest first. Calls with no account belong to nobody."""
    key = folded(account)
    return [h.path for h in heads(folders.calls()) if folded(h.account) == key] if key else []


def brief_for(account: str) -> Brief:
    """With the letters that earlier calls found. Raises CopilotError if the file is broken."""
    if not folded(account):
        return Brief()
    filed = find_brief(folders.accounts(), account)
    if filed.problem:
        raise CopilotError(filed.problem)
    brief = filed.brief if filed.path.exists() else Brief()
    found = History(journals_of(account)).letters - set(brief.meddpicc)
    return replace(brief, meddpicc=(*brief.meddpicc, *(each for each in LETTERS if each in found)))


def memory_for(account: str, template: Template) -> Memory:
    history, kept = _past(account)
    return history.memory(template, kept)


def open_account(account: str) -> Account:
    filed = find_brief(folders.accounts(), account)
    return Account(filed, filed.path.exists(), *_past(account))


def add_account(name: str) -> str:
    """Gives it a brief if it has none, and returns its name as saved."""
    filed = find_brief(folders.accounts(), _masked(name))
    if not filed.path.exists():
        save_brief(filed.path, filed.brief)
    return filed.brief.account


def keep_brief(brief: Brief) -> bool:
    """Saves it as its account's brief. True if that meant masking a secret number."""
    safe = replace(
        brief,
        facts=tuple(mask_lines(brief.facts, SECRET)),
        notes=_masked(brief.notes),
        contacts=tuple(Contact(*map(_masked, astuple(contact))) for contact in brief.contacts),
        stage=_masked(brief.stage),
        competitors=tuple(map(_masked, brief.competitors)),
    )
    save_brief(find_brief(folders.accounts(), brief.account).path, safe)
    return safe != brief


def _masked(text: str) -> str:
    return mask(text, SECRET)


def _past(account: str) -> tuple[History, frozenset[str]]:
    history = History(journals_of(account))
    try:
        return history, read_kept(folders.accounts(), account)
    except CopilotError as error:
        history.problems.append(str(error))
        return history, frozenset()
