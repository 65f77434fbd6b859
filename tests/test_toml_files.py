import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from copilot.errors import CopilotError
from copilot.toml_edits import edited
from copilot.toml_files import read_data, save_toml

WRITTEN = '''# About the file
Name = "Mine"  # beside the name
note = """
[not a header]
"""

# About stage one
[[Stages]]
id = "one"

# About a
[[Stages.items]]  # beside a
id = "a"
# Above the questions
questions = [
    "First?",  # the opener
    "Second?",
]

# About b
[[Stages.items]]
id = "b"

[[Stages]]
id = "two"
'''


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "file.toml").write_text(WRITTEN)
    return path


def test_saving_the_same_values_changes_no_byte(path):
    save_toml(path, read_data(path))
    assert path.read_text() == WRITTEN


def test_comments_move_with_their_table_even_to_another_parent(path):
    data = read_data(path)
    one, two = data["stages"]
    two["items"] = [one["items"].pop(0)]
    two["items"][0]["questions"] = ["New?", "First?"]
    data |= {"name": "Ours", "stages": [two, one]}
    save_toml(path, data)
    text = path.read_text()
    assert read_data(path) == data
    assert text.startswith('# About the file\nName = "Ours"  # beside the name\n')
    assert '# About a\n[[Stages.items]]  # beside a\nid = "a"\n# Above the questions' in text
    assert '"First?",  # the opener' in text
    assert text.index("# About a") < text.index("# About stage one") < text.index("# About b")


def test_a_broken_file_is_never_overwritten(path):
    path.write_text("name = ")
    with pytest.raises(CopilotError, match="not valid TOML"):
        save_toml(path, {"name": "Mine"})
    assert path.read_text() == "name = "


KEYS = st.sampled_from(["id", "name", "a", "b c"])
VALUES = st.recursive(
    st.text(max_size=4) | st.booleans() | st.integers(2, 4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_whatever_was_there_the_file_holds_what_was_saved(old, new):
    assert tomllib.loads(edited(edited("", old), new)) == new
