"""What a saved call leaves on disk."""

import pytest

from copilot.archive.journal import read_journal
from copilot.call import events as ev
from copilot.call.state import fold
from copilot.live.prepare import Setup, prepare
from copilot.plan.templates import find_template
from copilot.services.settings import Settings
from tests.support.mortgage import mortgage_calls


def run_saved(models, home, call, folder, **settings):
    """With a note, and every tick taken back, so that lessons are written too."""
    template = find_template("mortgage", home)
    setup = Setup(Settings(**settings), template, "", call.write(folder), False, save_file=True)
    live, ticked = prepare(setup, models), []

    def untick(event):
        if isinstance(event, ev.Tick):
            ticked.append(event.item)
        elif isinstance(event, ev.Turn) and event.index == len(call.turns) - 1:
            live.note("Their card is 4539 1488 0343 6467")
            for item in ticked:
                live.mark(item, False)

    live.subscribe(untick)
    live.start()
    live.wait()
    return {path: path.read_text("utf-8") for path in home.rglob("*") if path.is_file()}


@pytest.mark.parametrize("call", mortgage_calls(), ids=lambda call: call.name)
def test_no_file_holds_a_secret_and_no_lesson_holds_any_detail(call, models, home, tmp_path):
    files = run_saved(models, home, call, tmp_path)
    assert {".jsonl", ".md", ".json"} <= {path.suffix for path in files}
    assert call.leaks(" ".join(files.values()), call.secrets) == []
    assert not any("4539" in text for text in files.values())
    lessons = " ".join(text for path, text in files.items() if "lessons" in path.parts)
    assert call.leaks(lessons) == []


def test_keep_nothing_writes_nothing(models, home, tmp_path):
    assert run_saved(models, home, mortgage_calls()[0], tmp_path, keep_nothing=True) == {}


def test_promises_are_noted_in_a_saved_call(models, home, tmp_path):
    run_saved(models, home, mortgage_calls()[1], tmp_path)
    state = fold(read_journal(next(home.rglob("*.jsonl"))))
    assert ["send the estimate" in promise.quote for promise in state.promises] == [True]
