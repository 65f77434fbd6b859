import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from copilot.cli.main import main
from copilot.crm.courier import SETTLE_S
from copilot.services import folders
from copilot.services.keys import VARIABLES
from copilot.services.settings import change_settings
from copilot.workflows import reviewing
from copilot.workflows.library import delete_call
from copilot.workflows.sending import flush_outbox, send, send_automatically
from tests.support.command import COMMAND
from tests.support.crm import CALL, MEETING, SUMMARY, TASK, save_review

ALL = ["meeting", "note", "task"]
one = pytest.mark.parametrize("crm", ["hubspot"], indirect=True)


def test_only_what_is_approved_leaves_masked_and_once(crm):
    save_review()
    with ThreadPoolExecutor() as pool:
        assert sum(pool.map(lambda _: send(CALL, crm.chosen).sent, range(3))) == 3
    assert crm.kinds == ALL
    wire = b"".join(request.body for request in crm.requests)
    assert b"[PHONE]" in wire
    assert not any(words in wire for words in (b"555", b"late payment", b"Hello Dana"))
    assert [a.state for a in reviewing.load(CALL).artifacts[:3]] == ["delivered"] * 3


@one
def test_nothing_leaves_until_it_is_sent_or_sending_is_automatic(crm):
    save_review()
    assert main(["approve", CALL, "note"]) == 0
    assert flush_outbox(crm.chosen).ok and not crm.requests
    change_settings(auto_send=True)
    assert main(["approve", CALL, "note"]) == 0 and len(crm.made) == 4


def test_a_process_killed_between_request_and_reply_writes_nothing_twice(crm, clock):
    save_review()
    crm.mishaps = [None, "hang"]
    with subprocess.Popen([*COMMAND, "send", CALL]) as process:
        reached = crm.hanging.wait(20)
        process.kill()
    assert reached and crm.kinds == ["note", "task"]
    clock.now += SETTLE_S + 90
    assert flush_outbox(crm.chosen).sent == 2
    assert crm.kinds == ALL


@pytest.mark.parametrize("crm", ["hubspot", "salesforce"], indirect=True)
@pytest.mark.parametrize("artifact", [SUMMARY, MEETING], ids=["note", "meeting"])
def test_a_write_whose_reply_was_lost_is_found_and_not_repeated(crm, artifact):
    save_review(artifact)
    crm.mishaps = ["drop"]
    assert send(CALL, crm.chosen).waiting == 1
    assert send(CALL, crm.chosen).sent == len(crm.made) == 1


@one
@pytest.mark.parametrize("mishap", ["lose", (502, None), (201, "<html>")])
def test_an_unanswered_write_is_repeated_only_once_it_cannot_still_arrive(crm, clock, mishap):
    save_review(TASK)
    crm.mishaps = [mishap]
    send(CALL, crm.chosen)
    assert send(CALL, crm.chosen).waiting == 1 and not crm.made
    clock.now += SETTLE_S
    assert flush_outbox(crm.chosen).sent == len(crm.made) == 1


@one
@pytest.mark.parametrize(
    "reply, wait_s",
    [
        ((429, {"policyName": "TEN_SECONDLY_ROLLING"}), 10),
        ((429, {"policyName": "DAILY"}), 3600),
        ((403, [{"errorCode": "REQUEST_LIMIT_EXCEEDED"}]), 3600),
        ((477, None, ("Retry-After", "90")), 90),
    ],
)
def test_a_rate_limit_holds_even_against_sending_again(crm, clock, reply, wait_s):
    save_review()
    crm.mishaps = [reply]
    assert send(CALL, crm.chosen).waiting == 3
    asked = len(crm.requests)
    clock.now += wait_s - 1
    assert "pause" in send(CALL, crm.chosen).problem and len(crm.requests) == asked
    clock.now += 2
    assert flush_outbox(crm.chosen).sent == 3


@pytest.mark.parametrize("crm", ["webhook"], indirect=True)
def test_each_wait_is_twice_the_last(crm, clock, monkeypatch):
    save_review(TASK)
    monkeypatch.setenv(VARIABLES["webhook"], "wrong")
    assert "Bad signature" in send(CALL, crm.chosen).problem
    for tries, wait_s in enumerate([5, 10, 20], 1):
        for step_s, expected in (wait_s - 1, tries), (1.5, tries + 1):
            clock.now += step_s
            flush_outbox(crm.chosen)
            assert len(crm.requests) == expected


@one
def test_a_refusal_gives_its_cause_and_holds_up_nothing_else(crm):
    save_review()
    crm.mishaps = [(400, {"category": "VALIDATION_ERROR", "message": "Owner is required"})]
    outcome = send(CALL, crm.chosen)
    assert (outcome.sent, outcome.refused) == (2, 1) and "Owner is required" in outcome.message
    assert flush_outbox(crm.chosen).sent == 0
    assert send(CALL, crm.chosen).sent == 1


@one
@pytest.mark.parametrize("is_deleted", [False, True])
def test_what_is_rejected_or_deleted_while_it_waits_never_leaves(crm, clock, is_deleted):
    save_review(TASK)
    crm.mishaps = [(429, None)]
    send(CALL, crm.chosen)
    if is_deleted:
        delete_call(CALL)
        assert not list(folders.outbox().glob("*.json"))
    else:
        reviewing.decide(CALL, [TASK.id], False)
    clock.now += 60
    assert flush_outbox(crm.chosen).ok and not crm.made


@one
def test_a_damaged_outbox_is_named_and_never_taken_for_an_empty_one(crm):
    save_review(TASK)
    crm.mishaps = ["drop"]
    send(CALL, crm.chosen)
    [path] = folders.outbox().glob("*.json")
    assert path.stat().st_mode & 0o077 == 0
    path.write_text("{")
    assert f"{path} is damaged" in flush_outbox(crm.chosen).problem
    assert (
        "damaged"
        in send_automatically(CALL, crm.chosen.model_copy(update={"auto_send": True})).problem
    )
    assert len(crm.made) == 1
