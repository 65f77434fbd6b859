from hypothesis import given
from hypothesis import strategies as st

from copilot.call import events as ev
from copilot.call.proposal import Advice, Ask, Finding, Pass, Proposal, Topic
from copilot.call.rules import Rules
from copilot.call.state import CallState, fold
from tests.support.calls import started, turns


class Call:
    def __init__(self, *lines):
        self.events = [started()]
        self.state = CallState(self.events[0])
        self.rules = Rules(self.state)
        self.sequence = self.first = 0
        self.add(self.rules.fill_question())
        self.say(*lines)

    def add(self, events):
        before = len(self.events)
        for event in events:
            self.state.apply(event)
            self.events.append(event)
        return self.events[before:]

    def say(self, *lines):
        self.add(turns(*lines, first=len(self.state.turns)))

    def begin_pass(self, judge="local"):
        self.sequence += 1
        run = Pass(judge, self.sequence, self.first, len(self.state.turns) - 1)
        self.first = run.heard + 1
        return run

    def propose(self, *findings, run=None, **parts):
        return self.add(self.rules.decide(run or self.begin_pass(), Proposal(findings, **parts)))


def covered(item, quote):
    return Finding(item, "covered", quote)


def test_a_tick_keeps_the_transcripts_own_spelling():
    call = Call("T: Well, I do the books, mostly.")
    tick = call.propose(covered("role", "i DO the books"))[0]
    assert tick == ev.Tick("role", "covered", 0, "I do the books", 0)


def test_no_tick_without_a_quote_in_the_transcript():
    call = Call("T: I do the books.")
    assert call.propose(covered("role", "I run finance"), covered("nonsense", "the books")) == []


def test_your_words_never_cover_what_they_must_say():
    assert Call("Y: So you do the books?").propose(covered("role", "you do the books")) == []


def test_quotes_are_two_to_forty_words_with_their_signs():
    call = Call("T: It costs $4,000 or 12% of sales.", "T: Forty.", "T: " + "word " * 60)
    ticks = call.propose(
        covered("cost_of_problem", "4,000 or 12"),
        covered("scale", "forty"),
        covered("budget", "sales"),
        covered("value", "word " * 55),
    )
    assert [tick.quote for tick in ticks[:3]] == ["$4,000 or 12%", "Forty.", "of sales."]
    assert len(ticks[3].quote.split()) == 40


def test_a_quote_across_two_turns_keeps_its_larger_part():
    call = Call("T: We have about.", "T: Sixty staff in all.")
    tick = call.propose(covered("scale", "about sixty staff in all"))[0]
    assert (tick.turn, tick.quote) == (1, "Sixty staff in all")


def test_a_correction_stands_beside_the_first_quote():
    call = Call("T: We have fifty vans.")
    call.propose(covered("scale", "fifty vans"))
    call.say("T: Sorry, actually twenty vans.")
    assert call.propose(covered("scale", "twenty vans")) == []
    call.propose(Finding("scale", "corrected", "actually twenty vans"))
    progress = call.state.items["scale"]
    assert (progress.evidence.quote, progress.answer.quote) == (
        "fifty vans",
        "actually twenty vans",
    )


def test_the_same_evidence_never_ticks_again_after_an_untick():
    call = Call("T: I do the books here.")
    call.propose(covered("role", "I do the books"))
    call.add(call.rules.mark("role", False, 9))
    call.say("T: As I said, I do the books. I am the controller.")
    assert call.propose(covered("role", "I do the books"), covered("role", "books here")) == []
    assert call.propose(covered("role", "I am the controller"))[0].status == "covered"


def test_a_stale_result_merges_its_ticks_and_nothing_else():
    call = Call("T: We have fifty vans.")
    old = call.begin_pass()
    call.say("T: And more.")
    call.propose(advice=Advice(True, "New", ""))
    late = call.propose(
        covered("scale", "fifty vans"),
        run=old,
        ask=Ask("budget", "Money?"),
        advice=Advice(True, "Old", ""),
        topic=Topic("Old", 0),
    )
    assert [type(event) for event in late] == [ev.Tick]


