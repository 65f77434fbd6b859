import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from copilot.errors import CopilotError
from copilot.judges import answers
from copilot.judges.answers import Library
from copilot.judges.embedder import Embedder

DOCUMENTS = Path(__file__).parents[1] / "benchmarks" / "documents" / "tuning"


@pytest.fixture
def offline(monkeypatch):
    monkeypatch.setattr(answers, "_embedder", Mock(side_effect=CopilotError("No network.")))


def test_a_question_in_other_words_gets_the_documents_own():
    library = Library(DOCUMENTS)
    found = library.answer("How often do you back things up?")
    assert found.text == "Backups are taken every hour and kept for 35 days."
    assert found.source.startswith("documents: security.md#")
    assert found.text in library.source_text(found.source)
    assert library.source_text("documents: other.md") is None


@pytest.mark.parametrize(
    "question",
    ["", "Can you hear me okay?", "Does it sync with Workday?", "How many invoices did I say?"],
)
def test_a_question_that_the_documents_do_not_answer_gets_silence(question):
    assert Library(DOCUMENTS).answer(question) is None


def test_a_second_copy_of_a_document_does_not_silence_the_first(tmp_path):
    for name in ("a.md", "b.md"):
        shutil.copy(DOCUMENTS / "security.md", tmp_path / name)
    assert "Backups" in Library(tmp_path).answer("How often do you back things up?").text


def test_an_empty_or_missing_folder_needs_no_model(tmp_path, offline):
    (tmp_path / "empty.md").touch()
    for library in Library(tmp_path), Library(tmp_path / "missing"):
        assert library.problems == () and library.answer("Is there a trial?") is None


def test_with_no_model_keywords_answer_and_the_user_is_told(offline):
    library = Library(DOCUMENTS)
    assert "keywords alone" in library.problems[0]
    assert library.answer("Is there a setup fee?").text == "There is no setup fee."
    assert library.answer("Is that included?") is None


@pytest.mark.parametrize("name", ["bad.pdf", "bad.docx", "bad.txt"])
def test_an_unreadable_file_is_named_and_hides_nothing_else(tmp_path, name):
    (tmp_path / name).write_bytes(b"\xff\xfe broken")
    (tmp_path / "good.md").write_text("There is no setup fee.")
    library = Library(tmp_path)
    assert [name in problem for problem in library.problems] == [True]
    assert library.answer("Is there a setup fee?").source == "documents: good.md"


def test_a_file_past_the_limit_on_passages_is_named(monkeypatch):
    monkeypatch.setattr(answers, "MOST_PASSAGES", 10)
    assert "pricing.md is not read" in Library(DOCUMENTS).problems[0]


def test_a_file_is_embedded_again_only_when_it_changes(tmp_path, monkeypatch):
    (tmp_path / "a.md").write_text("There is no setup fee.")
    Library(tmp_path)
    with monkeypatch.context() as patched:
        patched.setattr(Embedder, "embed", Mock(side_effect=AssertionError))
        Library(tmp_path)
    (tmp_path / "a.md").write_text("The setup fee is $500 now.")
    assert "$500" in Library(tmp_path).answer("Is there a setup fee?").text
