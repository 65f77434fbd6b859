import json
import sys

from copilot.cli.main import main
from tests.support.accounts import save_call, tick
from tests.support.calls import turns
from tests.support.command import run


def test_calls_lists_searches_and_filters(capsys):
    def listed(*words):
        assert main(["calls", "--json", *words]) == 0
        return json.loads(capsys.readouterr().out)

    assert listed() == []
    path = save_call(1, tick("role"))
    save_call(2, account="Birch").with_stem("broken").write_text("{")
    assert [call["id"] for call in listed("--template", "plan")] == ["call-2", "call-1"]
    [call] = listed("--search", "book", "--account", "acme")
    assert (call["path"], call["hits"][0]["spans"]) == (str(path), [[9, 14]])
    assert listed("--item", "role")[0]["hits"][0]["spans"] == [[0, 14]]
    assert main(["calls", "--item", "rol"]) == 1
    assert "role" in capsys.readouterr().err


def test_show_gives_the_events_and_delete_removes_them(capsys):
    path = save_call(1)
    assert main(["show", "call", "--json"]) == 0
    assert capsys.readouterr().out == path.read_text()
    assert [main(["delete", "call-1"]), main(["show", "call-1"])] == [0, 1]


def test_what_was_said_never_commands_the_terminal(capsys):
    save_call(1, talk=turns("T: Hello \x1b[2J there"))
    assert main(["show", "call-1"]) == main(["calls", "--search", "hello"]) == 0
    shown = capsys.readouterr().out
    assert "«Hello»" in shown
    assert "\x1b" not in shown


def test_listing_an_unchanged_library_loads_nothing_heavy():
    save_call(1)
    assert run("calls").returncode == 0
    loaded = run("calls", command=[sys.executable, "-X", "importtime", "-m", "copilot"]).stderr
    assert not [name for name in ("pydantic", "numpy", "PySide6", "filelock") if name in loaded]
