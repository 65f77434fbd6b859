import pytest

from copilot.call.brief import Brief, Contact
from copilot.errors import CopilotError
from copilot.plan.briefs import read_brief


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "brief.toml").write_bytes(text.encode())
        return read_brief(tmp_path / "brief.toml")

    return read


def test_every_key_is_optional(read):
    assert read("") == read('role = ""\nhealth = ""\ncompetitors = [""]') == Brief()


def test_a_brief_loads_however_it_was_typed_and_saved(read):
    text = (
        '\ufeffAccount = " Cafe\u0301 "\r\nROLE = "AE"\r\nCall-Type = "QBR"\r\nhealth = "At risk"'
    )
    assert read(text) == Brief("Café", "ae", "qbr", health="at_risk")


def test_competitors_keep_their_spelling(read):
    assert read('competitors = ["Bill.com", "SAP", "SAP"]').competitors == ("Bill.com", "SAP")
    assert read('competitors = "Coupa"').competitors == ("Coupa",)


def test_facts_are_a_list_or_a_table(read):
    table = read('[facts]\nhead_count = 400\ntools = ["Excel", "SAP"]\npublic = false')
    assert table == read('facts = ["head count: 400", "tools: Excel, SAP", "public: no"]')


def test_meddpicc_is_a_list_or_a_table_of_flags(read):
    table = read('[MEDDPICC]\n"Economic Buyer" = true\nmetrics = false')
    assert table.meddpicc == read('meddpicc = ["economic buyer"]').meddpicc == ("economic_buyer",)


def test_a_contact_may_be_only_a_name(read):
    brief = read('contacts = ["Dana", {name = "Lee", title = "CFO"}]')
    assert brief.contacts == (Contact("Dana"), Contact("Lee", "CFO"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('role = "boss"', "line 2: “role”.*'ae'"),
        ("[meddpicc]\nbudget = true", "line 3: .*'metrics'"),
        ('[meddpicc]\npain = "maybe"', "line 3: “pain”"),
        ("minutes = 0", "line 2: “minutes”"),
        (f"facts = {[str(n) for n in range(201)]}", "line 2: “facts”.*200"),
    ],
    ids=["choice", "letter", "flag", "range", "limit"],
)
def test_a_mistake_is_named_with_its_line(read, text, cause):
    with pytest.raises(CopilotError, match=cause):
        read(f'account = "A"\n{text}')
