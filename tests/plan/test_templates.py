import pytest

from copilot.errors import CopilotError
from copilot.plan.templates import find_template, list_templates, read_template, speaker_of

LEAST = """name = "Café call"
goal = "Learn."

[[stages]]
id = "s"
title = "Stage"

[[stages.items]]
id = "a"
title = "A"
covered_when = "They say a."
questions = ["A?"]

[[stages.items]]
id = "b"
title = "B"
covered_when = "You say b."
questions = ["B?"]
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "t.toml").write_bytes(text.encode(encoding))
    return read_template(tmp_path / "t.toml")


def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path):
    messy = "\ufeff" + LEAST.replace("\n", "\r\n").replace("title", "Title")
    assert read(tmp_path, messy) == read(tmp_path, LEAST)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LEAST.replace('title = "B"\n', ""), "line 14: “title” is missing"),
        (LEAST.replace('["B?"]', '"B?"'), "line 18: “questions”"),
        (LEAST + 'priority = "urgent"', "line 19: “priority”.*'high', 'normal' or 'low'"),
        (LEAST.replace('"b"', '"a"'), "two items have the id “a”"),
        (LEAST + 'follows = ["z"]', "“b” follows “z”"),
        (LEAST.replace('"Learn."', "Learn."), "not valid TOML.*line 2"),
        ("#" * 2**21, "over the limit of 1 MB"),
    ],
    ids=range(7),
)
def test_a_broken_template_gets_its_line_and_cause(tmp_path, text, message):
    with pytest.raises(CopilotError, match=f"t.toml.*{message}"):
        read(tmp_path, text)


def test_another_encoding_is_named_as_the_cause(tmp_path):
    with pytest.raises(CopilotError, match="line 1: not UTF-8"):
        read(tmp_path, LEAST, "cp1252")


@pytest.mark.parametrize(
    ("covered_when", "speaker"),
    [
        ("They name a tool.", "them"),
        ("The other person agrees.", "them"),
        ("You explain the fee.", "you"),
        ("Your price is stated.", "either"),
        ("The customer's address is read back.", "either"),
        ("Both sides agree.", "either"),
    ],
)
def test_who_must_say_it_follows_from_the_wording(covered_when, speaker):
    assert speaker_of(covered_when) == speaker


def test_a_broken_template_does_not_hide_the_others(tmp_path):
    (tmp_path / "bad.toml").write_text("name =")
    (tmp_path / "Mine.TOML").write_text(LEAST, "utf-8")
    entries = {entry.id: entry for entry in list_templates(tmp_path)}
    assert entries.pop("bad").problem and all(entry.template for entry in entries.values())
    assert find_template("mine", tmp_path).name == "Café call"


def test_an_unknown_id_lists_the_known_ones(tmp_path):
    with pytest.raises(CopilotError, match=r"no template “nope”.*discovery"):
        find_template("nope", tmp_path)
