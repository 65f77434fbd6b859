from datetime import date, datetime
from decimal import Decimal as D

import pytest

from copilot.plan.lender import change_lender
from copilot.plan.rates import Rate, change_sheet
from copilot.review.context import Context
from copilot.review.kinds import fault_in
from copilot.review.loan import calculator, loan_officer
from copilot.review.masking import Masker
from copilot.services import folders
from tests.support.calls import state_after

BEGAN = datetime.fromisoformat("2027-01-13T13:30:00-06:00")
PURCHASE = {"purpose": "purchase", "price": 400_000, "down_payment": 40_000}


def estimates(*lines, **facts):
    state = state_after(*lines or ["Y: Good morning to you.", "T: Thanks for calling me."])
    context, span = Context(state, BEGAN, None, facts), range(len(state.turns))
    drafts = calculator.run(context, span) + loan_officer.run(context, span)
    for draft in drafts:
        assert not fault_in(draft) and draft.quote in state.turns[draft.turn].text
        assert Masker(state).mask(draft) == draft
        assert draft.text.startswith("Estimate") and "\nAssumptions\n" in draft.text
    return {draft.type: draft for draft in drafts}


def rows(**facts):
    return {row["name"]: row for row in estimates(**facts)["scenarios"].fields["rows"]}


def results(**facts):
    programmes = estimates(**facts)["eligibility"].fields["programmes"]
    return [each["result"] for each in programmes]


def list_rates(dated=date(2027, 1, 12), **percents):
    rates = {name: Rate(percent=D(str(each)), dated=dated) for name, each in percents.items()}
    change_sheet(folders.rate_sheet(), rates)


def test_each_part_of_the_payment_stands_apart():
    said = estimates(**PURCHASE, rate_percent=6.5, monthly_income=10_000, monthly_debts=500)
    expected = {
        "principal_and_interest": 2275.44,
        "tax": 366.67,
        "insurance": 166.67,
        "mortgage_insurance": 165.0,
        "monthly_payment": 2973.78,
        "ltv": 90.0,
        "front_dti": 29.74,
        "dti": 34.74,
    }
    assert expected.items() <= said["calculation"].fields.items()
    assert "1.1% of the value a year (shipped default)" in said["calculation"].text


def test_a_spoken_rate_prices_only_the_product_that_it_was_said_for():
    said = estimates(
        "T: We are buying a house, and the price is $400,000.",
        "T: We have $40,000 for the down payment.",
        "Y: On an FHA loan, today's rate is 6.25 percent.",
    )
    rates = {row["name"]: row["rate_percent"] for row in said["scenarios"].fields["rows"]}
    assert {name: rate for name, rate in rates.items() if rate} == {"FHA 30-year": 6.25}


def test_a_programme_leads_when_it_is_talked_over_and_not_when_named_in_passing():
    lines = "Y: We also offer VA loans.", "T: Yes, the VA one, please."
    products = [estimates(*lines[:n], **PURCHASE)["calculation"].fields["product"] for n in (1, 2)]
    assert products == ["Conventional 30-year", "VA 30-year"]


def test_no_rate_is_ever_invented():
    said = estimates(**PURCHASE)
    assert said["calculation"].fields["monthly_payment"] is None
    assert all("rate is missing" in said[kind].text for kind in ("calculation", "scenarios"))
    for row in said["scenarios"].fields["rows"]:
        assert row["rate_percent"] is row["apr_percent"] is row["monthly_payment"] is None


def test_without_a_rate_dti_counts_debts_alone_and_says_so():
    said = estimates(**PURCHASE, monthly_income=5000, monthly_debts=500)["calculation"]
    assert said.fields["dti"] is None and "DTI before any housing payment: 10%" in said.text


def test_an_old_rate_says_so():
    list_rates(date(2026, 12, 1), conventional_30=6.5)
    said = estimates(**PURCHASE)
    assert all("6.5% (an old rate)" in said[kind].text for kind in ("calculation", "scenarios"))


