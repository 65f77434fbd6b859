"""A reviewed call, and a CRM to send it to."""

from contextlib import contextmanager

from copilot.review import store
from copilot.review.artifact import Artifact, Draft, Review, Step
from copilot.services.keys import VARIABLES
from copilot.services.settings import change_settings
from tests.support.accounts import save_call
from tests.support.crm_server import KEY
from tests.support.hubspot_server import HubSpotServer
from tests.support.salesforce_server import SalesforceServer
from tests.support.webhook_server import WebhookServer

CALL = "call-13"
SERVERS = {"hubspot": HubSpotServer, "salesforce": SalesforceServer, "webhook": WebhookServer}


def artifact(type, text, state="approved", **fields):
    draft = Draft("scribe", type, text, 1, "I'll send a quote", 0.9, fields)
    return Artifact(type, draft, (Step(state, "2027-01-13T10:00:00-06:00", "user"),))


SUMMARY = artifact("summary", "Closing is <b>slow</b>. Call 415-555-0134.")
TASK = artifact("action_item", "Send a quote", owner="you", due="2027-01-15")
MEETING = artifact("appointment", "Demo", start="2027-01-19T14:00:00-06:00", minutes=45)
UNDECIDED = artifact("note", "A late payment", "pending_review")
EMAIL = artifact("email", "Hello Dana", subject="Next steps")


def save_review(*artifacts, account="Acme", **fields):
    save_call(13, account=account)
    artifacts = artifacts or (SUMMARY, TASK, MEETING, UNDECIDED, EMAIL)
    store.write(Review(CALL, "review_pending", artifacts, **fields))


@contextmanager
def connected(name, monkeypatch):
    monkeypatch.setenv(VARIABLES[name], KEY)
    with SERVERS[name]() as server:
        server.chosen = change_settings(**server.settings)
        yield server
