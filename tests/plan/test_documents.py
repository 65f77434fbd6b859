import docx
import pypdf
import pytest
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from copilot.errors import CopilotError
from copilot.plan import documents
from copilot.plan.documents import Passage, find_documents, read_document

TRIAL = Passage("Is there a trial?", "Yes. You get 30 days.", is_reply=True)
ROW = Passage("Plans", "Plan: Starter; Price: $400")


def read(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    return read_document(tmp_path / name)


def write_pdf(path, lines, password=None):
    def names(**pairs):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in pairs.items()})

    writer = pypdf.PdfWriter()
    page = writer.add_blank_page(600, 800)
    font = names(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = names(Font=names(F=font))
    content = ContentStream(None, writer)
    shown = "".join(f"({line}) Tj 0 -14 Td " for line in lines)
    content.set_data(f"BT /F 12 Tf 50 700 Td {shown}ET".encode())
    page.replace_contents(content)
    if password:
        writer.encrypt(password)
    writer.write(path)
    return path


def test_sentences_keep_their_heading_and_lose_their_markup(tmp_path):
    text = "\ufeff---\r\ntitle: x\r\n---\r\n# Hosting\r\nWe use **U.S. East**, e.g. [Ohio](x)."
    text += " It is\r\naudited. Logs stay.\r\n\r\n```\r\ncode\r\n```"
    assert read(tmp_path, "a.MD", text) == [
        Passage("Hosting", "We use U.S. East, e.g. Ohio. It is audited."),
        Passage("Hosting", "Logs stay."),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "## Is there a trial?\nYes. You get 30 days."),
        ("a.md", "**Q: Is there a trial?**\nA: Yes. You get 30 days."),
        ("a.md", "| Ask | Reply |\n|-|-|\n| Is there a trial? | Yes. You get 30 days. |"),
        ("a.txt", "Q: Is there a trial?\nA: Yes. You get\n30 days."),
        ("a.txt", "FAQ\n===\n\n1. Is there a trial?\n\nYes. You get 30 days."),
    ],
)
def test_a_question_stays_with_its_answer(tmp_path, name, text):
    assert read(tmp_path, name, text) == [TRIAL]


def test_a_table_row_keeps_its_column_names(tmp_path):
    assert read(tmp_path, "a.md", "# Plans\n| Plan | Price |\n|-|-|\n| Starter | $400 |") == [ROW]


def test_a_sentence_too_long_to_say_is_left_out_rather_than_cut(tmp_path):
    assert read(tmp_path, "a.txt", f"We {'really ' * 60}do. Logs stay.") == [
        Passage("", "Logs stay.")
    ]


def test_a_word_file_gives_its_headings_and_tables(tmp_path):
    file = docx.Document()
    file.add_paragraph().add_run(TRIAL.heading).bold = True
    file.add_paragraph(TRIAL.text)
    file.add_heading("Plans")
    cells = [cell for row in file.add_table(2, 2).rows for cell in row.cells]
    for cell, text in zip(cells, ["Plan", "Price", "Starter", "$400"], strict=True):
        cell.text = text
    file.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx") == [TRIAL, ROW]


def test_a_pdfs_wrapped_lines_are_joined(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["Hosting", "Data is kept in", "the cloud."])
    assert read_document(path) == [Passage("Hosting", "Data is kept in the cloud.")]


def test_a_scanned_or_locked_pdf_says_so(tmp_path):
    with pytest.raises(CopilotError, match="scan"):
        read_document(write_pdf(tmp_path / "a.pdf", []))
    with pytest.raises(CopilotError, match="password"):
        read_document(write_pdf(tmp_path / "b.pdf", ["Secret."], "word"))


def test_subfolders_are_read_and_hidden_files_are_not(tmp_path):
    for name in ["sub/a.MD", ".git/b.md", "~$c.docx", "logo.png", "deck.pptx"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    paths, (problem,) = find_documents(tmp_path)
    assert paths == [tmp_path / "sub/a.MD"] and "deck.pptx" in problem


def test_files_past_the_limit_are_left_with_a_word(tmp_path):
    for number in range(documents.MOST_FILES + 1):
        (tmp_path / f"{number}.txt").touch()
    paths, (problem,) = find_documents(tmp_path)
    assert len(paths) == documents.MOST_FILES and "limit of 200" in problem
