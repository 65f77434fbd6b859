import pytest

from copilot.privacy.conversation import mask_lines

ACCOUNT = (
    "My member number's four four seven one nine.",
    "I'll email the numbers. Come in Saturday?",
)


@pytest.mark.parametrize(
    "line",
    [
        "Saturday at ten-thirty, if that's open.",
        "Ten-thirty Saturday, you're booked.",
        "By two fifteen.",
    ],
)
def test_a_meeting_time_is_kept_just_after_an_account_number(line):
    assert mask_lines([*ACCOUNT, line])[-1] == line


def test_last_digits_that_sound_like_a_time_are_still_masked():
    assert mask_lines(["The last four of your account?", "Ten thirty."])[-1] == "[ACCOUNT]."