def test_own_words_never_move_the_question():
    call = Call("T: Hello there.")
    call.propose()
    call.say("Y: Let me tell you about us.", "T: Mm-hm.")
    assert call.propose(ask=Ask("budget", "Money?")) == []
    call.say("T: Money is tight.")
    assert call.propose(ask=Ask("budget", "Money?")) == [ev.Question("budget", "Money?", 3)]


def test_a_covered_or_skipped_question_is_replaced_at_once():
    call = Call("T: I do the books.")
    assert call.propose(covered("role", "I do the books"))[-1].item == "current_process"
    assert call.add(call.rules.skip(9))[-1].item == "current_tools"
    call.say("T: Anyway.")
    assert call.propose(ask=Ask("current_process", "How?")) == []


def test_finished_chapters_are_frozen():
    call = Call("Y: Hi.", "T: Hello there.", "Y: Vans?")
    for topic in Topic("Hello", 0), Topic("Vans", 2), Topic("Rewritten", 0), Topic("Fleet", 2):
        call.propose(topic=topic)
    assert call.state.chapters == [ev.Chapter(0, "Hello", 0), ev.Chapter(1, "Fleet", 2)]


ITEMS = st.sampled_from(["role", "current_process", "next_step", "unknown"])
PHRASES = st.sampled_from(["I do the books", "fifty vans", "Mm-hm", "on Tuesday?", "never said"])
FINDINGS = st.builds(
    Finding, ITEMS, st.sampled_from(["mentioned", "covered", "corrected"]), PHRASES
)
PROPOSALS = st.builds(
    Proposal,
    st.lists(FINDINGS, max_size=3).map(tuple),
    st.none() | st.builds(Ask, ITEMS, st.sampled_from(["One?", "Two?"])),
    st.none() | st.builds(Advice, st.booleans(), PHRASES, PHRASES),
    st.none() | st.builds(Topic, PHRASES, st.integers(-1, 8)),
)
STEPS = st.one_of(
    st.tuples(st.just("say"), st.sampled_from("YT"), PHRASES.filter(lambda p: p != "never said")),
    st.tuples(st.just("begin"), st.sampled_from(["local", "claude"])),
    st.tuples(st.just("finish"), st.integers(0, 3), PROPOSALS),
    st.tuples(st.just("mark"), ITEMS.filter(lambda item: item != "unknown"), st.booleans()),
    st.tuples(st.just("skip")),
)
RANK = {"pending": 0, "mentioned": 1, "covered": 2}


@given(st.lists(STEPS, min_size=15, max_size=60))
def test_the_rules_hold_for_any_judges_in_any_order(steps):
    call, running, newest = Call("T: I do the books"), [], {}
    for kind, *args in steps:
        if kind == "say":
            call.say(f"{args[0]}: {args[1]}")
        elif kind == "mark":
            call.add(call.rules.mark(*args, 0))
        elif kind == "skip":
            call.add(call.rules.skip(0))
        elif kind == "begin":
            running.append(call.begin_pass(args[0]))
        else:
            run = running.pop(args[0] % len(running)) if running else call.begin_pass()
            before = call.state.snapshot()
            events = call.add(call.rules.decide(run, args[1]))
            stale = run.sequence < newest.get(run.judge, 0)
            newest[run.judge] = max(run.sequence, newest.get(run.judge, 0))
            check_pass(before, call.state, run, events, stale)
    assert fold(call.events).items == call.state.items


def check_pass(before, after, run, events, stale):
    for item, was in before.items.items():
        assert RANK[after.items[item].status] >= RANK[was.status]
        assert was.status != "covered" or after.items[item].evidence == was.evidence
    for event in events:
        if isinstance(event, ev.Tick | ev.Correction):
            assert event.quote in after.turns[event.turn].text
            assert before.items[event.item].first_valid_turn <= event.turn <= run.heard
        assert not (stale and isinstance(event, ev.Status | ev.Chapter))
    shown = before.question
    if shown and after.question != shown and after.items[shown.item].status != "covered":
        heard = [t for t in after.transcript.said_since(run.first) if t.index <= run.heard]
        assert not stale and any(turn.speaker == "them" for turn in heard)
    finished = before.chapters[:-1]
    assert after.chapters[: len(finished)] == finished
