import re

import pytest

from copilot.call.grounding import is_grounded
from copilot.call.template import LETTERS
from copilot.plan.playbook import read_playbook


def read(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.toml").write_bytes(text.encode())
    return read_playbook(folder)


def test_the_shipped_playbook_is_whole_with_no_folder_of_the_users(tmp_path):
    book = read_playbook(tmp_path / "missing")
    assert (book.problems, book.competitors) == ((), {})
    assert [len(entry.say) for entry in book.objections.values()] == [3] * 9
    assert set(book.prompts) == {*LETTERS, "next_step", "stall", "competitor"}


def test_shipped_lines_are_short_and_claim_nothing(tmp_path):
    book = read(tmp_path)
    for entry in *book.objections.values(), *book.prompts.values():
        assert is_grounded(entry.why, "")
        for line in entry.say:
            assert is_grounded(line, "") and len(line.split()) < 28
            assert len(re.findall(r"[.?!]", line)) <= 2
            assert ("{name}" in line) == (entry.id == "competitor")


def test_the_users_entry_changes_only_what_it_gives(tmp_path):
    shipped = read(tmp_path)
    book = read(tmp_path, Objections='\ufeff[Price]\r\nSay = "Compared with what?"\r\n')
    assert book.objections["price"].say == ("Compared with what?",)
    assert book.objections["price"].why == shipped.objections["price"].why
    assert book.objections["timing"] == shipped.objections["timing"]
    assert "Compared with what?" in book.source_text("playbook: objections/price")
    assert book.source_text("playbook: objections/weather") is None


def test_a_battlecard_is_found_by_its_lower_cased_name(tmp_path):
    text = (
        '["Acme Pay"]\nsay = "Why?"\n[bill]\ntitle = "BILL.com"\nsay = "How?"\nphrases = ["Divvy"]'
    )
    cards = read(tmp_path, competitors=text).competitors
    assert [(name, card.title, card.phrases) for name, card in cards.items()] == [
        ("acme pay", "Acme Pay", ()),
        ("bill.com", "BILL.com", ("Divvy",)),
    ]


def test_an_entry_that_could_never_show_is_named_and_the_rest_load(tmp_path):
    text = '[union]\nsay = "Who?"\nphrases = "works council"\n[vague]\nsay = "What?"'
    book = read(tmp_path, objections=text, competitors="[acme]", prompts='[x]\nsay = "Y?"')
    assert "union" in book.objections and "vague" not in book.objections
    assert [re.findall("“(.*?)”", each)[0] for each in book.problems] == ["acme", "vague", "x"]


@pytest.mark.parametrize(
    "text", ["[price]\nsay = [,", '[price]\nsays = "A."', f'[price]\nsay = "{"a " * 71}"']
)
def test_a_broken_file_is_named_and_hides_nothing_else(tmp_path, text):
    book = read(tmp_path, objections=text, competitors='[acme]\nsay = "Why?"')
    (problem,) = book.problems
    assert "objections.toml" in problem and "line 2" in problem
    assert len(book.objections["price"].say) == 3 and "acme" in book.competitors


def test_a_file_with_another_name_is_not_passed_over_in_silence(tmp_path):
    assert "competitors.toml" in read(tmp_path, battlecards="").problems[0]
