"""The scribe, marketing and the real scanner, on new sentences. The call is on a Wednesday."""

from datetime import datetime

import pytest

from copilot.call import events as ev
from copilot.call.brief import Brief, Contact
from copilot.call.state import fold
from copilot.review import marketing, receptionist, scribe
from copilot.review.context import Context
from tests.support.calls import started, turns

THURSDAY, FRIDAY, MONDAY = "2027-01-14", "2027-01-15", "2027-01-18"


@pytest.fixture
def drafts(models):
    def drafts(*lines, events=(), agent=scribe.run, span=None, **fields):
        state = fold([started(**fields), *turns(*lines), *events])
        context = Context(state, datetime.fromisoformat(state.started.started), models.reader())
        found = agent(context, span or range(len(lines)))
        assert all(d.quote and d.quote in state.turns[d.turn].text for d in found)
        return found

    return drafts


def of(kind, drafts):
    return [draft for draft in drafts if draft.type == kind]


@pytest.mark.parametrize(
    ("lines", "wanted"),
    [
        (["Y: I'll send you the pricing by Friday."], [("you", "Send the pricing", FRIDAY)]),
        (
            ["Y: I'll email the deck tomorrow and ask legal about the clause by Monday."],
            [("you", "Email the deck", THURSDAY), ("you", "Ask legal about the clause", MONDAY)],
        ),
        (
            ["T: I'll find the old lease and send it to you by Friday."],
            [("them", "Find the old lease and send it to us", FRIDAY)],
        ),
        (
            ["Y: Could you upload your pay stubs?", "T: Sure, I'll do that tomorrow."],
            [("them", "Upload their pay stubs", THURSDAY)],
        ),
        (
            ["T: Can you send me a case study?", "Y: Of course.", "T: By when?", "Y: Friday."],
            [("you", "Send a case study", FRIDAY)],
        ),
        (
            ["Y: I'll send the quote tomorrow. Actually, make that Monday."],
            [("you", "Send the quote", MONDAY)],
        ),
        (
            [
                "Y: I'll put together a proposal.",
                "T: And I'll export our order history.",
                *["Y: How was the trip?", "T: Long, and it rained."] * 3,
                "Y: So to recap, I'll send the proposal by Friday, and you'll get me the order"
                " history by Monday.",
                "T: That's right.",
            ],
            [
                ("you", "Put together a proposal", FRIDAY),
                ("them", "Export their order history", MONDAY),
            ],
        ),
        (
            ["Y: I'll send the security report.", "T: Good.", "Y: You'll have it by Friday."],
            [("you", "Send the security report", FRIDAY)],
        ),
        (
            ["Y: Would you like me to send a sample contract?", "T: Yes, please."],
            [("you", "Send a sample contract", None)],
        ),
        (
            ["Y: I'll send the invite.", "T: Thanks.", "Y: And I'll send the price list tomorrow."],
            [("you", "Send the invite", None), ("you", "Send the price list", THURSDAY)],
        ),
        (
            ["Y: I'll send the checklist.", "T: Thanks.", "Y: Shall we meet again?", "T: Friday."],
            [("you", "Send the checklist", None)],
        ),
    ],
)
def test_each_task_is_listed_once_with_its_owner_and_date(drafts, lines, wanted):
    found = of("action_item", drafts(*lines))
    assert [(d.fields["owner"], d.text, d.fields["due"]) for d in found] == wanted
    assert found[0].turn == 0


@pytest.mark.parametrize(
    "lines",
    [
        ["Y: Let me share my screen. I'll pull up the report now."],
        ["T: Usually I'll email the drivers the night before."],
        ["T: If we ever went ahead, I'll send you the lot."],
        ["Y: I'll call you Tuesday at two.", "T: I'll be there, and I'll bring the owner along."],
        ["Y: Could you send me the contract?", "T: No, I can't share that."],
        ["Y: I'll send the brochure today.", "T: Don't bother, I have one."],
        ["Y: I'll send the brochure today. Actually, scratch that."],
        ["Y: Can you tell me how it works today?", "T: Sure, we use paper."],
        ["T: I'll be honest, I'll have to think about it."],
        ["Y: Can you give me your date of birth?", "T: Sure, it's the first of May."],
    ],
)
def test_what_binds_nobody_after_the_call_is_no_task(drafts, lines):
    assert not of("action_item", drafts(*lines))


