import csv
import email
import email.policy

import pytest

from copilot.cli.main import main
from copilot.crm.documents import as_csv, as_eml
from copilot.errors import CopilotError
from copilot.review.artifact import Review
from tests.support.crm import CALL, EMAIL, UNDECIDED, artifact, save_review


@pytest.mark.parametrize(
    "suffix, words",
    [("txt", "[PHONE]"), ("csv", "2027-01-15"), ("ics", "20270119T2000"), ("eml", "To: a@b.co")],
)
def test_files_need_no_account_and_hold_only_what_is_approved(tmp_path, suffix, words):
    save_review(confirmed={"recipient": "a@b.co"})
    path = tmp_path / f"call.{suffix}"
    assert main(["send", CALL, "--output", str(path)]) == 0
    text = path.read_text("utf-8")
    assert words in text and "555-" not in text and UNDECIDED.draft.text not in text


@pytest.mark.parametrize("subject", ["Hi\r\nBcc: x", "é\u2028Bcc: x", "=?utf-8?q?a=0ABcc:_x?="])
def test_a_subject_adds_no_header(subject):
    data = as_eml(Review(CALL, "completed", (artifact("email", "Hi", subject=subject),)))
    message = email.message_from_bytes(data, policy=email.policy.default)
    assert "Bcc" not in message and "To" not in message and "Bcc" in message["Subject"]


def test_a_recipient_adds_no_header():
    with pytest.raises(CopilotError, match="not an e-mail address"):
        as_eml(Review(CALL, "completed", (EMAIL,), confirmed={"recipient": "a@b.co\nBcc: c@d.co"}))


def test_no_cell_is_a_formula():
    review = Review(CALL, "completed", (artifact("action_item", "=1+1", assignee="@SUM(A1)"),))
    [row] = csv.DictReader(as_csv(review).decode("utf-8-sig").splitlines())
    assert (row["text"], row["assignee"]) == ("'=1+1", "'@SUM(A1)")
