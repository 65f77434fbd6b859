from dataclasses import replace

from copilot.call import events as ev
from copilot.call.gaps import gaps
from copilot.call.state import fold
from copilot.call.statistics import statistics
from tests.support.calls import DISCOVERY, started, turns

LATER = DISCOVERY.stages[2]


def timed(*lines):
    return fold([started(), *(ev.Turn(index, *line) for index, line in enumerate(lines))])


def asked(*events):
    return {stage: n for stage, n in statistics(fold(events)).questions.items() if n}


def test_a_question_belongs_to_the_stage_of_its_answer_else_to_the_one_under_way():
    said = turns(
        "Y: How are you?",
        "T: Fine. Are you well?",
        "Y: What does that cost?",
        "T: A great deal.",
        "Y: Why is that? Since when?",
        "T: Hard to say.",
        "Y: What is your job?",
        "T: Bit of everything.",
    )
    covered = ev.Tick(LATER.items[0].id, "covered", 3, "great deal", 3)
    raised = ev.Tick("role", "mentioned", 7, "of everything", 7)
    assert asked(started(), *said, covered, raised) == {"situation": 2, LATER.id: 3}


def test_a_listening_noise_neither_interrupts_nor_ends_a_monologue():
    found = statistics(
        timed(("them", 0, 20, "We do a lot."), ("you", 5, 6, "Mm-hm."), ("them", 21, 40, "More."))
    )
    assert found.interruptions == {"you": 0, "them": 0}
    assert (found.longest_monologue.who, found.longest_monologue.seconds) == ("Them", 40)


def test_a_long_silence_ends_a_monologue():
    found = statistics(timed(("you", 0, 5, "One moment."), ("you", 300, 310, "I am back.")))
    assert (found.longest_monologue.turn, found.longest_monologue.seconds) == (1, 10)


def test_only_the_side_that_cut_in_interrupted():
    state = timed(
        ("them", 0, 10, "We were going to"),
        ("them", 10.2, 12, "look at it"),
        ("you", 8, 20, "Let me stop you there."),
        ("them", 19.8, 25, "That was a handover."),
    )
    assert statistics(state).interruptions == {"you": 1, "them": 0}


def test_one_microphone_gives_no_talk_share_or_interruptions():
    said = [replace(t, voice="unattributed") for t in turns("T: What is it?", "T: A van.")]
    found = statistics(fold([started(one_microphone=True), *said]))
    assert (found.talk_share, found.interruptions, found.questions["situation"]) == (None, None, 1)


def test_a_call_with_no_speech_has_empty_statistics():
    found = statistics(timed())
    assert (found.talk_share, found.longest_monologue, found.pace["you"]) == (None, None, None)


def test_gaps_are_the_open_items_and_one_that_came_up_is_asked_in_other_words():
    events = [ev.Tick("role", "mentioned", 0, "my job", 0), ev.Mark("scale", True, 9)]
    found = {g.item.id: g for g in gaps(fold([started(), *turns("T: Ah, my job."), *events]))}
    assert set(found) == set(DISCOVERY.items) - {"scale"}
    role, tools = found["role"], found["current_tools"]
    assert (role.status, role.question) == ("mentioned", role.item.questions[1])
    assert (tools.status, tools.question) == ("pending", tools.item.questions[0])
    assert next(iter(found.values())).item.priority == "high"
