"""The `export` and `mcp` commands: the two ways in which saved calls leave, both masked."""

import sys
from argparse import Namespace

from copilot.archive import exporters
from copilot.archive.recent import open_call
from copilot.errors import CopilotError
from copilot.workflows.library import find_call


def export(options: Namespace) -> None:
    suffix = options.output.suffix[1:].lower() if options.output else ""
    format = options.format or (suffix if suffix in exporters.FORMATS else "md")
    _, events = open_call(find_call(options.call))
    if options.output:
        exporters.save_export(events, format, options.output)
    elif format in exporters.BINARY and sys.stdout.isatty():
        raise CopilotError(f"A terminal cannot show a {format} file. Add --output call.{format}.")
    else:
        sys.stdout.buffer.write(exporters.export(events, format))


def mcp(options: Namespace) -> None:
    from copilot.mcp.server import make_server

    make_server().run("stdio")
