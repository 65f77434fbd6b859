from decimal import Decimal

import pytest

from copilot.review.loan.amounts import amounts_in


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("four twenty-five", "425"),
        ("seven-oh-five", "705"),
        ("two forty-nine nine", "249.9"),
        ("twenty-three fifty", "2350"),
        ("thirty-eight hundred", "3800"),
        ("a hundred and sixty thousand", "160000"),
        ("one hundred sixty-three thousand, four hundred", "163400"),
        ("85k", "85000"),
        ("$287,500", "287500"),
        ("1.2 million", "1200000"),
        ("half a million", "500000"),
        ("six and five eighths", "6.625"),
        ("six and an eighth", "6.125"),
        ("6 7/8", "6.875"),
        ("five point eight seven five", "5.875"),
    ],
)
def test_amounts_are_read_as_people_say_them(said, value):
    assert [amount.value for amount in amounts_in(f"It's {said} now")] == [Decimal(value)]


def test_thousands_are_implied_only_where_they_were_not_said():
    short, whole = amounts_in("four twenty-five, or 4k")
    assert short.within(50_000, 9_000_000, 1000) == 425_000
    assert whole.within(50_000, 9_000_000, 1000) is None
