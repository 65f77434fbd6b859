"""The real local models, on sentences that are not in the corpus."""

from dataclasses import replace

import pytest

from copilot.call import events as ev
from copilot.call.template import Item, Stage, Template
from copilot.judges.learning import lessons_from
from copilot.judges.local import LocalJudge
from copilot.live.judging import Judging
from copilot.live.record import Record
from copilot.plan.lessons import Lesson, read_lessons, save_lessons
from tests.support.calls import DISCOVERY, started, state_after, turns
from tests.support.sound import SAMPLE_TURNS


@pytest.fixture
def judged(models):
    def judged(*lines, template=DISCOVERY, lessons=()):
        record = Record(started(template))
        record.add(record.rules.fill_question())
        judging = Judging(record, LocalJudge(models.reader(), template, lessons))
        for turn in turns(*lines):
            record.add([turn])
            judging.turn_closed()
        state = record.snapshot()
        assert not state.faults
        return state

    return judged


def covered(state):
    return {item for item, progress in state.items.items() if progress.status == "covered"}


def plan(*items):
    return Template("own", "Own", "Learn.", (Stage("s", "Stage", items),))


def test_the_quote_is_the_clause_and_not_the_whole_turn(judged):
    state = judged(
        "Y: Thanks for joining.",
        "T: No trouble, sorry about the noise, they are digging up the road outside. For context,"
        " I'm the head of finance at the charity. Anyway, go ahead, I have until three.",
    )
    quote = state.items["role"].evidence.quote
    assert "head of finance" in quote and len(quote.split()) < 14


def test_your_story_about_another_customer_covers_nothing(judged):
    state = judged(
        "Y: One client with ninety staff was losing ten hours a week.", "T: Interesting."
    )
    assert covered(state) == set()


def test_a_dodged_item_is_mentioned_and_comes_back_in_other_words(judged):
    template = plan(DISCOVERY.items["budget"], DISCOVERY.items["timeline"])
    dodge = "Y: Have you got a budget for this?", "T: I'd rather not get into that today."
    state = judged(*dodge, template=template)
    assert (state.items["budget"].status, state.question.item) == ("mentioned", "timeline")
    state = judged(
        *dodge, "Y: And timing?", "T: We need it live by the first of June.", template=template
    )
    assert state.question.text == DISCOVERY.items["budget"].questions[1]


def test_the_question_digs_into_a_pain_that_was_just_named(judged):
    state = judged(
        "Y: How are things?", "T: Our biggest headache is that invoices keep getting lost."
    )
    assert state.question.item == "cost_of_problem" and "Get a number" in state.status.nudge


def test_the_question_turns_to_the_next_step_when_time_is_short(judged):
    lines = ["Y: Lovely weather there?", "T: It has rained all week, sadly."] * 3
    state = judged(*lines, template=replace(DISCOVERY, minutes=1))
    assert state.question.item == "next_step" and not state.status.on_track


def test_a_new_item_works_from_its_wording_alone(judged):
    template = plan(
        Item("a", "Allergies", "They say which foods they are allergic to.", ("Any allergies?",)),
        Item("b", "Guests", "They say how many guests are coming.", ("How many?",)),
        Item("c", "Deposit", "You tell them the deposit.", ("There is a deposit.",), "you"),
    )
    state = judged(
        "T: I should say that I'm allergic to peanuts and shellfish.",
        "Y: Noted. We take a deposit of two hundred dollars to hold the date.",
        template=template,
    )
    assert covered(state) == {"a", "c"}


def test_a_correction_replaces_the_answer(judged):
    state = judged(
        "Y: How many people is that?",
        "T: We have fifty people in the warehouse.",
        "Y: Fifty, okay.",
        "T: Sorry, no, I said fifty, it's actually twenty people.",
    )
    assert "twenty" in state.items["scale"].answer.quote
    assert "fifty people" in state.items["scale"].evidence.quote


def test_chapters_follow_the_topics(judged):
    state = judged(*(f"{turn['speaker'][0].upper()}: {turn['text']}" for turn in SAMPLE_TURNS))
    assert 3 <= len(state.chapters) <= 6
    assert any("Main difficulty" in chapter.title for chapter in state.chapters)


def test_the_users_corrections_teach_the_next_call(judged, models, tmp_path):
    lines = "Y: What do you do?", "T: I'm the head of finance here, on 415 555 0142."
    state = judged(*lines)
    state.apply(ev.Mark("role", False, 30))
    save_lessons(tmp_path, "discovery", "call", lessons_from(state, models.reader()))
    lessons = read_lessons(tmp_path, "discovery")
    assert [(lesson.item, lesson.covers) for lesson in lessons] == [("role", False)]
    assert "555" not in lessons[0].text and not read_lessons(tmp_path, "another")
    assert "role" not in covered(judged(*lines, lessons=lessons))


def test_a_tick_by_hand_is_learned_from_the_words_before_it(judged, models):
    lines = "Y: Is there money for this?", "T: Ask me after the harvest is in."
    state = state_after(*lines)
    state.apply(ev.Mark("budget", True, 30))
    (lesson,) = lessons = lessons_from(state, models.reader())
    assert lesson == Lesson("budget", lesson.text, True) and "harvest" in lesson.text
    assert "budget" not in covered(judged(*lines))
    assert "budget" in covered(judged(*lines, lessons=lessons))
