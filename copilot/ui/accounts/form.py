"""The form for an account and its deal."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QGridLayout, QWidget

from copilot.call.brief import Brief
from copilot.call.template import LETTERS, Letter
from copilot.plan.briefs import MOST_MINUTES
from copilot.plan.fields import MOST_CHARACTERS
from copilot.ui.accounts.contacts import Contacts
from copilot.ui.shelf import TextBox
from copilot.ui.text import Label, Message
from copilot.ui.widgets import Field, Picker, Switch, captioned, column, halves

_ROLES = {
    "": "Not set",
    "ae": "Account executive",
    "sdr": "Sales development",
    "am": "Account manager",
    "csm": "Customer success",
    "se": "Sales engineer",
}
_CALL_TYPES = {
    "": "As in the template",
    "discovery": "Discovery",
    "demo": "Demo",
    "evaluation": "Evaluation",
    "negotiation": "Negotiation",
    "renewal": "Renewal",
    "qbr": "Quarterly review",
    "general": "General",
}
_HEALTH = {"": "Not set", "good": "Good", "at_risk": "At risk", "poor": "Poor"}


class BriefForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._account = ""
        self.facts = TextBox("Facts", "One a line, such as: 400 staff")
        self.notes = TextBox("Notes", "Anything else to bear in mind", 2)
        self.contacts = Contacts()
        self.stage, self.health = Field("Deal stage", "Such as: proposal"), Picker("Deal health")
        self.stage.setMaxLength(MOST_CHARACTERS)
        self.competitors = TextBox("Competitors", "One a line", 2)
        self.flags = {letter: Switch(name) for letter, name in LETTERS.items()}
        self.found = Message()
        self.call_type, self.role = Picker("Kind of call"), Picker("Your role")
        self.minutes = Field("Planned minutes", "As in the template")
        self.minutes.setValidator(QIntValidator(0, MOST_MINUTES, self))
        flags = QGridLayout()
        for place, flag in enumerate(self.flags.values()):
            flags.addWidget(flag, *divmod(place, 2))
            flag.clicked.connect(self.edited)
        self.setLayout(
            column(
                Label("The account", "title"),
                captioned("Facts", self.facts),
                captioned("Contacts", self.contacts),
                captioned("Notes", self.notes),
                6,
                Label("The deal", "title"),
                halves(captioned("Stage", self.stage), captioned("Health", self.health)),
                captioned("Competitors", self.competitors),
                captioned("MEDDPICC that you know already", flags, self.found),
                6,
                Label("Your calls with them", "title"),
                halves(captioned("Kind", self.call_type), captioned("Minutes", self.minutes)),
                halves(captioned("Your role", self.role), column()),
                gap=12,
            )
        )
        for box in self.facts, self.notes, self.contacts, self.competitors:
            box.edited.connect(self.edited)
        for field in self.stage, self.minutes:
            field.textEdited.connect(self.edited)
        for picker in self.health, self.call_type, self.role:
            picker.picked.connect(self.edited)
        self.fill(Brief())

    def fill(self, brief: Brief) -> None:
        self._account = brief.account
        self.facts.fill("\n".join(brief.facts))
        self.notes.fill(brief.notes)
        self.contacts.fill(brief.contacts)
        self.stage.setText(brief.stage)
        self.health.offer(_HEALTH, brief.health or "")
        self.competitors.fill("\n".join(brief.competitors))
        for letter, flag in self.flags.items():
            flag.setChecked(letter in brief.meddpicc)
        self.call_type.offer(_CALL_TYPES, brief.call_type or "")
        self.role.offer(_ROLES, brief.role or "")
        self.minutes.setText(str(brief.minutes or ""))

    def show_found(self, letters: set[Letter]) -> None:
        names = ", ".join(name for letter, name in LETTERS.items() if letter in letters)
        self.found.say(names and f"Earlier calls found: {names}.", "good")

    def brief(self) -> Brief:
        minutes, _ = self.locale().toInt(self.minutes.text())
        return Brief(
            account=self._account,
            role=self.role.currentData() or None,
            call_type=self.call_type.currentData() or None,
            minutes=minutes or None,
            facts=self.facts.lines(),
            notes=self.notes.toPlainText(),
            contacts=self.contacts.contacts(),
            stage=self.stage.text(),
            health=self.health.currentData() or None,
            competitors=self.competitors.lines(),
            meddpicc=tuple(letter for letter, flag in self.flags.items() if flag.isChecked()),
        )
