"""The `calls`, `show` and `delete` commands."""

import json
import sys
from argparse import Namespace
from itertools import groupby
from typing import Any

from copilot.call.transcript import clock
from copilot.cli.text import printable
from copilot.errors import CopilotError
from copilot.workflows import library
from copilot.workflows.library import Hit, Row

_MOST_HITS = 5000


def calls(options: Namespace) -> None:
    hits = _hits(options)
    if hits is None:
        found = [
            (row, list[Hit]()) for row in library.list_calls(options.account, options.template)
        ]
    else:
        found = [(row, list(own)) for row, own in groupby(hits, lambda hit: hit.row)]
    for problem in library.problems():
        print(printable(problem), file=sys.stderr)
    if options.json:
        print(json.dumps([_as_dict(row, own) for row, own in found]))
        return
    if not found:
        print("No calls found.", file=sys.stderr)
    for row, own in found:
        when = f"{row.started:%Y-%m-%d %H:%M}  {clock(row.seconds):>7}"
        print(printable(f"{row.id}  {when}  {row.covered:>2}/{row.items:<2}  {row.title}"))
        for hit in own:
            print(printable(f"    {clock(hit.start):>7} {hit.who}: {_marked(hit)}"))


def _hits(options: Namespace) -> list[Hit] | None:
    among = options.account, options.template
    if options.item is not None:
        hits = library.answers(options.item, *among)
        if not hits and options.item not in (ids := {item.id for item in library.items()}):
            known = f" They have: {', '.join(sorted(ids))}." if ids else ""
            raise CopilotError(printable(f"No saved call has an item “{options.item}”.{known}"))
        return hits
    if options.search is None:
        return None
    hits = library.search(options.search, _MOST_HITS, *among)
    if len(hits) == _MOST_HITS:
        print(f"These are the latest {_MOST_HITS:,} hits. Add a word for fewer.", file=sys.stderr)
    return hits


def _as_dict(row: Row, hits: list[Hit]) -> dict[str, Any]:
    fields = vars(row) | {"started": row.started.isoformat()}
    fields["path"] = str(row.path)
    del fields["folder"]
    if hits:
        fields["hits"] = [{k: v for k, v in vars(hit).items() if k != "row"} for hit in hits]
    return fields


def _marked(hit: Hit) -> str:
    text = hit.text
    for start, end in reversed(hit.spans):
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    return text


def show(options: Namespace) -> None:
    from copilot.archive.journal import line_of, read_journal

    path = library.find_call(options.call)
    if options.json:
        sys.stdout.writelines(map(line_of, read_journal(path)))
        return
    from copilot.archive.markdown import to_markdown
    from copilot.archive.recent import open_call

    print("\n".join(map(printable, to_markdown(open_call(path)[0]).splitlines())))


def delete(options: Namespace) -> None:
    if options.expired:
        from copilot.services.settings import load_settings

        deleted = library.apply_retention(load_settings())
    else:
        deleted = [library.find_call(options.call).stem]
        library.delete_call(deleted[0])
    for call_id in deleted:
        print(printable(f"Deleted {call_id}."))
