import csv
import io
import re
import zipfile

import pytest
from docx import Document
from markdown_it import MarkdownIt

from copilot.archive.exporters import FORMATS, export
from copilot.archive.exporters.corrected import corrected
from copilot.archive.exporters.masking import masked
from copilot.archive.markdown import to_markdown
from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.call.state import fold
from tests.support.calls import DISCOVERY, started, turns
from tests.support.private_call import DETAILS, PRIVATE, card, save

REVISED = [
    started(
        account="Oldco",
        memory=ev.Memory(known=(ev.Recalled("on paper", "2027-01-02", "a", "current_tools"),)),
    ),
    *turns("Y: How many vans?", "T: We have fifty zebras in the yard.", "T: I do the books."),
    ev.Tick("scale", "covered", 1, "We have fifty zebras in the yard", 1),
    card(0, 1, "have fifty zebras in the yard", "Ask about the zebras"),
    ev.Question("role", "You said “fifty zebras”. And you?", 1),
    ev.Colleague(2, False, True, 29),
    ev.Note(12, "first draft"),
    *turns("T: Hello, walrus speaking.", first=3),
    card(1, 3, "walrus speaking", "Greet the walrus"),
    ev.Chapter(0, "Vans, zebras, walrus", 0),
    ev.Note(35, "walrus is next"),
    ev.Ended(40),
    ev.Use(0, True, "user", 40),
    ev.Edit(1, "We have fifty lorries in the yard."),
    ev.NoteEdit(0, "second thought"),
    ev.Mark("role", True, 0),
    ev.Mark("current_tools", False, 0),
    ev.Rename(1, "Zoë"),
    ev.Move("Newco"),
    ev.Trim(3),
]
HOSTILE = [
    '=HYPERLINK("http://example.com","x")',
    " \t@SUM(A1);=1+1",
    "<script>x</script> **bold** [a](http://example.com) `c` <v Eve> --> &amp;",
    "one\n\n# two\r\n- three \x1b[2J\x00\x9b\u202e\uffff\ud800",
]


def read(events, format):
    data = export(events, format)
    if format == "docx":
        with zipfile.ZipFile(io.BytesIO(data)) as parts:
            title = re.search("<dc:title>.*</dc:title>", parts.read("docProps/core.xml").decode())
        return "\n".join([title[0], *(p.text for p in Document(io.BytesIO(data)).paragraphs)])
    return data.decode("utf-8-sig")


def hostile():
    said = turns(*(f"T: {text}" for text in HOSTILE))
    return [started(title=HOSTILE[2]), *said, ev.Rename(0, "-2>x\x07"), ev.Note(1, HOSTILE[3])]


@pytest.mark.parametrize("format", FORMATS)
def test_no_field_of_any_format_holds_a_personal_detail(format):
    text = read(PRIVATE, format)
    assert [detail for detail in DETAILS if detail in text] == []
    assert "I run the depot" in text and "PHONE" in text


def test_a_quote_reads_as_its_masked_turn_does_even_when_it_cuts_a_detail():
    events = masked(PRIVATE)
    state = fold(events)
    assert state.items["role"].evidence.quote == "[PHONE], and I run the depot"
    for event in events:
        if quote := getattr(event, "quote", None) or getattr(event, "trigger", None):
            assert quote in state.turns[event.turn].text


def test_a_name_stays_though_an_e_mail_address_spells_it():
    said = turns("T: Write to dana.holt@example.com.")
    assert fold(masked([started(), *said, ev.Rename(0, "Dana Holt")])).turns[0].who == "Dana Holt"


@pytest.mark.parametrize("source_is_kept", [True, False])
def test_a_remembered_quote_is_masked_by_what_was_asked_before_it(source_is_kept):
    quote = "It is four one five, five five five" if source_is_kept else "ring 415-555-0134"
    if source_is_kept:
        save(PRIVATE, "earlier")
    memory = ev.Memory(owed=(ev.Recalled(quote, "2027-01-02", "earlier"),))
    [recalled] = masked([started(memory=memory)])[0].memory.owed
    assert recalled.quote.endswith(" [PHONE]") and recalled.date == "2027-01-02"


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_that_was_trimmed_or_replaced_is_exported(format):
    text = read(REVISED, format)
    assert re.findall("zebras|walrus|first draft|Oldco", text) == []
    assert "fifty lorries" in text


@pytest.mark.parametrize(
    "events", [PRIVATE, [*PRIVATE, ev.Swap()], [*PRIVATE, ev.Analysis(DISCOVERY, "claude")]]
)
def test_the_corrected_journal_folds_to_the_same_page(events):
    assert to_markdown(fold(corrected(events))) == to_markdown(fold(events))


def test_a_jsonl_export_is_a_journal_of_the_corrected_call(tmp_path):
    (tmp_path / "a.jsonl").write_bytes(export(REVISED, "jsonl"))
    (state, events), before = open_call(tmp_path / "a.jsonl"), fold(REVISED)
    assert (state.turns, state.title, state.seconds) == (before.turns, before.title, 28)
    for item, progress in before.items.items():
        assert (state.items[item].status, state.items[item].answer) == (
            progress.status,
            progress.answer,
        )
    assert [offer.used for offer in state.offers] == [True]
    assert masked(events) == events


@pytest.mark.parametrize("format", FORMATS)
def test_no_control_character_is_exported_and_an_empty_call_exports(format):
    assert not re.search(r"[\x00-\x09\x1b\x9b\u202e\uffff]|\\u00[01]", read(hostile(), format))
    assert export([started()], format)


def test_what_was_said_is_no_markup_in_markdown():
    html = MarkdownIt().render(read(hostile(), "md"))
    assert set(re.findall(r"<(\w+)", html)) == {"h1", "h2", "h3", "p", "ul", "li", "strong"}
    assert html.count("<h1>") == 1 and "**bold** [a](http://example.com)" in html


@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(delimiter):
    rows = list(csv.reader(io.StringIO(read(hostile(), "csv")), delimiter=delimiter))
    assert len(rows) == 1 + len(HOSTILE)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_each_turn_is_one_cue_and_its_words_are_no_tags():
    header, *cues = read(hostile(), "vtt").strip().split("\n\n")
    assert (header, len(cues)) == ("WEBVTT", len(HOSTILE))
    assert cues[1].startswith("00:00:10.000 --> 00:00:18.000\n<v -2&gt;x>@SUM")
    assert all(cue.count("<") == cue.count("-->") == cue.count("\n") == 1 for cue in cues)


@pytest.mark.parametrize("format", ["md", "txt", "docx"])
def test_the_page_has_gaps_and_statistics(format):
    text = read(REVISED, format)
    assert "What are you using for that at the moment?" in text
    assert "Talk share: you 67%, them 33%" in text
    assert "Your questions by stage: Situation 1, " in text
