"""What is known of a call as a whole: who took part, how it was captured, and where it goes."""

from functools import partial

from PySide6.QtWidgets import QWidget

from copilot.review.artifact import Review
from copilot.review.kinds import LOAN_AGENTS
from copilot.ui.inbox.desk import Desk
from copilot.ui.text import Wrapped
from copilot.ui.widgets import Field, Picker, boxed, captioned, column, halves
from copilot.workflows import reviewing


class CallView(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._call = desk, ""
        self.capture = Picker("How the call was captured")
        self.roles: dict[str, Picker] = {}
        self._people = boxed(column())
        self.confirmed = {
            "recipient": Field("Recipient", "Their e-mail address"),
            "property": Field("Property", "Its address"),
        }
        self._property = boxed(captioned("Property", self.confirmed["property"]))
        about = "What you confirm here is delivered whole, and never sent to a model."
        self._parts = column(
            captioned("Recipient", self.confirmed["recipient"]),
            self._property,
            Wrapped(about, "small"),
            captioned("Captured as", self.capture),
            self._people,
            gap=12,
        )
        self.setLayout(self._parts)
        self.capture.picked.connect(self._set_capture)
        for field in self.confirmed.values():
            field.editingFinished.connect(self.commit)

    def show_review(self, review: Review) -> None:
        if review.call != self._call:
            self.commit()
        for name, field in self.confirmed.items():
            if review.call != self._call or not field.isModified():
                field.setText(review.confirmed.get(name, ""))
        self._call = review.call
        self._property.setVisible(any(agent in LOAN_AGENTS for agent in review.agents))
        self.capture.offer(reviewing.CAPTURES, review.capture)
        if list(review.roles) != list(self.roles):
            self._list_people(list(review.roles))
        for who, picker in self.roles.items():
            picker.offer(reviewing.ROLES, review.roles[who])

    def commit(self) -> None:
        call = self._call
        typed = {name: f.text() for name, f in self.confirmed.items() if f.isModified()}

        def saved(_: object) -> None:
            for name, text in typed.items():
                if (self._call, self.confirmed[name].text()) == (call, text):
                    self.confirmed[name].setModified(False)
            self._desk.reload()

        if typed:
            self._desk.worker.run(partial(reviewing.confirm, call, **typed), saved, self._desk.fail)

    def _list_people(self, speakers: list[str]) -> None:
        self.roles = {who: Picker(f"Role of {who}") for who in speakers}
        before: QWidget = self.capture
        lines = [halves(column(Wrapped(who, lines=1)), column(p)) for who, p in self.roles.items()]
        old, self._people = self._people, boxed(captioned("Participants", *lines))
        self._parts.replaceWidget(old, self._people)
        old.hide()
        old.deleteLater()
        for who, picker in self.roles.items():
            picker.picked.connect(partial(self._set_role, who))
            self.setTabOrder(before, picker)
            before = picker

    def _set_capture(self, capture: str) -> None:
        self._desk.run(self._call, partial(reviewing.set_capture, self._call, capture))

    def _set_role(self, who: str, role: str) -> None:
        self._desk.run(self._call, partial(reviewing.set_roles, self._call, {who: role}))
