import os
import stat
import sys

import pytest

from copilot.archive.exporters import export
from copilot.cli.main import main
from tests.support.private_call import PRIVATE, save


@pytest.fixture(autouse=True)
def journal(home):
    return save(PRIVATE)


def test_markdown_goes_to_standard_output(capsysbinary):
    assert main(["export", "test-call"]) == 0
    assert capsysbinary.readouterr().out == export(PRIVATE, "md")


def test_the_file_is_private_and_its_name_gives_the_format(tmp_path):
    assert main(["export", "test-call", "--output", str(path := tmp_path / "a.CSV")]) == 0
    assert path.read_bytes() == export(PRIVATE, "csv")
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_word_file_is_not_written_to_a_terminal(capsys, monkeypatch):
    screen, terminal = os.openpty()
    with os.fdopen(screen), os.fdopen(terminal, "w") as out, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", out)
        assert main(["export", "test-call", "--format", "docx"]) == 1
    assert "Add --output call.docx" in capsys.readouterr().err


def test_an_export_never_replaces_a_saved_call(journal, capsys):
    before = journal.read_bytes()
    assert main(["export", "test-call", "--output", str(journal)]) == 1
    assert journal.read_bytes() == before and "another folder" in capsys.readouterr().err


def test_a_place_that_cannot_be_written_is_named(tmp_path, capsys):
    assert main(["export", "test-call", "--output", str(tmp_path)]) == 1
    assert f"Cannot write {tmp_path}" in capsys.readouterr().err
