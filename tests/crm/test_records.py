from threading import Thread

import httpx
import keyring
import pytest

from copilot.call.brief import Brief, Contact
from copilot.cli.main import main
from copilot.crm.salesforce_login import sign_in
from copilot.errors import CopilotError
from copilot.services.keys import VARIABLES
from copilot.services.settings import Settings, change_settings
from copilot.workflows import reviewing, sending
from copilot.workflows.accounts import keep_brief
from tests.support.crm import CALL, TASK, artifact, save_review

both = pytest.mark.parametrize("crm", ["hubspot", "salesforce"], indirect=True)


@both
def test_what_the_user_types_stays_text_in_every_query(crm):
    for text in "Dana O'Neil", "dana@example.com", "acme":
        assert [match.reference for match in sending.find(text, crm.chosen)] == ["contact:101"]
    for text in "%", "_", "*", "\\", "x' OR Name != null OR Name = '", "a\"\n@\\'":
        assert sending.find(text, crm.chosen) == []
    with pytest.raises(CopilotError, match="not a record's id"):
        sending.record_named("deal:201/../1", crm.chosen)


@both
def test_a_doubtful_record_is_asked_for_and_then_used(crm, capsys):
    save_review(account="Globex")
    assert main(["send", CALL]) == 1 and not crm.made
    assert "deal:201  Globex renewal" in capsys.readouterr().out
    assert main(["crm", "flush"]) == 0 and not crm.made
    assert main(["send", CALL, "--record", "deal:201"]) == 0
    assert [record for _, record, _ in crm.made] == ["201"] * 3


@both
def test_a_loans_figures_are_written_only_once_approved(crm):
    save_review(
        TASK,
        artifact("calculation", "An estimate", "pending_review"),
        facts={"loan_amount": 390000.0, "price": None},
    )
    settings = change_settings(
        crm_fields="loan.sum = loan_amount, loan.p = price, deal.a = summary"
    )
    sending.link(CALL, *sending.matches(CALL, "Elm Street"))
    sending.send(CALL, settings)
    assert crm.kinds == ["task"]
    reviewing.decide(CALL, ["calculation"], True)
    assert [sending.send(CALL, settings).sent for _ in range(2)] == [2, 0]
    assert crm.made[-1] == ("fields", "301", {"sum": "390000"})


@both
def test_the_crm_fills_only_a_briefs_blanks(crm):
    keep_brief(Brief("Globex renewal", contacts=(Contact("dana o'neil", "Boss"),)))
    brief = sending.brief_from_crm("Globex renewal", crm.chosen)
    assert (brief.stage, brief.facts) == ("Proposal", ("Amount: 900",))
    assert brief.contacts == (Contact("dana o'neil", "Boss", email="dana@example.com"),)


def test_the_test_gives_the_real_cause(crm, monkeypatch, capsys):
    assert main(["crm", "test"]) == 0
    monkeypatch.setenv(VARIABLES[crm.chosen.crm], "wrong")
    assert main(["crm", "test"]) == 1
    assert "did not accept the key (401: " in capsys.readouterr().err


def test_a_key_never_crosses_a_network_unencrypted():
    with pytest.raises(CopilotError, match="not encrypted"):
        sending.connect(Settings(crm="hubspot", hubspot_url="http://crm.invalid"))


@pytest.mark.parametrize("crm", ["salesforce"], indirect=True)
def test_a_sign_in_outlasts_expired_and_rotated_tokens(crm, monkeypatch):
    saved = {}
    monkeypatch.setattr(keyring, "set_password", lambda _, name, key: saved.update({name: key}))
    monkeypatch.setattr(keyring, "get_password", lambda _, name: saved.get(name))

    def browse(url):
        options = {"follow_redirects": True, "trust_env": False, "verify": False}
        Thread(target=httpx.get, args=[url], kwargs=options).start()

    sign_in(crm.chosen, browse, port=0)
    connection = sending.connect(crm.chosen)
    connection.test()
    crm.token = "expired"
    connection.test()
    assert saved == {"salesforce": f"refresh:{crm.refresh_token}"}
    crm.token = crm.refresh_token = "revoked"
    with pytest.raises(CopilotError, match="Sign in again"):
        connection.test()
