"""The `edit` and `analyse` commands: changes to a saved call."""

from argparse import Namespace

from copilot.call import events as ev
from copilot.cli.options import settings_for
from copilot.cli.progress import progress_bar
from copilot.errors import CopilotError
from copilot.plan.templates import find_template
from copilot.services import folders
from copilot.workflows import erasing, revising
from copilot.workflows.library import find_call


def _number(text: str) -> int:
    if not text.isdecimal():
        raise CopilotError(f"“{text}” is not a number. `show CALL --json` gives each turn's index.")
    return int(text)


def edit(options: Namespace) -> None:
    path = find_call(options.call)
    changes: list[ev.Event] = [
        *(ev.Title(title) for title in options.title),
        *(ev.Move(account) for account in options.account),
        *(ev.Rename(_number(turn), name) for turn, name in options.speaker),
        *(ev.Edit(_number(turn), text) for turn, text in options.line),
        *(ev.Mark(item, True, 0) for item in options.tick),
        *(ev.Mark(item, False, 0) for item in options.untick),
        *(ev.NoteEdit(_number(note), text or None) for note, text in options.note),
        *(ev.Note(0, text) for text in options.add_note),
        *(ev.Trim(_number(turn)) for turn in options.trim),
    ]
    if not (changes or options.erase or options.swap or options.split):
        raise CopilotError("Say what to change. See discovery-copilot edit --help.")
    if changes:
        revising.amend(path, *changes)
    for turn, words in options.erase:
        erasing.erase(path, _number(turn), words)
    if options.swap or options.split or options.tick or options.untick:
        from copilot.live.models import Models

        models = Models()
        if options.swap:
            revising.swap(path, models)
        for turn in options.split[:1]:
            print(revising.split(path, _number(turn), models).stem)
        revising.learn_from(path, models)


def analyse(options: Namespace) -> None:
    from copilot.live.models import Models

    path = find_call(options.call)
    template = find_template(options.template, folders.templates()) if options.template else None
    with progress_bar("Analysing") as progress:
        revising.analyse(path, template, settings_for(options), Models(), progress)