def test_a_task_can_fall_to_somebody_who_is_not_on_the_call(drafts):
    found = drafts("Y: My processor will order the appraisal on Monday.")
    assert of("action_item", found)[0].fields == {
        "owner": "you",
        "assignee": "processor",
        "due": MONDAY,
    }
    assert "Our processor will order the appraisal" in of("email", found)[0].text


CALL = (
    "Y: Hi Dana, this is Omar from Fleetly.",
    "T: We lose ten hours a week on our rotas. We have fifty drivers.",
    "T: Sorry, it's sixty drivers. Our budget is twenty thousand dollars.",
    "Y: I'll send you the quote by Friday. Shall we meet on Monday at ten?",
    "T: Yes, Monday at ten works. I'll send you our rota tomorrow.",
)
FOUND = (
    ev.Tick("cost_of_problem", "covered", 1, "We lose ten hours a week on our rotas", 1),
    ev.Tick("scale", "covered", 1, "We have fifty drivers", 1),
    ev.Correction("scale", 2, "it's sixty drivers", 2),
    ev.Tick("budget", "covered", 2, "Our budget is twenty thousand dollars", 2),
    ev.Chapter(0, "What it costs · Budget", 0),
)


def test_the_summary_gives_the_corrected_answer_and_what_was_agreed(drafts):
    (summary,) = of("summary", drafts(*CALL, events=FOUND))
    for part in "Omar (you) and Dana", "(1 min)", "What it costs; Budget", "sixty", "10:00 AM":
        assert part in summary.text
    assert "fifty" not in summary.text


def test_the_email_has_their_name_and_specifics_but_nothing_private(drafts):
    (email,) = of("email", drafts(*CALL, events=FOUND))
    assert email.text.startswith("Hi Dana,") and email.text.endswith("Omar")
    for part in "You lose ten hours a week on your rotas", "Send me your rota", "January 18 at 10":
        assert part in email.text
    assert "twenty thousand" not in email.text


def test_a_name_is_never_guessed(drafts):
    two = Brief(contacts=(Contact("Ana Ruiz"), Contact("Bo Lind")))
    assert of("email", drafts("Y: Hello there.", brief=two))[0].text.startswith("Hello,")
    one = Brief(contacts=two.contacts[:1])
    assert of("email", drafts("Y: Hello there.", brief=one))[0].text.startswith("Hi Ana,")


def test_notes_say_what_is_new_changed_open_and_owed(drafts):
    memory = ev.Memory(
        known=(ev.Recalled("we have forty drivers", "2026-12-01", "old", "scale"),),
        owed=(ev.Recalled("I'll send the map", "2026-12-01", "old", owner="you"),),
    )
    (note,) = of("note", drafts(*CALL, events=FOUND, memory=memory))
    new, changed, still_open, owed = note.text.split("\n\n")
    assert "ten hours" in new and "sixty" in changed and "forty" in changed
    assert "Timeline" in still_open and "the map" in owed


def test_only_the_last_chunk_speaks_for_the_whole_call(drafts):
    assert [draft.type for draft in drafts(*CALL, span=range(4))] == ["action_item"]
    assert drafts() == []


def test_the_receptionists_failure_does_not_cost_the_summary(drafts, monkeypatch):
    monkeypatch.setattr(receptionist, "run", lambda *_: 1 / 0)
    assert of("summary", drafts(*CALL))


def test_marketing_quotes_their_praise_and_asks_for_permission(drafts):
    praise = (
        "This is the first tool my drivers have ever thanked me for, it gave me my weekends back."
    )
    found = drafts(*CALL, f"T: {praise}", events=FOUND, agent=marketing.run)
    assert [draft.type for draft in found] == ["testimonial", "story", "content_idea"]
    assert all(draft.quote == praise and draft.fields["needs_permission"] for draft in found)
    assert "ten hours" in found[1].text


@pytest.mark.parametrize(
    "line",
    [
        "T: It's the worst support I have ever had, and I never want to feel like that again.",
        "T: Yours is the best I've ever seen, but it's far too expensive for us.",
        "Y: Customers tell us it's the best thing they have ever bought.",
    ],
)
def test_marketing_takes_no_complaint_and_none_of_your_own_words(drafts, line):
    assert drafts(line, agent=marketing.run) == []
