"""One list across calls, beside whatever is chosen in it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from copilot.review.artifact import Artifact
from copilot.review.kinds import FIGURES, LOAN_AGENTS
from copilot.ui.inbox.artifact_view import ArtifactView
from copilot.ui.inbox.call_view import CallView
from copilot.ui.inbox.delivery import Delivery, is_unsent
from copilot.ui.inbox.desk import Desk, Edit, Entry, Key
from copilot.ui.inbox.errands import Errands
from copilot.ui.inbox.listing import Listing
from copilot.ui.inbox.words import TONES, failure_line, status_of, when
from copilot.ui.launcher import Launcher
from copilot.ui.lending.facts import FactsForm
from copilot.ui.preferences import Preferences
from copilot.ui.sound import Sound
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.widgets import ActionButton, Panel, boxed, column, row, scrolling, shortcut
from copilot.workflows import reviewing

_TO_DO, _ALL, _MARKETING = range(3)
_EMPTY = {
    _TO_DO: "Nothing is waiting for you. Calls come here as they end, or by Follow up on any"
    " saved call.",
    _ALL: "No call has been reviewed yet. Open a saved call and choose Follow up.",
    _MARKETING: "No marketing ideas yet. They never hold a call up.",
}


class InboxPage(QWidget):
    opened = Signal(Path, object)
    """A call, and the turn to show or None."""

    def __init__(self, preferences: Preferences, launcher: Launcher, sound: Sound) -> None:
        super().__init__()
        self._preferences, self._launcher = preferences, launcher
        self._key: Key = "", ""
        self._wanted = ""
        self._seen: set[str] = set()
        """Calls stay under To do, once listed there, until the page is left."""
        self.desk, self.list, self.tabs = Desk(self), Listing(), QTabBar()
        self.approve, self.reject = self._list_key("Approve", "A"), self._list_key("Reject", "R")
        self.edit, self.quote = self._list_key("Edit", "E"), self._list_key("Open the call", "O")
        self.again = shortcut(self, "Review again", "Ctrl+R")
        self.artifact, self.call, self.facts = (
            ArtifactView(self.quote),
            CallView(self.desk),
            FactsForm(),
        )
        self.delivery = Delivery(preferences, self.desk)
        self.title, self.began = Wrapped(role="title", lines=1), Wrapped(role="small", lines=1)
        self.status, self.empty = Label(role="strong"), Wrapped(tone="quiet")
        self.failures, self.message, self.notices = Message(5), Message(4), Message(4)
        self._lay_out()
        self._connect()

    def follow(self, errands: Errands) -> None:
        self.errands = self.delivery.errands = errands
        errands.changed.connect(self._reload)

    def open(self, path: Path) -> None:
        """Show this call, and review it first if it never has been."""
        self._wanted = path.stem
        self._seen.add(path.stem)
        self.tabs.setCurrentIndex(_TO_DO)
        self.desk.worker.run(
            partial(reviewing.load, path.stem),
            lambda review: self._reload() if review else self.errands.review(path),
            self.desk.fail,
        )

    def shut_down(self) -> None:
        self.call.commit()
        self.delivery.shut_down()
        self.desk.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.list.setFocus()
        self.desk.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self._commit()
        if not event.spontaneous():
            self._seen = {self._key[0]}

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self._list_calls()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._commit()
            self.list.setFocus()
        else:
            event.ignore()

    def _list_key(self, text: str, key: str) -> QAction:
        action = shortcut(self.list, text, key)
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        return action

    def _lay_out(self) -> None:
        self.tabs.setAccessibleName("What the inbox shows")
        for name in ("To do", "All", "Marketing"):
            self.tabs.addTab(name)
        self.tabs.setExpanding(False)
        keys = Wrapped("A approves · R rejects · E edits · O opens the call", "small", lines=2)
        left = boxed(column(self.tabs, self.list, keys, gap=6))
        heading = row(self.title, self.status)
        heading.setStretch(0, 1)
        under = row(self.began, ActionButton(self.again, "link"))
        under.setStretch(0, 1)
        head = Panel("The call")
        above = column(heading, under, gap=0), self.failures, self.delivery
        head.setLayout(column(*above, margins=(14, 10, 12, 12)))
        below = self.call, self.artifact.heading, self.facts, self.artifact
        content = column(*below, None, gap=14, margins=(2, 4, 6, 4))
        self.scrolled = scrolling(boxed(content))
        decisions = row(ActionButton(self.approve), ActionButton(self.reject), None)
        self._decisions = boxed(decisions)
        self._chosen = boxed(column(head, self.scrolled, self._decisions, gap=10))
        right = boxed(column(self.empty, self._chosen))
        body = row(left, right, gap=14)
        for place, (side, share) in enumerate(((left, 3), (right, 5))):
            side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            body.setStretch(place, share)
        self.setLayout(column(self.notices, body, self.message, margins=(12, 10, 12, 12)))
        self.setAccessibleName("Inbox")
        self._chosen.hide()

    def _connect(self) -> None:
        self.desk.changed.connect(self._list_calls)
        self.desk.said.connect(self.message.say)
        self.tabs.currentChanged.connect(self._list_calls)
        self.list.moved.connect(self._show_chosen)
        self.approve.triggered.connect(lambda: self._decide(True))
        self.reject.triggered.connect(lambda: self._decide(False))
        self.edit.triggered.connect(self._edit)
        self.quote.triggered.connect(self._open_call)
        self.again.triggered.connect(self._review_again)
        self.artifact.typed.connect(self._keep)
        self.artifact.finished.connect(self.desk.save)
        self.facts.corrected.connect(self._correct)
        self.delivery.about_to_deliver.connect(self.call.commit)

    @property
    def _entry(self) -> Entry | None:
        return self.desk.entries.get(self._key[0])

    @property
    def _artifact(self) -> Artifact | None:
        return entry.artifact(self._key[1]) if (entry := self._entry) else None

    def _reload(self) -> None:
        if self.isVisible():
            self.desk.reload()

    def _commit(self) -> None:
        self.call.commit()
        self.desk.save()

    def _list_calls(self) -> None:
        tab, entries = self.tabs.currentIndex(), list(self.desk.entries.values())
        if tab == _TO_DO:
            self._seen |= {entry.row.id for entry in entries if self._is_to_do(entry)}
            entries = [entry for entry in entries if entry.row.id in self._seen]
        self.list.show_entries(entries, marketing=tab == _MARKETING)
        if self._wanted and self.list.choose((self._wanted, "")):
            self._wanted = ""
            self.list.advance(within_call=True)
        errands = self.errands
        busy = ["Reviewing…"] if errands.reviewing else []
        outbox = [f"Outbox: {errands.outbox}"] if errands.outbox else []
        troubles = [*outbox, *errands.troubles.values(), *self.desk.problems]
        self.notices.say(" ".join(busy + troubles), "warn" if troubles else "quiet")

    def _is_to_do(self, entry: Entry) -> bool:
        has_crm = self._preferences.settings.crm != "none"
        return entry.review.status != "completed" or (has_crm and is_unsent(entry.review))

    def _show_chosen(self) -> None:
        key, moved = self.list.key, self.list.key != self._key
        if moved:
            if self._key in self.desk.unsaved:
                self.desk.save()
            self._key = key
            self.message.say("")
            self.scrolled.verticalScrollBar().setValue(0)
        entry, artifact = self._entry, self._artifact
        self.empty.setText(_EMPTY[self.tabs.currentIndex()])
        self.empty.setVisible(not entry)
        self._chosen.setVisible(bool(entry))
        for action in (self.approve, self.reject):
            action.setEnabled(artifact is not None and artifact.state != "delivered")
        self.again.setEnabled(bool(entry) and key[0] not in self.errands.reviewing)
        self.delivery.show_entry(entry)
        if entry:
            self._show_call(entry, artifact)
        if artifact:
            unsaved = self.desk.unsaved.get(key)
            self.artifact.show_artifact(artifact, unsaved, keep_typing=bool(unsaved) and not moved)

    def _show_call(self, entry: Entry, artifact: Artifact | None) -> None:
        review = entry.review
        self.title.setText(entry.row.title)
        capture = reviewing.CAPTURES.get(review.capture, review.capture)
        self.began.setText(f"{when(entry.row.started)} · {capture}")
        self.status.say(status_of(review), TONES.get(review.status, "quiet"))
        self.failures.say(" ".join(map(failure_line, review.failures)))
        self.call.show_review(review)
        self.facts.show_review(review)
        is_loan = any(agent in LOAN_AGENTS for agent in review.agents)
        self.facts.setVisible(artifact.draft.type in FIGURES if artifact else is_loan)
        self.call.setVisible(not artifact)
        for part in (self.artifact.heading, self.artifact, self._decisions):
            part.setVisible(bool(artifact))

    def _keep(self, edit: Edit) -> None:
        self.message.say("")
        self.desk.unsaved[self._key] = edit

    def _edit(self) -> None:
        (self.artifact.text if self._artifact else self.call.confirmed["recipient"]).setFocus()

    def _decide(self, approved: bool) -> None:
        call, id = self._key
        self.desk.run(
            call,
            partial(reviewing.decide, call, [id], approved),
            lambda _: self.errands.send_if_automatic(call) if approved else None,
            needs=lambda key: approved and key == (call, id),
        )
        self.list.advance()
        self.list.setFocus()

    def _open_call(self) -> None:
        if entry := self._entry:
            artifact = self._artifact
            self.opened.emit(entry.row.path, artifact.draft.turn if artifact else None)

    def _review_again(self) -> None:
        if entry := self._entry:
            self.desk.run(entry.row.id, lambda: entry.row.path, self.errands.review)

    def _correct(self, facts: dict[str, float | str | None]) -> None:
        self._launcher.with_models(
            partial(reviewing.set_facts, self._key[0], facts, self._preferences.settings),
            lambda _: self.desk.reload(),
            self.desk.fail,
        )
