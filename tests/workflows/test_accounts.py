from dataclasses import replace

import pytest

from copilot.archive.recent import recent_calls
from copilot.call import events as ev
from copilot.call.brief import Brief, Contact
from copilot.errors import CopilotError
from copilot.plan.accounts import set_kept
from copilot.services import folders
from copilot.workflows.accounts import account_names, add_account, brief_for, keep_brief, memory_for
from tests.support.accounts import PLAN, PROMISE, ROLE, save_call, template_of, tick
from tests.support.calls import DISCOVERY
from tests.support.command import events_of


def known(template=PLAN, account="Acme"):
    return {each.item: each.quote for each in memory_for(account, template).known}


def write_brief(name, text):
    folders.accounts().mkdir(parents=True, exist_ok=True)
    (path := folders.accounts() / name).write_bytes(text.encode())
    return path


def test_the_latest_answer_is_known_and_the_rest_are_gaps():
    save_call(1, tick("role", "Closing is slow"))
    save_call(2, tick("role"), ev.Correction("role", 0, "I run finance", 0))
    save_call(3)
    answer = ev.Recalled("I run finance", "2027-01-02", "call-2", "role")
    assert memory_for("Acme", PLAN) == ev.Memory((answer,), ("pain",))


def test_closing_items_and_your_own_are_due_on_every_call():
    save_call(1, tick("next"), tick("notice"))
    assert known() == {}


def test_a_reopened_item_is_a_gap_again_and_its_letter_is_unknown():
    save_call(1, tick("pain"))
    assert brief_for("Acme").meddpicc == ("pain",)
    save_call(2, ev.Mark("pain", False, 0), talk=[], memory=memory_for("Acme", PLAN))
    assert known() == {}
    assert "pain" in memory_for("Acme", PLAN).gaps
    assert brief_for("Acme").meddpicc == ()


def test_a_deleted_call_is_forgotten_though_a_later_one_inherited_from_it():
    first = save_call(1, tick("pain"), PROMISE, ev.LetterFound("metrics", 0, "is slow", 0))
    assert brief_for("Acme").meddpicc == ("metrics", "pain")
    save_call(2, memory=memory_for("Acme", PLAN), brief=brief_for("Acme"))
    first.unlink()
    assert memory_for("Acme", PLAN) == ev.Memory(gaps=("role",))
    assert brief_for("Acme") == Brief()


@pytest.mark.parametrize(
    ("name", "changes", "carries"),
    [
        ("role", {"title": "Job"}, True),
        ("item_1", {"covered_when": "They give a title."}, True),
        ("item_1", {"title": "Budget"}, False),
        ("role", {"title": "Our role", "covered_when": "They say what we are for."}, False),
    ],
)
def test_an_answer_carries_only_to_an_item_that_means_the_same(name, changes, carries):
    item = replace(ROLE, id=name)
    save_call(1, tick(name), template=template_of(item))
    assert bool(known(template_of(replace(item, **changes)))) == carries


def test_a_promise_is_owed_until_it_is_ticked_off_and_the_tick_holds_no_words():
    save_call(1, PROMISE)
    assert [(p.owner, p.quote) for p in memory_for("Acme", PLAN).owed] == [("you", PROMISE.quote)]
    set_kept(folders.accounts(), "ACME", "call-1/0", True)
    assert memory_for("Acme", PLAN).owed == ()
    assert not any("quote" in p.read_text() for p in folders.accounts().rglob("*.toml"))


def test_an_account_is_the_same_however_it_is_typed():
    save_call(1, tick("role"), account=" CAFE\u0301\u00a0 nord")
    save_call(2, tick("pain"), account="")
    assert add_account("Café Nord") == add_account("ｃａｆé nord") == "Café Nord"
    assert account_names() == ["Café Nord"]
    assert list(known(account="café nord")) == ["role"]
    assert memory_for(" ", PLAN) == ev.Memory()


def test_any_name_gets_a_file_of_its_own_inside_the_folder():
    names = ["../up", "a/b", "a b", "CON", ".", "株式会社", "有限会社", "x" * 900]
    for name in names:
        add_account(name)
    assert sorted(account_names()) == sorted(names)
    assert {p.parent for p in folders.home().rglob("*.toml")} == {folders.accounts()}


@pytest.mark.parametrize("damage", [b"{\n\n", b'{"event":"skip","item":"gone","at":1}\n'])
def test_a_damaged_journal_hides_nothing_else(damage):
    save_call(1, tick("role"))
    damaged = save_call(2)
    damaged.write_bytes(damaged.read_bytes() + damage)
    (folders.calls() / "junk.jsonl").write_bytes(b"\xff[1]")
    save_call(3, account="Other")
    assert list(known()) == ["role"]
    recent = recent_calls(folders.calls(), 2)
    assert [(r.id, r.covered, r.items) for r in recent] == [("call-3", 0, 4), ("call-1", 1, 4)]


def test_secret_numbers_never_reach_a_brief_file():
    secret = "card 4111 1111 1111 1111"
    people = (Contact("Dana", secret, email="dana@example.com"),)
    assert keep_brief(Brief("Acme", None, None, 5, (secret,), secret, people, secret))
    (path,) = folders.accounts().iterdir()
    assert "4111" not in path.read_text()
    assert brief_for("Acme").contacts[0].email == "dana@example.com"


def test_a_hand_written_brief_keeps_all_that_was_not_changed():
    text = '\ufeff# Mine\r\nAccount = "Acme"\r\ncrm = 7\r\n[Facts]\r\nhead_count = 400\r\n'
    path = write_brief("mine.TOML", text)
    keep_brief(replace(brief_for("acme"), stage="Proposal", contacts=(Contact("", "CFO"),)))
    assert all(part in path.read_text() for part in ("# Mine", "Account", "crm", "head_count"))
    brief = brief_for("acme")
    assert (brief.stage, brief.contacts) == ("Proposal", (Contact("", "CFO"),))
    keep_brief(replace(brief, facts=("New",), contacts=()))
    assert brief_for("acme") == Brief("Acme", facts=("New",), stage="Proposal")


def test_a_broken_brief_is_reported_and_left_alone_and_hides_no_other():
    path = write_brief("one.toml", text := 'account = "Acme"\nstage = \n')
    add_account("Other")
    assert account_names() == ["Acme", "Other"]
    for attempt in lambda: brief_for("acme"), lambda: keep_brief(Brief("Acme")):
        with pytest.raises(CopilotError, match=r"one\.toml.*line 2"):
            attempt()
    assert path.read_text() == text


def test_listen_starts_from_the_accounts_brief_and_memory(sound_server):
    item = next(iter(DISCOVERY.items))
    save_call(1, tick(item), template=DISCOVERY)
    keep_brief(Brief("Acme", stage="Proposal"))
    started = events_of("listen", "--account", "ACME", "--seconds", "0.2")[0]
    assert started["brief"]["stage"] == "Proposal"
    assert [each["item"] for each in started["memory"]["known"]] == [item]
