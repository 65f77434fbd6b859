import pytest
from hypothesis import given
from hypothesis import strategies as st

from copilot.errors import CopilotError
from copilot.plan.drafting import draft_template
from copilot.plan.template_faults import faults_of
from tests.support.ticking import ticked

AGENDA = """# Acme kickoff

Attendees: Ana, Bo
Goal: Agree the scope.

## Opening (5 min)
- Introductions

## Discovery (20 min)
1. What's your budget?  Who signs off? Why?
2) How do you handle **invoices** today?

## Close – 10 minutes
* [ ] Explain pricing
* Next steps
* Anything else?
"""


def shape(text):
    return {s.title: [item.title for item in s.items] for s in draft_template(text).stages}


def test_an_agenda_gives_the_name_goal_length_stages_and_speakers():
    template = draft_template(AGENDA)
    assert (template.name, template.goal) == ("Acme kickoff", "Agree the scope.")
    assert template.minutes == 35
    assert shape(AGENDA) == {
        "Opening": ["Introductions"],
        "Discovery": ["Budget", "Who signs off", "How they handle invoices"],
        "Close": ["Explain pricing", "Next steps", "Anything else"],
    }
    assert template.items["who_signs_off"].questions == ("Who signs off? Why?",)
    assert template.items["explain_pricing"].speaker == "you"
    assert [item.id for item in template.items.values() if item.closing] == ["next_steps"]


def test_line_ends_and_invisible_marks_change_nothing():
    pasted = "\ufeff" + AGENDA.replace("\n", "\r\n").replace("- ", "-\u00a0\u200b")
    assert draft_template(pasted) == draft_template(AGENDA)


@pytest.mark.parametrize(
    "text",
    [
        "Money:\nWhat is your budget?\nPeople:\nWho decides?",
        "**Money**\n• What is your budget?\n\n**People**\n• Who decides?",
        "Money\n\tWhat is your budget?\nPeople\n\tWho decides?",
        "Sales call\n\nMoney\n- Budget\n\nPeople\n- Who decides?",
        "Agenda:\n1. Money\n   a. Budget\n2. People\n   a. Who decides?",
        "1. Money\n1.1 Budget\n2. People\n2.1 Who decides?",
        "- Money\n  - Budget\n- People\n  - Who decides?",
        "MONEY\nWhat is your budget?\n\nPeople\nWho decides?",
        "10:00-10:15 Money\n- Budget\n10:15 People\n- Who decides?",
    ],
)
def test_headings_are_found_however_they_are_written(text):
    stages = {title.title(): items for title, items in shape(text).items()}
    assert stages == {"Money": ["Budget"], "People": ["Who decides"]}


@pytest.mark.parametrize(
    "text",
    [
        "Budget?\nWho decides?",
        "what is your budget\n\n\nwho decides",
        "Q1: What is your budget?\nQ2: Who decides?",
        "1. Budget 2. Who decides?",
        "1. Budget\n2. Who decides?",
        "Questions for Acme\nWhat is your budget? Who decides?",
        "Budget: how much can you spend?\n---\nWho decides? (2 min)",
        "Hi Sam,\n\nWhat is your budget?, Who decides?\n\nThanks,\nJo",
        "- Budget\n- Budget\n- Who decides?",
    ],
)
def test_a_flat_list_is_one_stage(text):
    assert shape(text) == {"Questions": ["Budget", "Who decides"]}


def test_a_wrapped_line_is_one_question():
    first = "What would have to be true for you to move the whole team"
    (item,) = draft_template(f"{first}\nacross this year?").items.values()
    assert item.questions == (f"{first} across this year?",)


def test_a_time_on_one_point_is_not_the_length_of_the_call():
    assert draft_template("- Budget (5 min)\n- Timeline\n- Team").minutes == 30


@pytest.mark.parametrize(
    ("point", "covered_when"),
    [
        ("So, when do you want to start?", "They say when they want to start."),
        ("Are you hiring?", "They say whether they are hiring."),
        ("What does that cost you?", "They say what that costs them."),
        ("Can you tell me about your team?", "They describe their team."),
        ("Find out who decides", "They say who decides."),
        ("Where did you study?", "They answer the question “Where did you study?”"),
        ("¿Cuál es su presupuesto?", "They answer the question “¿Cuál es su presupuesto?”"),
        ("Don't forget to mention the SLA", "You mention the SLA."),
        ("Pricing: explain the tiers", "You explain the tiers."),
        ("How does your sales team work?", "They say how their sales team works."),
        ("Explain pricing", "You explain pricing."),
        ("Explain your approval process", "They describe their approval process."),
    ],
)
def test_a_point_is_reported_as_what_its_speaker_says(point, covered_when):
    (item,) = draft_template(point).items.values()
    assert item.covered_when == covered_when


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n- \n---", "nothing to draft"),
        ("a" * 50_001, "50,000"),
        ("".join(f"Is it {n}?\n" for n in range(201)), "201 items"),
        ("word " * 200, "900 characters"),
    ],
    ids=["empty", "long", "many", "long line"],
)
def test_what_cannot_be_drafted_is_refused_with_the_cause(text, cause):
    with pytest.raises(CopilotError, match=cause):
        draft_template(text)


PIECES = [*"\n\n  ?:.#-*()é预\0\ud800", "1. ", "What ", "do you ", "Ask ", "(5 min)", "the ", "is "]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_paste_is_refused_or_gives_whole_items(text):
    try:
        template = draft_template(text)
    except CopilotError:
        return
    items = [item for stage in template.stages for item in stage.items]
    assert len(items) == len(template.items) and all(stage.items for stage in template.stages)
    assert not faults_of(template)
    assert repr(template).encode() and template.minutes >= 1


def test_the_local_judge_ticks_a_draft(models):
    lines = "Y: What's your budget?", "T: About forty thousand."
    assert ticked(models.reader(), draft_template(AGENDA), *lines) == {"budget"}
