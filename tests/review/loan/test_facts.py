import pytest

from copilot.review.loan.facts import facts_in
from tests.support.calls import turns
from tests.support.loan_calls import loan_calls

PURCHASE = """Y: Have you found a place?
T: We did, it's listed at four twenty-five.
Y: Is that what you offered?
T: No, we offered four fifteen and they took it.
Y: What do you have for a down payment?
T: We've got about thirty-two thousand saved, but we want to put twenty-five down.
Y: And what do you earn?
T: I'm at 85k a year.
Y: And Dana?
T: I get twenty-seven fifty an hour.
Y: Full time?
T: Yeah, forty hours.
Y: Any monthly debts?
T: My car is four eighty-five, and we've got six thousand on cards, minimums are one fifty.
Y: And rent?
T: Twenty-one hundred.
Y: Do you know your credit scores?
T: I think I'm around seven hundred.
Y: Okay, I've got it back. Your middle score is six sixty-two and Dana's is seven ten.
Y: Today I'd be looking at six and five eighths on a thirty-year fixed.
T: My brother got three percent in 2021."""

REFINANCE = """T: We want to refinance and pull some money out for the kitchen.
Y: What's your current rate?
T: Seven and a quarter.
Y: And the balance on the mortgage?
T: It's $287,500. The payment is $2,340 a month.
Y: What do you think the house is worth?
T: My neighbor sold for 560, but ours is smaller. I'd say 520.
Y: How much would you need for the kitchen?
T: Forty thousand should do it.
Y: What's your household income?
T: I make $9,200 a month gross, and my husband makes about 48,000 a year.
Y: Other than the mortgage, what do you pay each month?
T: The truck is $610. And $95 on a card. Oh, and I forgot the boat, that's two hundred.
Y: You're at 7.25% now, and I can get you 6.375% on a 20-year.
T: Sorry, earlier I said 287, the statement actually says $278,500."""


def facts(script, **corrected):
    return facts_in(tuple(turns(*script.splitlines())), corrected)


def test_a_purchase_adds_both_incomes_and_leaves_out_rent_and_balances():
    expected = [415_000, 25_000, 390_000, 11_850, 635, 662, 6.625, 30]
    assert list(facts(PURCHASE).as_json().values()) == expected


def test_a_refinance_is_the_corrected_balance_plus_cash_at_the_new_rate():
    expected = [520_000, None, 318_500, 13_200, 905, None, 6.375, 20]
    assert list(facts(REFINANCE).as_json().values()) == expected


@pytest.mark.parametrize("script", [PURCHASE, REFINANCE])
def test_every_quote_is_verbatim(script):
    lines = script.splitlines()
    assert all(said.quote in lines[said.turn] for said in facts(script).evidence.values())


@pytest.mark.parametrize(
    "script",
    [
        "",
        "Y: What price?\nT: Somewhere between three hundred and four hundred thousand.",
        "Y: What price?\nT: Three eighty to four ten.",
        "Y: What do you make?\nT: If I get the promotion I'd make ninety.",
        "Y: Your score?\nT: My buddy has a six-eighty.",
        "Y: Your score?\nT: Seven forty-something.",
    ],
)
def test_ranges_suppositions_and_other_peoples_numbers_settle_nothing(script):
    assert set(facts(script).as_json().values()) == {None}


def test_a_percentage_down_follows_its_correction():
    script = """Y: What price?
T: Four hundred thousand.
Y: How much down?
T: Ten percent. Actually, make it fifteen."""
    assert (facts(script).down_payment, facts(script).loan_amount) == (60_000, 340_000)


def test_the_users_correction_wins_and_the_loan_follows():
    assert facts(PURCHASE, price=400_000).loan_amount == 375_000
    assert facts(PURCHASE, loan_amount=380_000).down_payment == 35_000
    assert facts(PURCHASE, credit_score=None).credit_score is None
    assert facts(REFINANCE, cash_out=0).loan_amount == 278_500
    assert facts(REFINANCE, price=500_000).property_value == 500_000


@pytest.mark.parametrize("typed", ["lots", "nan", -1])
def test_a_correction_that_is_no_amount_leaves_the_fact_empty(typed):
    assert facts(PURCHASE, monthly_income=typed, unknown=1).monthly_income is None


@pytest.mark.parametrize("call", loan_calls("intake"), ids=lambda c: c.title)
def test_a_messy_call_gives_its_figures_and_no_others(call):
    found = facts("\n".join(call.lines)).as_json()
    assert {k: v for k, v in found.items() if v is not None} == pytest.approx(call.facts, rel=0.005)


def test_an_income_with_a_part_that_cannot_be_read_stays_empty():
    script = "Y: What do you earn?\nT: I make 60k a year, and my wife gets twenty an hour."
    assert facts(script).monthly_income is None
