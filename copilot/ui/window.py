"""The main window: which page shows, and how it closes without losing a call."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPaintEvent
from PySide6.QtWidgets import QStackedLayout, QWidget

from copilot.call.template import Template
from copilot.ui.calls.dropping import DropZone
from copilot.ui.during.page import CallPage
from copilot.ui.during.usage import usage_line
from copilot.ui.inbox.errands import Errands
from copilot.ui.launcher import Launcher, Request
from copilot.ui.navigation import CALLS, HOME, INBOX, REVIEW, Navigation, Page, build_page
from copilot.ui.preferences import Preferences
from copilot.ui.retention import Retention
from copilot.ui.running_call import RunningCall
from copilot.ui.sharing import Shield
from copilot.ui.sound import Sound
from copilot.ui.start.page import StartPage
from copilot.ui.text import Message, Tone
from copilot.ui.theme import DARK, colours
from copilot.ui.widgets import boxed, column, shortcut

if TYPE_CHECKING:
    from copilot.live.call import LiveCall
    from copilot.ui.accounts.page import AccountsPage
    from copilot.ui.calls.page import CallsPage
    from copilot.ui.inbox.page import InboxPage
    from copilot.ui.review.page import ReviewPage
    from copilot.ui.templates.page import TemplatesPage

_WITH_METERS = HOME, "Settings"
_PRESENCE = QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.WindowStateChange


class Window(QWidget):
    closed = Signal()

    def __init__(
        self, preferences: Preferences, replay: Path | None = None, brief: Path | None = None
    ) -> None:
        super().__init__()
        self._painted = self._starting = self._leaving = self._warned = False
        self._stay_compact = False
        self._visiting, self._came_from, self._cut_short = HOME, CALLS, ""
        self.preferences, self._replay, self._brief = preferences, replay, brief
        self.sound, self.launcher = Sound(preferences, self), Launcher(preferences, self)
        self.shield = Shield(preferences, self)
        self.errands = Errands(preferences, self.launcher, self)
        self.start_page = StartPage(preferences, self.sound, self.launcher, self.shield)
        self.call_page: CallPage | None = None
        self._calls: list[RunningCall] = []
        """The one on screen, and any earlier ones that have yet to reach the disk."""
        self.navigation, self._pages = Navigation(), QStackedLayout()
        self._visited: dict[str, QWidget] = {}
        self.notice, self.retention = Message(lines=3), Retention(self)
        self._notice_bar = boxed(column(self.notice, margins=(20, 8, 20, 0)))
        self._notice_bar.hide()
        layout = column(self.navigation, self._notice_bar, self._pages, gap=0)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.drop_zone = DropZone(self, lambda: self.navigation.isVisible() and not self._starting)
        self._pages.addWidget(self.start_page)
        self.setWindowTitle("Discovery Copilot")
        self.setMinimumSize(620, 480)
        screen = self.screen().availableGeometry()
        self.resize(min(1200, screen.width()), min(780, screen.height() - 40))
        shortcut(self, "Quit", "Ctrl+Q").triggered.connect(self.close)
        shortcut(self, "Light or dark", "Ctrl+Shift+L").triggered.connect(self._flip_theme)
        self.navigation.chosen.connect(self.visit)
        self.start_page.edit_asked.connect(self._edit_template)
        self.start_page.brief_asked.connect(self._edit_brief)
        self.start_page.recent.opened.connect(self.review)
        self.drop_zone.dropped.connect(self._import)
        self.retention.applied.connect(self._reload_lists)
        self.retention.failed.connect(self._tell)
        self.launcher.starting.connect(self._note_starting)
        self.launcher.prepared.connect(self.run_call)
        self.shield.cover(self)
        self.start_page.account.setFocus()

    @property
    def not_saved(self) -> str:
        """Why a call that has ended is not on disk, if there is one."""
        return next((call.not_saved for call in self._calls if call.not_saved), "")

    @property
    def review_page(self) -> ReviewPage | None:
        """While it is on screen."""
        shown = self._visiting == REVIEW and not self.call_page
        return cast("ReviewPage", self._visited[REVIEW]) if shown else None

    def visit(self, name: str) -> QWidget:
        """Show the page that has this name."""
        if name != HOME and name not in self._visited:
            self._visited[name] = build_page(name, self.preferences, self.launcher, self.sound)
            self._pages.addWidget(self._visited[name])
            self._connect(name, self._visited[name])
        page = self._visited.get(name, self.start_page)
        self._visiting = name
        self.navigation.show_current(self._came_from if name == REVIEW else name)
        self._tell("")
        self._pages.setCurrentWidget(page)
        if name == HOME:
            self.start_page.reload()
        self._preview_if_seen()
        return page

    def review(self, path: Path, turn: int | None = None) -> None:
        if self._starting:
            return
        if self._visiting != REVIEW:
            self._came_from = self._visiting
        cast("ReviewPage", self.visit(REVIEW)).open(path, turn)

    def run_call(self, live: LiveCall, request: Request) -> None:
        call = RunningCall(live, request, self)
        self._calls.append(call)
        call.began.connect(lambda: self._show_call(call))
        call.changed.connect(self._follow_calls)
        live.start()

    def shut_down(self) -> None:
        """Let go of devices and threads. Blocks, so the window should be off the screen."""
        for page in self._visited.values():
            cast(Page, page).shut_down()
        if self.call_page:
            self.call_page.keys.release()
        self.start_page.sound_check.shut_down()
        self.retention.close()
        self.errands.close()
        self.sound.close()
        self.launcher.close()
        self.preferences.files.close()
        for call in self._calls:
            call.close()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in _PRESENCE:
            self._preview_if_seen()
        elif event.type() == QEvent.Type.WindowActivate and self._painted:
            self._reload_lists()
        return handled

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._begin)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Waits until every call is saved. Only a second request gives up on one that cannot be."""
        waiting = [call for call in self._calls if not call.finished]
        if all(call.not_saved for call in waiting) and (self._warned or not waiting):
            if self.call_page:
                self.call_page.strip.hide()
            event.accept()
            self.closed.emit()
            return
        event.ignore()
        self._leaving = True
        self.launcher.cancel()
        for call in waiting:
            call.end()
        self._follow_calls()

    def _begin(self) -> None:
        self.drop_zone.watch()
        self.errands.begin()
        self.retention.apply(self.preferences.settings)
        self.start_page.reload()
        self.start_page.brief.use(self._brief)
        if self._replay:
            self.launcher.start(Request(file=self._replay, brief=self._brief))
        else:
            self.launcher.warm()
        self._preview_if_seen()

    def _connect(self, name: str, page: QWidget) -> None:
        if name == "Templates":
            cast("TemplatesPage", page).chosen.connect(self._use_template)
            cast("TemplatesPage", page).once.connect(self._use_template)
        elif name in (CALLS, "Accounts"):
            cast("CallsPage | AccountsPage", page).opened.connect(self.review)
            if name == CALLS:
                cast("CallsPage", page).imports.added.connect(self.errands.review)
        elif name == INBOX:
            cast("InboxPage", page).opened.connect(self.review)
            cast("InboxPage", page).follow(self.errands)
        elif name == REVIEW:
            cast("ReviewPage", page).follow_up.connect(self._follow_up)
            cast("ReviewPage", page).closed.connect(lambda: self.visit(self._came_from))
            cast("ReviewPage", page).new_call.connect(lambda: self.visit(HOME))
            cast("ReviewPage", page).changed.connect(self._reload_lists)

    def _tell(self, news: str, tone: Tone = "warn") -> None:
        self.notice.say(news, tone)
        self._notice_bar.setVisible(bool(news))

    def _import(self, files: list[Path]) -> None:
        """Files dropped on an account's page become that account's calls."""
        shown = self._pages.currentWidget()
        account = cast("AccountsPage", shown).account if self._visiting == "Accounts" else ""
        cast("CallsPage", self.visit(CALLS)).imports.add(files, account)

    def _reload_lists(self) -> None:
        if self.start_page.isVisible():
            self.start_page.reload()
        if self._visiting == CALLS and CALLS in self._visited:
            cast("CallsPage", self._visited[CALLS]).reload()

    def _follow_up(self, path: Path) -> None:
        cast("InboxPage", self.visit(INBOX)).open(path)

    def _edit_template(self, template_id: str) -> None:
        cast("TemplatesPage", self.visit("Templates")).open(template_id)

    def _edit_brief(self, account: str) -> None:
        page = cast("AccountsPage", self.visit("Accounts"))
        if account:
            page.open(account)

    def _use_template(self, template: str | Template) -> None:
        """An id is remembered; a Template serves one call."""
        if isinstance(template, str):
            self.start_page.templates.choose(template)
        else:
            self.start_page.templates.use_once(template)
        self.visit(HOME)

    def _note_starting(self, starting: bool) -> None:
        self._starting = starting
        self._stay_compact &= starting
        self.navigation.setEnabled(not starting)
        self._preview_if_seen()

    def _preview_if_seen(self) -> None:
        """The microphone is open before a call only while its meter can be seen."""
        seen = self._painted and self.isVisible() and not self.isMinimized()
        seen = seen and self._visiting in _WITH_METERS
        self.sound.preview(seen and not (self.call_page or self._starting or self._leaving))

    def _show_call(self, call: RunningCall) -> None:
        compact = self._stay_compact
        self.call_page = page = CallPage(call, self.preferences, self.sound)
        self.shield.cover(page.strip)
        page.left.connect(self._show_start)
        page.controls.next_call.triggered.connect(self._next_call)
        self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        self.navigation.hide()
        self._tell("")
        page.setFocus()
        self._note_starting(False)
        self._follow_calls()
        if compact:
            page.controls.compact.trigger()

    def _next_call(self) -> None:
        """The old call finishes behind. Home shows meanwhile, with any reason for a failure."""
        if page := self.call_page:
            compact = page.strip.isVisible()
            page.call.end()
            page.expand()
            self.launcher.start(Request())
            self._show_start()
            self._stay_compact = compact

    def _show_start(self) -> None:
        self._leave_call(lambda: self.visit(HOME))

    def _show_review(self, page: CallPage, journal: Path) -> None:
        cut_short, self._visiting = page.call.cut_short or self._cut_short, CALLS
        page.expand()
        self._leave_call(lambda: self.review(journal))
        used = page.call.state.usage
        cost = f"Claude: {usage_line(used)}" if used else ""
        self._tell(f"{cut_short} {cost}".strip(), "warn" if cut_short else "quiet")

    def _leave_call(self, go: Callable[[], object]) -> None:
        if page := self.call_page:
            self.call_page, self._leaving, self._warned = None, False, False
            self._cut_short, page.call.cut_short = "", ""
            self.navigation.show()
            go()
            self._pages.removeWidget(page)
            page.deleteLater()
            self.start_page.reset()
            self._follow_calls()
            self._preview_if_seen()

    def _follow_calls(self) -> None:
        page = self.call_page
        for call in [c for c in self._calls if c.finished and not (page and page.call is c)]:
            self._calls.remove(call)
            self._cut_short = call.cut_short or self._cut_short
            self._reload_lists()
            if call.live.journal:
                self.errands.review(call.live.journal)
            call.close()
            call.deleteLater()
        if self._leaving and self.not_saved:
            self._leaving, self._warned = False, True
            for call in self._calls:
                call.warn_of_loss()
            if page:
                page.expand()
        self.start_page.not_saved.say(self.not_saved or self._cut_short)
        if page:
            behind = (call.not_saved for call in self._calls if call is not page.call)
            trouble = next(filter(None, behind), self._cut_short)
            page.footer.earlier.say(trouble and f"The call before this one: {trouble}")
        self.launcher.note_saving(any(call.saving for call in self._calls))
        if self._leaving and all(call.finished for call in self._calls):
            QTimer.singleShot(0, self, self.close)
        if calls_page := self._visited.get(CALLS):
            cast("CallsPage", calls_page).imports.hold(any(not c.finished for c in self._calls))
        stays = self._leaving or self.not_saved
        if page and page.call.finished and page.call.live.journal and not stays:
            self._show_review(page, page.call.live.journal)

    def _flip_theme(self) -> None:
        self.preferences.change(theme="light" if colours() == DARK else "dark")
