"""Commands that run a call with no window."""

import signal
import sys
import threading
from argparse import Namespace
from contextlib import ExitStack

from copilot.archive.journal import line_of
from copilot.call import events as ev
from copilot.cli.options import settings_for
from copilot.cli.text import describe
from copilot.errors import CopilotError
from copilot.live.call import LiveCall
from copilot.live.prepare import Models, Setup, prepare
from copilot.plan.templates import find_template
from copilot.services import folders


def listen(options: Namespace) -> None:
    call = _prepare(options, account=options.account)
    _run(call, options.json, options.seconds)
    print(f"Saved as {call.journal} and .md", file=sys.stderr)


def replay(options: Namespace) -> None:
    if options.window:
        from copilot.cli.window import open_window

        if options.json:
            raise CopilotError("--window prints nothing, so it cannot go with --json. Choose one.")
        open_window(options, options.file)
    else:
        _run(_prepare(options, file=options.file, realtime=options.realtime), options.json)


def _prepare(options: Namespace, **choices: object) -> LiveCall:
    settings = settings_for(options)
    template = find_template(settings.template, folders.templates())
    with ExitStack() as stack:
        bars = []

        def progress(done: int, total: int) -> None:
            from rich.console import Console
            from rich.progress import Progress

            if not sys.stderr.isatty():
                return
            if not bars:
                bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
                bars.append((bar, bar.add_task("Downloading the speech model, once", total=total)))
            bars[0][0].update(bars[0][1], completed=done)

        return prepare(Setup(settings, template, **choices), Models(), progress)  # type: ignore[arg-type]


def _run(call: LiveCall, as_json: bool, seconds: float | None = None) -> None:
    started: list[ev.Started] = []
    timer = threading.Timer(seconds or 0, call.end)
    timer.daemon = True

    def show(event: ev.Event | ev.Partial) -> None:
        if isinstance(event, ev.Partial):
            return
        if isinstance(event, ev.Started):
            started.append(event)
            if seconds:
                timer.start()
        try:
            sys.stdout.write(line_of(event) if as_json else describe(event, started[0].template))
            sys.stdout.flush()
        except OSError:
            # Whoever read the output has gone. A live call still goes on, and is saved.
            if not call.journal:
                call.end()

    call.subscribe(show)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: call.end())
    call.start()
    call.wait()
