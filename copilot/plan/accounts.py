"""The accounts folder: a brief for each account, and the promises that were ticked off."""

import hashlib
import re
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel

from copilot.call.brief import Brief
from copilot.errors import CopilotError
from copilot.plan.briefs import read_brief
from copilot.plan.fields import folded, tidy
from copilot.toml_files import read_toml, save_toml

_ACCOUNT_LINE = re.compile(r"^\s*account\s*=(.*)$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Filed:
    """An account's file, and its brief or why that cannot be read. The file may not exist yet."""

    path: Path
    brief: Brief
    problem: str = ""


class _KeptFile(BaseModel):
    kept: frozenset[str] = frozenset()


def _file_name(account: str) -> str:
    """Safe on every system, and the same for every way of writing the account."""
    key = folded(account)
    words = "-".join(re.findall(r"[a-z0-9]+", key))[:40] or "account"
    return f"{words}-{hashlib.sha256(key.encode(errors='replace')).hexdigest()[:8]}.toml"


def list_briefs(folder: Path) -> list[Filed]:
    paths = sorted(folder.glob("*.[tT][oO][mM][lL]"))
    return [_filed(path) for path in paths if not path.name.startswith(".")]


def find_brief(folder: Path, account: str) -> Filed:
    key, path = folded(account), folder / _file_name(account)
    if path.exists():
        filed = _filed(path)
        if filed.problem:
            return replace(filed, brief=Brief(tidy(account)))
        if folded(filed.brief.account) == key:
            return filed
    for filed in list_briefs(folder):
        if folded(filed.brief.account) == key:
            return filed
    while path.exists():
        path = path.with_stem(f"{path.stem}-2")
    return Filed(path, Brief(tidy(account)))


def _filed(path: Path) -> Filed:
    try:
        brief = read_brief(path)
    except CopilotError as error:
        return Filed(path, Brief(_owner(path) or path.stem), str(error))
    return Filed(path, replace(brief, account=brief.account or path.stem))


def _owner(broken: Path) -> str:
    """The account that a broken file names, if that line can still be read."""
    try:
        with broken.open(encoding="utf-8-sig", errors="replace") as file:
            line = _ACCOUNT_LINE.search(file.read(4096))
        return tidy(str(tomllib.loads(f"name = {tidy(line[1])}")["name"])) if line else ""
    except (OSError, tomllib.TOMLDecodeError):
        return ""


def read_kept(folder: Path, account: str) -> frozenset[str]:
    path = _kept_file(folder, account)
    return read_toml(path, _KeptFile).kept if path.exists() else frozenset()


def set_kept(folder: Path, account: str, promise: str, is_kept: bool) -> None:
    others = read_kept(folder, account) - {promise}
    kept = others | {promise} if is_kept else others
    save_toml(_kept_file(folder, account), {"kept": sorted(kept)})


def forget_kept(folder: Path, call_id: str) -> None:
    """In every account, because the call may have been moved. A broken file is left alone."""
    for path in (folder / "kept").glob("*.toml"):
        try:
            kept = read_toml(path, _KeptFile).kept
        except CopilotError:
            continue
        if own := {promise for promise in kept if promise.startswith(f"{call_id}/")}:
            save_toml(path, {"kept": sorted(kept - own)})


def _kept_file(folder: Path, account: str) -> Path:
    return folder / "kept" / _file_name(account)


def delete_brief(folder: Path, account: str) -> None:
    path = find_brief(folder, account).path
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise CopilotError(f"Cannot delete {path}: {error.strerror}. Check that folder.") from error
