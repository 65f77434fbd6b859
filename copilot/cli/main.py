"""The `discovery-copilot` command. Each command imports what it needs only when it runs."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from copilot.errors import CopilotError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message}. See {self.prog} --help.\n")


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) < 7 * 24 * 3600:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"“{text}” is not a number of seconds above 0")


def _call_options(default: Any) -> argparse.ArgumentParser:
    options = _Parser(add_help=False, argument_default=default)
    add = options.add_argument
    add("--template", metavar="ID_OR_FILE", help="the plan for the call (default: discovery)")
    add("--brief", type=Path, metavar="FILE", help="what you know about the account and deal")
    add("--speech", choices=["local", "deepgram"], help="default: your settings, else local")
    add("--judge", choices=["local", "claude"], help="default: your settings, else local")
    return options


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="discovery-copilot",
        description="A copilot for sales calls. With no command, it opens the window.",
        parents=[_call_options(None)],
    )
    parser.set_defaults(run="window.home")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    calls = _call_options(argparse.SUPPRESS)
    as_json = _Parser(add_help=False)
    as_json.add_argument("--json", action="store_true", help="print only JSON")

    def command(group: Any, name: str, run: str, text: str, *parents: Any) -> Any:
        sub = group.add_parser(name, help=text, description=text, parents=parents)
        sub.set_defaults(run=run)
        return sub

    command(commands, "demo", "window.demo", "play the sample call in the window", calls)

    listen = command(
        commands, "listen", "calls.listen", "a live call with no window", calls, as_json
    )
    listen.add_argument("--seconds", type=_seconds, metavar="N", help="end after this long")
    listen.add_argument("--account", default="", metavar="NAME", help="who the call is with")
    listen.add_argument(
        "--keep-nothing", action="store_true", default=None, help="write nothing to disk"
    )
    listen.add_argument("--microphone", metavar="ID", help="an id from `devices`")
    listen.add_argument("--call-audio", metavar="ID", help="an id from `devices`")

    text = "run a recording or a transcript through the live engine, and save nothing"
    replay = command(commands, "replay", "calls.replay", text, calls, as_json)
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--realtime", action="store_true", help="at the speed of the call")
    replay.add_argument("--window", action="store_true", help="in the window, at that speed")

    saved = command(commands, "calls", "library.calls", "list or search saved calls", as_json)
    wanted = saved.add_mutually_exclusive_group()
    wanted.add_argument("--search", metavar="TEXT", help='words, or "a phrase" in quotes')
    wanted.add_argument("--item", metavar="ID", help="each call's answer to a checklist item")
    saved.add_argument("--account", metavar="NAME", help="only calls with this account")
    saved.add_argument(
        "--template", metavar="ID_OR_NAME", default=argparse.SUPPRESS, help="only its calls"
    )

    show = command(commands, "show", "library.show", "print a saved call", as_json)
    show.add_argument("call", metavar="CALL", help="an id from `calls`, or its start")

    delete = command(commands, "delete", "library.delete", "delete a saved call everywhere")
    doomed = delete.add_mutually_exclusive_group(required=True)
    doomed.add_argument("call", nargs="?", metavar="CALL")
    doomed.add_argument("--expired", action="store_true", help="those older than retention_days")

    text = "save transcripts and recordings as calls, and print their ids"
    importing = command(commands, "import", "importing.import_files", text, calls)
    importing.add_argument("files", type=Path, nargs="+", metavar="FILE")
    importing.add_argument("--account", default="", metavar="NAME", help="who the calls are with")
    for each in replay, importing:
        each.add_argument("--you", metavar="NAME", help="which of the file's speakers you are")

    edit = command(commands, "edit", "revising.edit", "correct a saved call")
    edit.add_argument("call", metavar="CALL")
    edit.add_argument("--swap", action="store_true", help="swap You and Them, and judge again")
    for name, values, text in [
        ("title", "TEXT", "rename the call"),
        ("account", "NAME", "move it to another account"),
        ("speaker", "TURN NAME", "name whoever spoke that turn"),
        ("line", "TURN TEXT", "correct a turn's words"),
        ("tick", "ITEM", "tick an item"),
        ("untick", "ITEM", "untick an item"),
        ("add-note", "TEXT", "add a note"),
        ("note", "NUMBER TEXT", "change a note, counted from 0; no text removes it"),
        ("trim", "TURN", "end the call before that turn"),
        ("split", "TURN", "make a new call from that turn on, and print its id"),
        ("erase", "TURN WORDS", "remove words for good; no words is the whole turn"),
    ]:
        shape = (
            {"nargs": 2, "metavar": tuple(values.split())} if " " in values else {"metavar": values}
        )
        edit.add_argument(
            f"--{name}", action="append", default=[], help=text, **dict[str, Any](shape)
        )

    text = "judge a saved call again, with its own template unless another is given"
    command(commands, "analyse", "revising.analyse", text, calls).add_argument(
        "call", metavar="CALL"
    )

    text = "run the post-call agents on a saved call, or on a file, which is not saved"
    review = command(commands, "review", "reviewing.review", text, calls, as_json)
    review.add_argument("call", metavar="CALL_OR_FILE")
    review.add_argument("--date", metavar="ISO", help="when the call began, with its time zone")
    review.add_argument("--you", metavar="NAME", help="which of the file's speakers you are")

    text = "list what waits for approval, or all of one call's review"
    inbox = command(commands, "inbox", "reviewing.inbox", text, as_json)
    inbox.add_argument("call", nargs="?", metavar="CALL")

    for name in "approve", "reject":
        verdict = command(commands, name, f"reviewing.{name}", f"{name} a call's artifacts")
        verdict.add_argument("call", metavar="CALL")
        verdict.add_argument(
            "ids", nargs="*", metavar="ID", help="default: all that wait, but for marketing"
        )

    text = "write a saved call in another format, with personal details masked"
    export = command(commands, "export", "export.export", text)
    export.add_argument("call", metavar="CALL")
    export.add_argument(
        "--format",
        choices=["md", "jsonl", "vtt", "docx", "csv", "txt", "ics"],
        help="default: the output's suffix, else md",
    )
    export.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    text = "send a call's approved artifacts to the CRM, or write them as a file"
    send = command(commands, "send", "sending.send", text)
    send.add_argument("call", metavar="CALL")
    send.add_argument(
        "--to",
        choices=["crm", "hubspot", "salesforce", "webhook", "text", "eml", "ics", "csv"],
        help="default: the output's suffix, else your CRM, else text",
    )
    send.add_argument("--record", metavar="ID", help="one from `crm find`, such as deal:42")
    send.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    crm = commands.add_parser("crm", help="search or test the CRM, or retry the outbox")
    crm_actions = crm.add_subparsers(required=True, metavar="find|test|flush")
    text = "list the records that match a name, a company or an e-mail"
    command(crm_actions, "find", "sending.find", text, as_json).add_argument("text", metavar="TEXT")
    command(crm_actions, "test", "sending.test", "check the connection")
    command(crm_actions, "flush", "sending.flush", "try again what waits in the outbox")

    text = "serve saved calls, read-only and masked, to an MCP client over stdio"
    command(commands, "mcp", "export.mcp", text)

    rates = command(commands, "rates", "rates.rates", "show or fill your rate sheet", as_json)
    rates.add_argument("--import", dest="file", type=Path, metavar="FILE", help="rates as CSV")
    rates.add_argument("--refresh", action="store_true", help="fetch the public weekly averages")

    command(commands, "devices", "listings.devices", "list sound devices", as_json)

    text = "check devices, models, keys and files, and say what to do about a fault"
    doctor = command(commands, "doctor", "doctor.doctor", text, as_json)
    doctor.add_argument(
        "--sound",
        action=argparse.BooleanOptionalAction,
        help="play a chime and listen to a sentence (default: on a terminal, without --json)",
    )

    command(commands, "redact", "redact.redact", "mask personal details in standard input")

    templates = commands.add_parser("templates", help="list or check templates")
    actions = templates.add_subparsers(required=True, metavar="list|check")
    command(actions, "list", "listings.templates", "list built-in templates and yours", as_json)
    check = command(actions, "check", "listings.check", "check a template file", as_json)
    check.add_argument("file", type=Path, metavar="FILE")
    return parser


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    module, _, function = options.run.partition(".")
    try:
        getattr(import_module(f"copilot.cli.{module}"), function)(options)
        sys.stdout.flush()
    except CopilotError as error:
        print(error, file=sys.stderr)
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
