import json

import pytest

from copilot.cli.main import main
from copilot.live.models import Models
from tests.support.reviews import LOAN_CALL


@pytest.fixture
def file(tmp_path):
    """Its times are out of order, and its lines are still its turns."""
    sides = {"Y": "you", "T": "them"}
    turns = [
        {
            "speaker": sides[line[0]],
            "start": 9 * n - 12 * (n == 7),
            "end": 9 * n + 8,
            "text": line[3:],
        }
        for n, line in enumerate(LOAN_CALL)
    ]
    (path := tmp_path / "call.jsonl").write_text("\n".join(map(json.dumps, turns)))
    return path


@pytest.fixture
def say(capsys, monkeypatch, models):
    reader = models.reader()
    monkeypatch.setattr(Models, "reader", lambda _: reader)

    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()[bool(status)]

    return run


def test_a_file_is_reviewed_from_its_date_and_not_saved(say, file, home):
    options = "--template", "mortgage", "--date", "2027-01-20T10:00:00-05:00", "--json"
    result = json.loads(say("review", file, *options))
    assert (result["status"], result["capture"]) == ("review_pending", "transcript")
    assert result["facts"]["price"] == 415_000
    tasks = [each for each in result["artifacts"] if each["type"] == "action_item"]
    assert [(each["turn"], each["owner"], each["due"], each["state"]) for each in tasks] == [
        (6, "you", "2027-01-22", "pending_review"),
        (7, "them", "2027-01-21", "pending_review"),
    ]
    assert not home.exists()


def test_an_imported_call_waits_in_the_inbox_until_it_is_decided(say, file):
    call = say("import", file).strip()
    (listed,) = json.loads(say("inbox", "--json"))
    summary = listed["artifacts"][0]["id"]
    assert call in say("inbox") and f"{summary}  Summary" in say("inbox", call)
    say("reject", call, summary)
    say("approve", call)
    again = json.loads(say("review", call, "--json"))
    assert (again["status"], again["artifacts"][0]["state"]) == ("completed", "rejected")
    assert "no artifact “x”" in say("approve", call, "x", status=1)


def test_a_bad_date_or_call_gets_its_remedy(say, file):
    assert "such as 2027" in say("review", file, "--date", "Friday", status=1)
    assert "no saved call" in say("review", "nothing", status=1)
    assert "Nothing waits" in say("inbox")
