"""The list of accounts, beside the chosen one's brief and earlier calls."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from copilot.call.brief import Brief
from copilot.crm.briefing import filled
from copilot.crm.connection import Profile
from copilot.errors import CopilotError
from copilot.plan.accounts import delete_brief, set_kept
from copilot.plan.fields import folded, tidy
from copilot.services import folders
from copilot.ui.accounts.form import BriefForm
from copilot.ui.accounts.past import Past
from copilot.ui.accounts.totals import Totals
from copilot.ui.crm.fill import FillFromCrm
from copilot.ui.launcher import Launcher
from copilot.ui.preferences import Preferences
from copilot.ui.saving import Saver
from copilot.ui.shelf import Confirm, Shelf, centred, sheet
from copilot.ui.sound import Sound
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.widgets import Button, boxed, column, row
from copilot.workflows import accounts

_TOTALS = 2


class AccountsPage(QWidget):
    opened = Signal(object)
    """A saved call's path."""

    def __init__(self, preferences: Preferences, launcher: Launcher, sound: Sound) -> None:
        super().__init__()
        self._files = preferences.files
        self.account = ""
        """The one on screen."""
        self._names: dict[str, str] = {}
        self._wanted, self._request = "", 0
        self.saver: Saver[Brief] = Saver(self._files, _save, self)
        self.shelf = Shelf("Accounts", "account")
        self.title, self.delete = Wrapped(role="subhead", lines=2), Button("Delete brief", "link")
        self.confirm, self.problem, self.status = Confirm(), Message(), Message()
        self.form, self.past, self.tabs = BriefForm(), Past(), QTabWidget()
        self.totals, self.crm = Totals(), FillFromCrm(preferences)
        self.tabs.setAccessibleName("Brief, earlier calls and totals")
        self.tabs.addTab(sheet(boxed(column(self.crm, self.form, gap=12))), "Brief")
        self.tabs.addTab(sheet(self.past), "Earlier calls")
        self.tabs.addTab(sheet(self.totals), "Totals and calls")
        head = row(self.title, self.delete)
        head.setStretch(0, 1)
        self.detail = boxed(column(head, self.confirm, self.problem, self.tabs, gap=6))
        invitation = (
            "Type a company's or a person's name on the left to write a brief. Each call with"
            " them then starts from the brief, and from what earlier calls learned."
        )
        self.empty = boxed(
            column(Label("No accounts yet", "subhead"), Wrapped(invitation, tone="quiet"), None)
        )
        self.detail.hide()
        self.empty.hide()
        right = column(self.detail, self.empty, self.status)
        right.setStretch(0, 1)
        self.setLayout(centred(row(self.shelf, boxed(right), gap=20)))
        self.shelf.picked.connect(lambda key: self.open(self._names[key]))
        self.shelf.added.connect(self._add)
        self.form.edited.connect(self._edited)
        self.crm.found.connect(self._fill)
        self.totals.opened.connect(self.opened)
        self.tabs.currentChanged.connect(self._add_up)
        self.past.ticked.connect(self._tick)
        self.saver.reported.connect(self.status.say)
        self.confirm.confirmed.connect(self._delete)
        self.delete.clicked.connect(
            lambda: self.confirm.ask("Delete this brief? Saved calls stay.", "Delete")
        )

    def open(self, account: str) -> None:
        """One that is new gets its file when something is typed. No name opens the first."""
        self.saver.flush()
        self._wanted = account
        self._request += 1
        request = self._request
        self.confirm.hide()
        self.crm.open("")
        self.detail.setEnabled(False)

        def read() -> tuple[list[str], accounts.Account] | None:
            if request != self._request:
                return None
            names = accounts.account_names()
            spelt = {folded(name): name for name in names}.get(folded(account), tidy(account))
            return names, accounts.open_account(spelt or next(iter(names), ""))

        def show(found: tuple[list[str], accounts.Account] | None) -> None:
            if found and request == self._request:
                self._show(*found)

        self._files.run(read, show, self._failed)

    def shut_down(self) -> None:
        self.saver.flush()
        self.totals.worker.close()
        self.crm.search.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.open(self._wanted)

    def hideEvent(self, event: QHideEvent) -> None:
        self.saver.flush()

    def _show(self, names: list[str], account: accounts.Account) -> None:
        filed, history = account.filed, account.history
        self.account = self._wanted = name = filed.brief.account
        self._names = {folded(each): each for each in (*names, name) if each}
        self.shelf.offer(self._names, folded(name))
        self.empty.setVisible(not name)
        self.detail.setVisible(bool(name))
        self.detail.setEnabled(True)
        self.title.setText(name)
        self.delete.setVisible(account.has_brief)
        self.problem.say(filed.problem)
        self.form.setEnabled(not filed.problem)
        self.crm.setEnabled(not filed.problem)
        self.crm.open(name)
        self.form.fill(self.saver.unsaved.get(folded(name), filed.brief))
        self.form.show_found(set(history.letters))
        self.past.fill(history, account.kept)
        self.tabs.setTabText(1, "Earlier calls" + (f" ({history.calls})" if history.calls else ""))
        self._add_up()
        if not self.saver.unsaved:
            self.status.say("Changes are saved as you type." if name else "", "quiet")

    def _add_up(self) -> None:
        """Only when its tab is open, and after the brief as typed has been saved."""
        if self.account and self.tabs.currentIndex() == _TOTALS:
            self.saver.flush()
            self.totals.wait()
            self._files.run(lambda: None, lambda _: self.totals.open(self.account), self._failed)

    def _edited(self) -> None:
        self.saver.keep(folded(self.account), self.form.brief())
        self.delete.show()

    def _fill(self, profile: Profile) -> None:
        """From the form as it is now, since the user may have typed while the CRM was asked."""
        typed = self.form.brief()
        if (brief := filled(typed, profile)) == typed:
            self.crm.message.say(f"{profile.match.label} adds nothing to this brief.", "quiet")
            return
        self.form.fill(brief)
        self._edited()
        self.crm.message.say(f"Filled in from {profile.match.label}.", "good")

    def _add(self, name: str) -> None:
        self.tabs.setCurrentIndex(0)
        self.detail.setEnabled(False)
        self._files.run(partial(accounts.add_account, name), self.open, self._failed)

    def _delete(self) -> None:
        name = self.account
        self.saver.unsaved.pop(folded(name), None)
        self.crm.open(name)
        self.detail.setEnabled(False)

        def delete() -> str:
            delete_brief(folders.accounts(), name)
            return name if accounts.journals_of(name) else ""

        self._files.run(delete, self.open, self._failed)

    def _tick(self, promise: str, is_kept: bool) -> None:
        job = partial(set_kept, folders.accounts(), self.account, promise, is_kept)
        self._files.run(job, lambda _: None, self._failed)

    def _failed(self, error: CopilotError) -> None:
        self.detail.setEnabled(True)
        self.status.say(str(error))


def _save(brief: Brief) -> str:
    return "Saved, with secret numbers masked." if accounts.keep_brief(brief) else "Saved."
