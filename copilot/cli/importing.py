"""`import`: saved calls from transcripts and recordings."""

import sys
from argparse import Namespace
from pathlib import Path

from copilot.cli.options import settings_for
from copilot.cli.progress import progress_bar
from copilot.errors import CopilotError
from copilot.live.models import Models
from copilot.plan.templates import find_template
from copilot.services import folders
from copilot.services.settings import Settings
from copilot.workflows.importing import Imported, NeedsYou, import_file


def import_files(options: Namespace) -> None:
    settings, models = settings_for(options), Models()
    template = find_template(settings.template, folders.templates())

    def one(path: Path, you: str | None) -> Imported:
        try:
            with progress_bar(f"Importing {path.name}") as progress:
                account = options.account
                return import_file(
                    path, settings, models, template, you=you, account=account, progress=progress
                )
        except NeedsYou as error:
            if answer := sys.stdin.isatty() and sys.stderr.isatty() and _ask(path, error.speakers):
                return one(path, answer)
            raise

    failed = 0
    for path in options.files:
        try:
            done = one(path, options.you)
        except CopilotError as error:
            if len(options.files) == 1:
                raise
            print(error, file=sys.stderr)
            failed += 1
            continue
        if note := "Already imported; that call is unchanged." if done.already else done.warning:
            print(f"{path}: {note}", file=sys.stderr)
        print(done.id, flush=True)
        if not done.already:
            review_new(done.path, settings, models)
    if failed:
        raise CopilotError(f"Not imported: {failed} of {len(options.files)} files.")


def review_new(path: Path, settings: Settings, models: Models) -> None:
    """The call is saved, so the command succeeds whatever becomes of its review."""
    from copilot.workflows.reviewing import review_call
    from copilot.workflows.sending import send_automatically

    try:
        review_call(path, settings, models)
    except CopilotError as error:
        print(f"Saved, but not reviewed. {error}", file=sys.stderr)
        return
    if (outcome := send_automatically(path.stem, settings)) and not outcome.ok:
        print(outcome.message, file=sys.stderr)


def _ask(path: Path, speakers: list[str]) -> str:
    numbered = {str(number): name for number, name in enumerate(speakers, 1)}
    for number, name in numbered.items():
        print(f"{number:>3}  {''.join(filter(str.isprintable, name))}", file=sys.stderr)
    print(f"Who are you in {path.name}? A number, a name or nobody: ", end="", file=sys.stderr)
    sys.stderr.flush()
    answer = sys.stdin.readline().strip()
    return numbered.get(answer, answer)
