from dataclasses import replace

import pytest

from copilot.errors import CopilotError
from copilot.plan import template_edits as edits
from copilot.plan.template_edits import Edit
from copilot.plan.template_shelf import ChangedElsewhere, Shelf, unsaved_copy
from copilot.plan.templates import read_template
from tests.support.calls import DISCOVERY

WRITTEN = """name = "Mine"
goal = "Learn."

[[stages]]
id = "s"
title = "Stage"

# Always first
[[stages.items]]
id = "a"
title = "A"
covered_when = "They say a."
questions = ["A?"]
priority = "normal"  # for now
owner = "Dana"

[[stages.items]]
id = "b"
title = "B"
covered_when = "They say b."
questions = ["B?"]
follows = ["a"]
"""


@pytest.fixture
def shelf(tmp_path):
    (tmp_path / "Mine.toml").write_text(WRITTEN)
    return Shelf(tmp_path)


def test_reordering_keeps_every_line_of_a_hand_written_file(shelf):
    mine = shelf.read()[0]["mine"]
    shelf.save(replace(mine, edited=edits.stepped(Edit(mine.edited, (0, 0)), 1).template))
    text = mine.path.read_text()
    assert sorted(text.splitlines()) == sorted(WRITTEN.splitlines())
    assert text.index('id = "b"') < text.index('# Always first\n[[stages.items]]\nid = "a"')


def test_removing_an_item_leaves_none_following_it(shelf):
    mine = shelf.read()[0]["mine"]
    shelf.save(replace(mine, edited=edits.without(Edit(mine.edited, (0, 0))).template))
    assert read_template(mine.path).items["b"].follows == ()


def test_a_file_changed_meanwhile_is_replaced_only_on_request_and_never_if_broken(shelf):
    mine = shelf.read()[0]["mine"]
    mine = replace(mine, edited=replace(mine.edited, goal="Sell."))
    mine.path.write_text(WRITTEN.replace("Learn", "Listen"))
    with pytest.raises(ChangedElsewhere):
        shelf.save(mine)
    assert shelf.save(mine, overwrite=True).saved == read_template(mine.path)
    mine.path.write_text('name = "Half"')
    with pytest.raises(CopilotError, match="line 1"):
        shelf.save(mine, overwrite=True)


@pytest.mark.parametrize("name", ["../../out", "MINE", "Discovery", "CON", "会议"])
def test_no_name_leaves_the_folder_or_takes_anothers_place(shelf, tmp_path, name):
    before = shelf.read()[0]
    new = shelf.save(unsaved_copy(replace(DISCOVERY, name=name)))
    assert new.path.parent == tmp_path and new.id not in [*before, "con"]
    assert read_template(new.path) == new.saved


def test_a_damaged_draft_is_set_aside_and_hides_nothing(shelf, tmp_path):
    (tmp_path / "drafts").mkdir()
    (tmp_path / "drafts" / "mine.json").write_text("{")
    found, trouble = shelf.read()
    assert found["mine"].edited and "mine.damaged" in trouble


def test_a_copy_keeps_the_agents_of_its_original(shelf):
    mortgage = shelf.read()[0]["mortgage"].edited
    copy = shelf.save(unsaved_copy(replace(mortgage, name="Refinance")))
    assert "underwriter" in read_template(copy.path).agents
