import pytest

from copilot.call.names import Names

KNOWN = ["Okta", "RouteWise", "Slack", "Brightline HR", "Karen", "Zendesk", "Certiva"]
NAMES = Names({name: name for name in KNOWN}, lambda word: word != "certiver")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("We looked at ACTOR last year.", ["Okta"]),
        ("It's route wise, mostly, and Zen desk's chat.", ["RouteWise", "Zendesk"]),
        ("We had a demo of Root Wise.", ["RouteWise"]),
        ("They use bright line H R.", ["Brightline HR"]),
        ("We had a quote from certiver.", ["Certiva"]),
        ("We talk in Slack.", ["Slack"]),
        ("Cut me some slack, he is an actor.", []),
        ("Take the other route. Wise move.", []),
    ],
)
def test_a_name_is_found_by_its_sound_and_an_ordinary_word_is_not(text, names):
    assert [mention.name for mention in NAMES.find(text)] == names


def test_repair_mends_spelling_but_never_swaps_one_person_for_another():
    assert (
        NAMES.repair("Ask Corinne about route wise's price.")
        == "Ask Corinne about RouteWise's price."
    )