def test_the_profile_sets_the_apr_and_the_closing_costs():
    own = {"origination_percent": 0, "lender_fees": 5000, "prepaid_days": 0, "pmi_to_90": D("0.5")}
    change_lender(folders.lender_profile(), own, date(2027, 1, 5))
    row = rows(**PURCHASE, rate_percent=6.5, annual_tax=2400, annual_insurance=1200)
    figures = [row["Conventional 30-year"][name] for name in ("apr_percent", "closing_costs")]
    assert figures == [6.974, 5000 + 4000 + 3 * 300]
    assert "dated 2027-01-05" in estimates(**PURCHASE)["scenarios"].text


def test_fha_and_va_charges_are_financed_and_count_in_the_apr():
    list_rates(conventional_30=6.5, fha_30=6.5, va_30=6.5)
    offered = rows(**PURCHASE, veteran="yes")
    fha, va = offered["FHA 30-year"], offered["VA 30-year"]
    assert (fha["loan_amount"], va["loan_amount"], va["mortgage_insurance"]) == (366300, 364500, 0)
    assert fha["apr_percent"] > offered["Conventional 30-year"]["apr_percent"] > va["apr_percent"]
    assert "VA 30-year" not in rows(**PURCHASE)


def test_an_arms_apr_needs_its_index_and_rises_with_it():
    aprs = []
    for index in ({}, {"arm_index": 3.25}, {"arm_index": 5}):
        list_rates(conventional_arm=6, **index)
        arm = rows(**PURCHASE)["Conventional ARM"]
        aprs.append(arm["apr_percent"])
    assert aprs[0] is None and 6 < aprs[1] < aprs[2]
    assert arm["highest_principal_and_interest"] > 1.4 * arm["principal_and_interest"]


def test_a_refinance_borrows_the_balance_and_the_cash_out():
    facts = {"purpose": "refinance", "property_value": 500_000, "loan_balance": 380_000}
    row = rows(**facts, cash_out=20_000, rate_percent=6.5)["Conventional 30-year"]
    assert (row["principal_and_interest"], row["cash_to_close"]) == (2528.27, None)
    assert results(**facts, cash_out=30_000)[:2] == ["outside", "outside"]


def test_a_jumbo_loan_never_borrows_the_conforming_rate():
    list_rates(conventional_30=6.5)
    assert rows(price=2_000_000, down_payment=400_000)["Jumbo 30-year"]["rate_percent"] is None


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ["fits", "fits", "unknown"]),
        ({"veteran": "yes"}, ["fits", "fits", "fits"]),
        ({"credit_score": 600}, ["outside", "fits", "unknown"]),
        ({"credit_score": None}, ["unknown", "unknown", "unknown"]),
        ({"monthly_debts": 1700}, ["borderline", "borderline", "unknown"]),
        ({"occupancy": "investment", "veteran": "yes"}, ["fits", "outside", "outside"]),
    ],
)
def test_eligibility_rests_on_what_was_said(changes, expected):
    list_rates(conventional_30=6.5, fha_30=6.25, va_30=6.25)
    said = {"credit_score": 720, "monthly_income": 10_000, "monthly_debts": 500}
    assert results(**PURCHASE | said | {"occupancy": "primary"} | changes) == expected


@pytest.mark.parametrize(
    "facts",
    [
        {"loan_amount": 300_000, "rate_percent": 0},
        {"loan_amount": 500, "price": 1000, "rate_percent": 25, "term_years": 0},
        {"price": 100_000, "down_payment": 200_000, "monthly_income": 0},
        {"monthly_income": 5000, "monthly_debts": 500},
    ],
)
def test_odd_or_partial_facts_give_what_they_can(facts):
    assert "calculation" in estimates(**facts)


def test_a_call_without_figures_gets_no_estimate():
    assert estimates() == {}
