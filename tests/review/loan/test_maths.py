"""Published values: 12 CFR 1026 Appendix J, and the CFPB's sample forms H-24(B) and H-25(B)."""

from decimal import Decimal as D

import pytest

from copilot.plan.lender import Lender
from copilot.review.loan import charges, maths

LOAN, VALUE, RATE = D(162_000), D(180_000), D("3.875")
SAMPLE = maths.schedule(LOAN, RATE, 360)


def with_premiums(rows, premiums):
    return [row.payment + sum(premiums[n : n + 1]) for n, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("advance", "payments", "periods", "whole", "odd", "published"),
    [
        (1000, ["33.61"] * 36, 12, 1, D(0), "12.83"),
        (5000, [230] * 24, 12, 1, D(0), "9.69"),
        (6000, [200] * 36, 12, 1, D(19) / 30, "11.82"),
        (5000, ["219.17"] * 24, 24, 0, D(6) / 15, "10.34"),
        (10000, [385] * 40, 4, 1, D(39) / 90, "8.97"),
        (500, ["17.60"] * 30, 52, 4, D(4) / 7, "14.96"),
        (5000, [250] + [230] * 23, 12, 1, D(0), "10.08"),
        (400, ["39.50"] + ["38.31"] * 11, 13, 1, D(5) / 28, "28.50"),
        (5000, [230] * 23 + [280], 12, 1, D(0), "10.50"),
        (200, ["9.50"] * 19 + [30], 26, 0, D(8) / 14, "12.22"),
        (5000, [250] + [230] * 22 + [280], 12, 1, D(0), "10.90"),
        (8000, ["449.36"] + [465] * 18 + [200], 6, 0, D(52) / 60, "7.30"),
    ],
)
def test_appendix_j_reproduces(advance, payments, periods, whole, odd, published):
    apr = maths.apr(D(advance), list(map(D, payments)), periods, whole, odd)
    assert maths.rounded(apr) == D(published)


def test_the_sample_closing_disclosure_reproduces():
    premiums = charges.pmi(LOAN, VALUE, D("0.61"), SAMPLE)
    payments = with_premiums(SAMPLE, premiums)
    assert (SAMPLE[0].payment, premiums[0], len(premiums)) == (D("761.78"), D("82.35"), 80)
    assert [payments[n] + D("206.13") for n in (0, 80)] == [D("1050.26"), D("967.91")]
    assert maths.rounded(maths.apr(LOAN, payments), 3) == D("4.174")
    assert abs(sum(payments) - LOAN - D("118830.27")) < 2


def test_the_sample_loan_estimate_reproduces_with_its_apr_inside_the_legal_tolerance():
    prepaid = maths.prepaid_interest(LOAN, RATE, 15)
    payments = with_premiums(SAMPLE, charges.pmi(LOAN, VALUE, D("0.61"), SAMPLE))
    interest = sum(row.interest for row in SAMPLE) + prepaid
    assert round(prepaid) == 262
    assert round(LOAN - SAMPLE[59].balance) == 15_773
    assert round(sum(payments[:60]) + round(prepaid) + 5672) == 56_582
    assert maths.rounded(maths.ratio(interest, LOAN)) == D("69.45")
    assert abs(maths.apr(LOAN - 1802 - prepaid, payments) - D("4.274")) < D("0.125")


@pytest.mark.parametrize(
    ("loan", "rate", "months", "first", "last", "interest"),
    [
        (162_000, "3.875", 360, "761.78", "764.68", "112243.70"),
        (400_000, "6.5", 360, "2528.27", "2530.88", "510179.81"),
        (300_000, "6", 180, "2531.57", "2531.76", "155682.79"),
        (100_000, "0", 360, "277.78", "276.98", "0"),
    ],
)
def test_the_last_payment_clears_the_loan(loan, rate, months, first, last, interest):
    rows = maths.schedule(D(loan), D(rate), months)
    assert (rows[0].payment, rows[-1].payment, rows[-1].balance) == (D(first), D(last), 0)
    assert sum(row.interest for row in rows) == D(interest)


def test_pmi_counts_in_the_apr_until_78_percent():
    rows = maths.schedule(D(360_000), D("6.5"), 360)
    premiums = charges.pmi(D(360_000), D(400_000), D("0.5"), rows)
    assert premiums == [150] * 109
    aprs = [maths.apr(D(355_000), with_premiums(rows, each)) for each in ([], premiums)]
    assert [maths.rounded(apr, 3) for apr in aprs] == [D("6.635"), D("6.974")]


def test_pmi_starts_above_80_percent_and_ends_by_the_midpoint():
    assert [bool(charges.pmi_percent(D(ltv), Lender())) for ltv in ("80", "80.001")] == [0, 1]
    rows = maths.schedule(D(97_000), D(12), 360)
    assert len(charges.pmi(D(97_000), D(100_000), D(1), rows)) == 180


@pytest.mark.parametrize(("loan", "percent", "months"), [(360, "0.5", 132), (386, "0.55", 360)])
def test_fha_premiums_fall_yearly_and_last_11_years_or_the_term(loan, percent, months):
    loan, value = D(loan * 1000), D(400_000)
    assert charges.fha_percent(loan, maths.ratio(loan, value), 30, Lender()) == D(percent)
    premiums = charges.fha_premiums(loan, value, D(percent), maths.schedule(loan, D(6), 360))
    assert len(premiums) == months
    assert maths.monthly(loan, D(percent)) > premiums[0] == premiums[11] > premiums[12]


def test_a_down_payment_lowers_the_va_fee_but_equity_does_not():
    fees = [charges.va_fee_percent(D(ltv), False, Lender()) for ltv in (100, 95, 90)]
    assert fees == [D("2.15"), D("1.5"), D("1.25")]
    assert charges.va_fee_percent(D(70), True, Lender()) == D("2.15")


def test_an_arm_moves_only_as_its_caps_allow():
    assert charges.arm_resets(D(6), D(20), 360, Lender()) == {60: 8, 66: 9, 72: 10, 78: 11}
    assert charges.arm_resets(D(6), D("3.5"), 360, Lender()) == {60: 4, 66: D("3.5")}
