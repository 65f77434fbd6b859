"""The `export` and `mcp` commands: the two ways in which saved calls leave, both masked."""

import sys
from argparse import Namespace

from copilot.archive import exporters
from copilot.archive.recent import open_call
from copilot.errors import CopilotError
from copilot.workflows.library import find_call


def export(options: Namespace) -> None:
    suffix = options.output.suffix[1:].lower() if options.output else ""
    format = options.format or (suffix if suffix in (*exporters.FORMATS, "ics") else "md")
    state, events = open_call(find_call(options.call))
    if format == "ics":
        _export_calendar(state.started.id, options)
    elif options.output:
        exporters.save_export(events, format, options.output)
    elif format in exporters.BINARY and sys.stdout.isatty():
        raise CopilotError(f"A terminal cannot show a {format} file. Add --output call.{format}.")
    else:
        sys.stdout.buffer.write(exporters.export(events, format))


def _export_calendar(call_id: str, options: Namespace) -> None:
    from copilot.review import calendar
    from copilot.workflows import reviewing

    if not (review := reviewing.load(call_id)):
        raise CopilotError(f"That call has no review. Run: discovery-copilot review {call_id}")
    if not calendar.appointments(review.artifacts):
        raise CopilotError("That call has no meeting with a day and a time. Add them in the inbox.")
    data = calendar.to_ics(review.artifacts)
    if options.output:
        exporters.save_outside(data, options.output)
    else:
        sys.stdout.buffer.write(data)


def mcp(options: Namespace) -> None:
    from copilot.mcp.server import make_server

    make_server().run("stdio")
