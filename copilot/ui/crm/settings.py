"""Choosing and connecting a CRM, mapping its fields, and automatic sending."""

from threading import Event

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QHideEvent
from PySide6.QtWidgets import QWidget

from copilot.crm.connection import NAMES
from copilot.crm.mapping import SOURCES, read_mapping
from copilot.crm.salesforce_login import callback_url, sign_in
from copilot.errors import CopilotError
from copilot.services.keys import Service
from copilot.ui.preferences import Preferences
from copilot.ui.settings.controls import (
    Choice,
    Toggle,
    Typed,
    TypedLine,
    TypedList,
    explained,
    hint,
)
from copilot.ui.settings.key_field import KeyField
from copilot.ui.text import Message, Tone
from copilot.ui.widgets import Button, boxed, captioned, column, halves, row
from copilot.ui.worker import Worker

_SERVICES: tuple[Service, ...] = "hubspot", "salesforce", "webhook"


class _Mapping(TypedList):
    def set_text(self, text: str) -> None:
        super().set_text(text.replace(", ", "\n"))

    def text(self) -> str:
        return ", ".join(filter(str.strip, super().text().splitlines()))

    def commit(self) -> None:
        try:
            read_mapping(filter(None, map(str.strip, self.text().split(","))))
        except CopilotError as error:
            self.problem.say(f"Not saved: {error}")
        else:
            super().commit()


class CrmSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._browser = preferences, Worker("sign-in", self)
        self._given_up: Event | None = None
        self.choice = Choice(preferences, "crm", "CRM", {"none": "None"} | NAMES)
        self.keys = {name: KeyField(name, preferences) for name in _SERVICES}
        self.org = TypedLine(
            preferences, "salesforce_url", "Org address", "Like https://acme.my.salesforce.com"
        )
        self.client = TypedLine(
            preferences,
            "salesforce_client_id",
            "Consumer key",
            f"Of an External Client App whose callback is {callback_url()}",
        )
        self.sign_in, self.signing = Button("Sign in with the browser"), Message()
        self.hubspot = TypedLine(preferences, "hubspot_url", "HubSpot address")
        self.webhook = TypedLine(preferences, "webhook_url", "Webhook address")
        self.loan = TypedLine(preferences, "crm_loan_object", "Loan object", "Like Loan__c, if any")
        self.loan_name = TypedLine(preferences, "crm_loan_name", "Its name field", "If not Name")
        about = f"One a line, like deal.amount = loan_amount. Values: {', '.join(SOURCES)}."
        self.mapping = _Mapping(preferences, "crm_fields", "Fields to fill in", about)
        self.automatic = Toggle(preferences, "auto_send", "Send automatically once approved")
        service_key = hint("Make a key in HubSpot under Settings, Integrations, Service Keys.")
        signing = row(self.sign_in, None)
        secret = hint("Any long secret that your receiver also knows. It signs each delivery.")
        self._parts = {
            "none": hint("With no CRM, copy from the inbox, or save as .eml, .ics or CSV."),
            "hubspot": boxed(column(self.keys["hubspot"], service_key, self.hubspot, gap=6)),
            "salesforce": boxed(
                column(self.org, self.client, signing, self.signing, self.keys["salesforce"])
            ),
            "webhook": boxed(column(self.webhook, self.keys["webhook"], secret)),
        }
        self._loans = boxed(halves(column(self.loan), column(self.loan_name)))
        warning = "Includes notes that approve themselves. Off, nothing leaves until you send it."
        self._sending = boxed(column(self.mapping, explained(self.automatic, warning), gap=12))
        choice = halves(captioned("Send to", self.choice), column())
        self.setLayout(column(choice, *self._parts.values(), self._loans, self._sending, gap=12))
        self.sign_in.clicked.connect(self._sign_in)
        for key in self.keys.values():
            key.test.pressed.connect(self.commit)
        preferences.changed.connect(self._show)
        self._show()

    def commit(self) -> None:
        for typed in self.findChildren(Typed):
            typed.commit()

    def shut_down(self) -> None:
        if self._given_up:
            self._given_up.set()
        self._browser.close()
        for key in self.keys.values():
            key.shut_down()

    def hideEvent(self, event: QHideEvent) -> None:
        self.commit()

    def _show(self) -> None:
        crm = self._preferences.settings.crm
        for name, part in self._parts.items():
            part.setVisible(name == crm)
        self._loans.setVisible(crm in ("hubspot", "salesforce"))
        self._sending.setVisible(crm != "none")

    def _sign_in(self) -> None:
        """A second press starts afresh, for when the browser's tab was closed."""
        self.commit()
        if self._given_up:
            self._given_up.set()
        self._given_up = given_up = Event()
        settings = self._preferences.settings
        self.signing.say("Finish signing in in your browser…", "quiet")

        def browse(url: str) -> None:
            self._browser.tell(lambda: QDesktopServices.openUrl(QUrl(url)))

        def finish(text: str, tone: Tone) -> None:
            if not given_up.is_set():
                self.signing.say(text, tone)
                self.keys["salesforce"].look()

        self._browser.run(
            lambda: sign_in(settings, browse, lambda: not given_up.is_set()),
            lambda _: finish("Signed in.", "good"),
            lambda error: finish(str(error), "bad"),
        )
