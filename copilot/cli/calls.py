"""Commands that run a call with no window."""

import signal
import sys
import threading
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from copilot.archive.journal import line_of
from copilot.call import events as ev
from copilot.cli.importing import review_new
from copilot.cli.options import settings_for
from copilot.cli.progress import progress_bar
from copilot.cli.text import describe
from copilot.errors import CopilotError
from copilot.live.call import LiveCall
from copilot.live.given import read_given
from copilot.live.models import Models
from copilot.live.prepare import Setup, prepare
from copilot.plan.briefs import read_brief
from copilot.plan.templates import find_template
from copilot.services import folders
from copilot.workflows.accounts import brief_for, memory_for


def listen(options: Namespace) -> None:
    models = Models()
    call = _prepare(options, models)
    if settings_for(options).consent_reminder and sys.stderr.isatty():
        print(
            "Ask first: “May I have a transcript made, so that I can focus on you?”",
            file=sys.stderr,
        )
    _run(call, options.json, options.seconds)
    kept = f"Saved as {call.journal} and .md" if call.journal else "Nothing was kept."
    print(kept, file=sys.stderr)
    if call.journal:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        review_new(call.journal, settings_for(options), models)


def replay(options: Namespace) -> None:
    if options.window:
        from copilot.cli.window import open_window
        from copilot.workflows.importing import remember_you

        if options.json:
            raise CopilotError("--window prints nothing, so it cannot go with --json. Choose one.")
        if options.you and (
            you := read_given(options.file, settings_for(options), options.you).you
        ):
            remember_you(you)
        open_window(options, options.file)
    else:
        _run(_prepare(options, Models(), options.file, options.realtime), options.json)


def _prepare(
    options: Namespace, models: Models, file: Path | None = None, realtime: bool = True
) -> LiveCall:
    settings = settings_for(options)
    template = find_template(settings.template, folders.templates())
    account = getattr(options, "account", "")
    brief = read_brief(options.brief) if options.brief else brief_for(account)
    memory = ev.Memory() if file else memory_for(account.strip() or brief.account, template)
    setup = Setup(settings, template, account, file, realtime, brief=brief, memory=memory)
    if file:
        given = read_given(file, settings, options.you)
        setup = replace(setup, given=given)
        if given.warning and (given.you or not given.speakers or not given.sides_known):
            print(given.warning, file=sys.stderr)
    with progress_bar("Downloading the speech model, once") as progress:
        return prepare(setup, models, progress)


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
