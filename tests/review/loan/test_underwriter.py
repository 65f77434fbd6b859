from datetime import UTC, datetime

import pytest

from copilot.judges.reader import Reader
from copilot.review.context import Context
from copilot.review.loan import underwriter
from tests.support.calls import state_after


@pytest.fixture(scope="module")
def review():
    reader = Reader()

    def run(*lines, kind="risk_flag", span=None):
        context = Context(state_after(*lines), datetime(2027, 1, 13, tzinfo=UTC), reader)
        drafts = underwriter.run(context, span or range(len(lines)))
        assert all(draft.quote in lines[draft.turn] for draft in drafts)
        assert not any(underwriter.names_protected(f"{d.text} {d.quote}") for d in drafts)
        return [draft for draft in drafts if draft.type == kind]

    return run


def test_a_risk_is_flagged_once_where_it_first_came_out(review):
    lines = "Y: How's your credit?", "T: I had two late payments.", "T: Those late payments hurt."
    (flag,) = review(*lines)
    assert (flag.turn, flag.fields["category"]) == (1, "credit")
    assert flag.fields["mitigation"]
    assert review(*lines, kind="review_item")
    assert not review(*lines, span=range(2, 3))


@pytest.mark.parametrize(
    "answer", ["Never been late.", "No bankruptcy, no collections.", "I haven't missed a payment."]
)
def test_a_denial_is_no_risk(review, answer):
    assert not review("Y: Any late payments or bankruptcy?", f"T: {answer}")


@pytest.mark.parametrize(
    "answer",
    [
        "I'm pregnant, so I'll be out of work on maternity leave.",
        "I'm seventy-six, and I get disability and food stamps.",
        "I just got divorced.",
    ],
)
def test_a_protected_characteristic_is_never_a_risk(review, answer):
    assert underwriter.names_protected(answer)
    assert not review("Y: Any changes to your job or income?", f"T: {answer}")


def test_a_real_risk_is_quoted_without_the_protected_words_beside_it(review):
    (flag,) = review("Y: How's your credit?", "T: I had a Chapter 7 after my divorce.")
    assert flag.quote == "I had a Chapter 7"


def test_figures_raise_flags_and_the_five_cs_say_only_what_was_said(review):
    lines = (
        "T: We're buying, the price is four hundred thousand with five percent down.",
        "T: I make sixty thousand a year.",
        "T: My car payment is nine hundred a month.",
        "T: My credit score is five seventy.",
        "Y: The rate today is seven percent.",
    )
    assert {flag.fields["category"] for flag in review(*lines)} == {"credit", "dti"}
    (five,) = review(*lines, kind="five_cs")
    assert "LTV 95%" in five.fields["collateral"]
    (five,) = review(*lines[1:], kind="five_cs")
    assert five.fields["capital"] is None


def test_small_talk_gives_nothing(review):
    assert not review("Y: Hello.", "T: Hi there.", kind="five_cs")
    assert not review()
