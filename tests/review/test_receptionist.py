from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest
from icalendar import Calendar

from copilot.call.events import Started, Turn
from copilot.call.state import fold
from copilot.judges.reader import Reader
from copilot.plan.templates import find_template
from copilot.review import receptionist
from copilot.review.artifact import Artifact, Step
from copilot.review.calendar import to_ics
from copilot.review.claude import with_claude
from copilot.review.context import Context
from copilot.review.dates import due_date
from copilot.services.budget import Budget
from copilot.services.settings import Settings
from tests.support.claude_server import KEY, ClaudeServer

WEDNESDAY = datetime.fromisoformat("2027-01-13T10:00-06:00")
reader = cache(Reader)


def call(script):
    """Turns are parted by " / ", and the user speaks first."""
    said = enumerate(script.split(" / "))
    turns = [Turn(n, ("you", "them")[n % 2], n * 5, n * 5 + 4, text) for n, text in said]
    started = Started("call", "", find_template("discovery", Path("none")))
    return Context(fold([started, *turns]), WEDNESDAY, reader()), range(len(turns))


def starts(drafts):
    return [
        d.fields["start"][5:].replace(":00-", "-") if d.fields["start"] else "?" for d in drafts
    ]


@pytest.mark.parametrize(
    ("words", "due"),
    [
        ("right after this call", "01-13"),
        ("tomorrow morning", "01-14"),
        ("by the end of the week", "01-15"),
        ("end of next week", "01-22"),
        ("by the end of the month", "01-31"),
        ("next Tuesday", "01-19"),
        ("a week from Thursday", "01-21"),
        ("by the twenty-first", "01-21"),
        ("Thursday the 21st", "01-21"),
        ("in three business days", "01-18"),
        ("the deck for Tuesday's demo by Friday", "01-15"),
        ("next week", None),
        ("the second option", None),
        ("February 30th", None),
        ("Friday the 21st", None),
    ],
)
def test_a_deadline_is_resolved_from_the_day_of_the_call(words, due):
    day = due_date(f"I'll send {words}.", WEDNESDAY)
    assert (day and f"{day:%m-%d}") == due


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("Can we talk Tuesday at two thirty? / Sure.", ["01-19T14:30-06:00"]),
        ("can we talk tuesday at 230 p.m. / yeah that works", ["01-19T14:30-06:00"]),
        ("Can we meet Monday at ten or Tuesday at three? / Tuesday works.", ["01-19T15:00-06:00"]),
        (
            "A demo Tuesday at ten? / Tuesday's no good. Wednesday, same time? / Perfect.",
            ["01-20T10:00-06:00"],
        ),
        ("Can we talk Friday? / Sure, what time? / Half two? / Fine.", ["01-15T14:30-06:00"]),
        (
            "Can we talk Friday at ten? / Yes. / Great. / Actually, I can't do Friday. How about"
            " Monday at noon? / Monday at noon works. / Bye. / See you Monday.",
            ["01-18T12:00-06:00"],
        ),
        (
            "Hello. / We're based in Denver. / Can we talk Tuesday at two, your time? / Yes.",
            ["01-19T14:00-07:00"],
        ),
        ("Can we talk March 16th at ten Eastern? / Yes.", ["03-16T10:00-04:00"]),
        (
            "Can we talk Friday at ten? / Yes. / And could we do the demo Tuesday at one? / Sure.",
            ["01-15T10:00-06:00", "01-19T13:00-06:00"],
        ),
        ("Let's talk again next week. / Sounds good.", ["?"]),
        ("Can we talk Friday at ten? / No, sorry.", []),
        ("Can we talk Friday at ten? / Let me check and get back to you.", []),
        ("Who decides? / Our board meets Tuesday at ten. / Okay, great.", []),
        ("I'll send the quote by Friday at noon. / Great.", []),
        ("Can we talk Friday at ten? / Okay, look, I don't want to book anything yet.", []),
        ("Can we talk Friday at ten? / That works, but Dana can't join.", ["01-15T10:00-06:00"]),
        ("I have Monday at ten or Friday at three. / The Friday one.", ["01-15T15:00-06:00"]),
        ("Can we talk Friday at ten? / Yes. / Good luck today. / Thanks.", ["01-15T10:00-06:00"]),
        ("We spoke on Monday at ten. / Yes.", []),
    ],
)
def test_only_what_was_agreed_is_kept(script, expected):
    assert starts(receptionist.run(*call(script))) == expected


def test_a_calendar_holds_the_appointments_that_were_not_rejected():
    [draft] = receptionist.run(*call("Can we talk for an hour, Tuesday at two? / Sure."))
    artifacts = [Artifact(s, draft, (Step(s, "", "user"),)) for s in ("approved", "rejected")]
    [event] = Calendar.from_ical(to_ics(artifacts)).events
    assert event.start == datetime.fromisoformat("2027-01-19T14:00-06:00")
    assert event.duration.seconds == 3600


@pytest.fixture
def claude(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)

    @contextmanager
    def connect(name, report, local=lambda *_: []):
        with ClaudeServer(lambda _: report) as server:
            settings = Settings(claude_url=server.url)
            yield server, with_claude(name, local, settings, Budget(settings))

    return connect


@pytest.mark.parametrize(("time", "start"), [("three", "15"), ("nine", "14")])
def test_claude_may_choose_only_a_time_that_was_said(claude, time, start):
    plan = {"turn": 0, "quote": "talk Tuesday", "kind": "demo", "day": "Tuesday", "time": time}
    with claude("receptionist", {"meetings": [plan]}, receptionist.run) as (_, agent):
        drafts = agent(*call("We have three sites. Can we talk Tuesday at two? / Sure."))
    assert starts(drafts) == [f"01-19T{start}:00-06:00"]


def test_the_local_result_stands_when_claude_fails(claude):
    with claude("receptionist", {"meetings": []}, receptionist.run) as (server, agent):
        server.fail(529)
        assert starts(agent(*call("Can we talk Tuesday at two? / Sure."))) == ["01-19T14:00-06:00"]


def test_claude_sees_no_personal_detail_and_its_actions_must_be_borne_out(claude):
    action = {"turn": 0, "quote": "ring [PHONE] by Friday", "owner": "you", "due": "by Friday"}
    actions = [
        action | {"text": "Ring them"},
        action | {"text": "Give a 20% discount"},
        action | {"text": "Visit", "quote": "never said"},
    ]
    with claude("scribe", {"actions": actions}) as (server, agent):
        [draft] = agent(*call("I'll ring 312-555-0147 by Friday. / Thanks."))
    assert (draft.quote, draft.fields["due"]) == ("ring 312-555-0147 by Friday", "2027-01-15")
    assert b"555-0147" not in server.received


def test_claude_cannot_flag_a_protected_characteristic(claude):
    risk = {"turn": 1, "category": "income", "severity": "low", "mitigation": "Ask for pay stubs."}
    risks = [
        risk | {"quote": q, "text": "Income may fall."} for q in ("I'm pregnant", "hours vary")
    ]
    with claude("underwriter", {"risks": risks}) as (_, agent):
        assert [d.quote for d in agent(*call("And? / I'm pregnant. My hours vary."))] == [
            "hours vary"
        ]


def test_claude_may_quote_only_their_praise(claude):
    praise = [{"turn": 0, "quote": "It is superb"}, {"turn": 1, "quote": "We love it"}]
    with claude("marketing", {"praise": praise}) as (_, agent):
        [draft] = agent(*call("It is superb. / We love it."))
    assert (draft.turn, draft.fields) == (1, {"needs_permission": True})
