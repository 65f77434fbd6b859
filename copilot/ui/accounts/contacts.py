"""The people at an account."""

from dataclasses import astuple
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from copilot.call.brief import Contact
from copilot.plan.briefs import MOST_CONTACTS
from copilot.plan.fields import MOST_CHARACTERS
from copilot.ui.widgets import Button, Field, column, row


class ContactRow(QWidget):
    def __init__(self, contact: Contact) -> None:
        super().__init__()
        self.fields = [
            Field("Contact's name", "Name"),
            Field("Contact's job title", "Job title"),
            Field("Contact's part in the deal", "Part, such as champion"),
            Field("Contact's email", "Email"),
        ]
        self.remove = Button("Remove", "link")
        self.remove.setAccessibleName("Remove this contact")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for place, (field, text) in enumerate(zip(self.fields, astuple(contact), strict=True)):
            field.setMaxLength(MOST_CHARACTERS)
            field.setText(text)
            field.setCursorPosition(0)
            grid.addWidget(field, *divmod(place, 2))
        grid.addWidget(self.remove, 0, 2)


class Contacts(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[ContactRow] = []
        self.add = Button("Add a contact")
        self._list = column(gap=14)
        self.setLayout(column(self._list, row(self.add, None)))
        self.add.clicked.connect(lambda: self._append(Contact("")).fields[0].setFocus())

    def contacts(self) -> tuple[Contact, ...]:
        typed = ([field.text().strip() for field in each.fields] for each in self.rows)
        return tuple(Contact(*texts) for texts in typed if any(texts))

    def fill(self, contacts: tuple[Contact, ...]) -> None:
        for each in list(self.rows):
            self._drop(each)
        for contact in contacts:
            self._append(contact)

    def _append(self, contact: Contact) -> ContactRow:
        self.rows.append(added := ContactRow(contact))
        self._list.addWidget(added)
        added.show()
        for before, after in pairwise([self.add, *added.fields, added.remove, self.add]):
            QWidget.setTabOrder(before, after)
        for field in added.fields:
            field.textEdited.connect(self.edited)
        added.remove.clicked.connect(partial(self._remove, added))
        self.add.setEnabled(len(self.rows) < MOST_CONTACTS)
        return added

    def _remove(self, gone: ContactRow) -> None:
        self._drop(gone)
        self.add.setFocus()
        self.edited.emit()

    def _drop(self, gone: ContactRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        gone.deleteLater()
        self.add.setEnabled(True)
