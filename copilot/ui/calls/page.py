"""Every saved call: the list, what a search finds, and the trends, under one set of filters."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QStackedLayout, QTabBar, QWidget

from copilot.errors import CopilotError
from copilot.ui.calls.filters import Filters
from copilot.ui.calls.hits import HitList
from copilot.ui.calls.imports import Imports
from copilot.ui.calls.listing import Listing
from copilot.ui.calls.trends import TrendCharts
from copilot.ui.latest import Latest
from copilot.ui.launcher import Launcher
from copilot.ui.preferences import Preferences
from copilot.ui.recall import counted
from copilot.ui.shelf import centred
from copilot.ui.sound import Sound
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.widgets import (
    ActionButton,
    Button,
    Field,
    Picker,
    boxed,
    column,
    row,
    scrolling,
    shortcut,
)
from copilot.ui.worker import Worker
from copilot.workflows import library
from copilot.workflows.library import Hit, ItemKey, Row, Trends

_MOST_HITS = 200
_TYPING_PAUSE_MS = 60
_NO_CALLS = (
    "Calls that you save are listed here. Drop transcripts or recordings of earlier ones"
    " anywhere on this window, or press Import."
)


class CallsPage(QWidget):
    opened = Signal(object, object)
    """A saved call's path, and the turn to show or None."""

    def __init__(self, preferences: Preferences, launcher: Launcher, sound: Sound) -> None:
        super().__init__()
        self._worker = Worker("library", self)
        self._catalogue, self._view, self._extras = (
            Latest(self._worker, self._failed) for _ in range(3)
        )
        self._calls: list[Row] | None = None
        self._items: list[ItemKey] = []
        self.tabs, self.filters = QTabBar(expanding=False), Filters()
        self.search = Field("Search all calls", "Search what was said")
        self.item = Picker("Answers to a checklist item")
        self.imports, self.damaged = Imports(preferences, launcher), Message(lines=3)
        self.listing, self.hits, self.charts = Listing(self._worker), HitList(), TrendCharts()
        self.found = Wrapped(role="small", lines=1)
        self.heading, self.advice = Label(role="subhead"), Wrapped(tone="quiet")
        self.show_all = Button("Show all calls")
        choose = shortcut(self, "Import…", "Ctrl+O")
        self.import_button = ActionButton(choose, "primary")
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._lay_out()
        self._offer_items([])
        self._say("Reading your calls…", "The first time can take a minute, if there are many.")

        choose.triggered.connect(lambda: self.imports.choose(self.filters.account_name))
        shortcut(self, "Search", "Ctrl+F").triggered.connect(self._go_to_search)
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._typed)
        self.item.picked.connect(self._item_picked)
        self.show_all.clicked.connect(self._clear)
        self.listing.table.opened.connect(lambda path: self.opened.emit(path, None))
        self.imports.opened.connect(lambda path: self.opened.emit(path, None))
        self.hits.opened.connect(self.opened)
        for asked in self._typing.timeout, self.filters.changed, self.tabs.currentChanged:
            asked.connect(self._refresh)
        for changed in self.imports.imported, self.listing.changed:
            changed.connect(self.reload)

    def reload(self) -> None:
        self._catalogue.ask(library.list_calls, self._loaded)

    def shut_down(self) -> None:
        for asking in self._catalogue, self._view, self._extras:
            asking.forget()
        self.imports.shut_down()
        self._worker.close()

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the search field, ↓ and Enter lead to the results, and Esc clears it."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Escape:
                self.search.clear()
            elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
                for view in self.hits, self.listing.table:
                    if view.isVisible():
                        view.setFocus()
                        view.setCurrentIndex(view.model().index(0, 0))
        return False

    def _lay_out(self) -> None:
        self.setAccessibleName("Calls")
        self.tabs.setAccessibleName("All calls and trends")
        self.tabs.addTab("All calls")
        self.tabs.addTab("Trends")
        asking = row(self.search, self.item)
        asking.setStretch(0, 2)
        asking.setStretch(1, 1)
        self._asking = boxed(asking)
        self._results = boxed(column(self.hits, self.found))
        self._trends = scrolling(boxed(column(self.charts, None, gap=0)))
        words = self.heading, self.advice, 4, row(self.show_all, None), None
        self._empty = boxed(column(*words, margins=(4, 24, 4, 0)))
        body = QWidget()
        self._views = QStackedLayout(body)
        for view in self._empty, self.listing, self._results, self._trends:
            self._views.addWidget(view)
        head = row(self.tabs, None, self.import_button)
        parts = head, self.imports, self._asking, self.filters, self.damaged
        page = column(*parts, body)
        page.setStretch(len(parts), 1)
        self.setLayout(centred(page, 1200))
        self.setFocusProxy(self.search)

    def _loaded(self, calls: list[Row]) -> None:
        self._calls = calls
        self.filters.offer(calls)
        self._refresh()
        self._extras.ask(lambda: (library.items(), library.problems()), self._show_extras)

    def _show_extras(self, extras: tuple[list[ItemKey], list[str]]) -> None:
        items, problems = extras
        self._offer_items(items)
        left_out = f"{counted(len(problems), 'saved call')} cannot be read. "
        self.damaged.say(left_out + " ".join(problems) if problems else "", "warn")

    def _offer_items(self, items: list[ItemKey]) -> None:
        chosen = self.item.currentData() or ""
        self._items = items
        titles = {f"{item.id} {item.title}": item.title for item in items}
        self.item.offer({"": "Or pick a checklist item"} | titles, chosen * (chosen in titles))
        if chosen and chosen not in titles:
            self._refresh()

    def _typed(self, text: str) -> None:
        if text:
            self.item.setCurrentIndex(0)
        self._typing.start()

    def _item_picked(self, key: str) -> None:
        if key:
            self.search.clear()
        self._refresh()

    def _go_to_search(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.search.setFocus()
        self.search.selectAll()

    def _clear(self) -> None:
        self.filters.clear()
        self.search.clear()
        self.item.setCurrentIndex(0)
        self._refresh()

    def _refresh(self) -> None:
        self._typing.stop()
        self._view.forget()
        on_trends, text = self.tabs.currentIndex() == 1, self.search.text().strip()
        self._asking.setVisible(not on_trends and self._calls != [])
        self.filters.setVisible(self._calls != [])
        if self._calls is None:
            return
        among = self.filters.chosen
        if not self._calls:
            self._say("No calls yet", _NO_CALLS)
        elif on_trends:
            self._view.ask(partial(library.trends, **among), self._show_trends)
        elif text:
            self._view.ask(partial(library.search, text, _MOST_HITS, **among), self._show_matches)
        elif (place := self.item.currentIndex()) > 0:
            job = partial(library.answers, self._items[place - 1], **among)
            self._view.ask(job, self._show_answers)
        elif self.filters.narrows:
            self._view.ask(partial(library.list_calls, **among), self._show_calls)
        else:
            self._show_calls(self._calls)

    def _show_calls(self, calls: list[Row]) -> None:
        self.listing.fill(calls, len(self._calls or ()))
        self._show(self.listing, bool(calls), "No call fits these filters")

    def _show_trends(self, trends: Trends) -> None:
        self.charts.fill(trends)
        self._show(self._trends, bool(trends.calls), "No call fits these filters")

    def _show_matches(self, hits: list[Hit]) -> None:
        more = "The latest {}. Add a word or a filter to reach earlier ones."
        self._list_hits(hits, "result", more if len(hits) == _MOST_HITS else "{}")
        advice = "Every word must be in one turn or note."
        self._show(self._results, bool(hits), "Nothing found", advice)

    def _show_answers(self, hits: list[Hit]) -> None:
        self._list_hits(hits, "answer", "{}")
        self._show(self._results, bool(hits), "Nobody has answered that")

    def _list_hits(self, hits: list[Hit], noun: str, sentence: str) -> None:
        self.hits.rows.fill(hits)
        calls = counted(len({hit.row.id for hit in hits}), "call")
        self.found.setText(sentence.format(f"{counted(len(hits), noun)} in {calls}"))

    def _show(self, view: QWidget, filled: bool, if_empty: str, advice: str = "") -> None:
        if filled:
            self._views.setCurrentWidget(view)
        else:
            hidden = "The filters leave some calls out." * self.filters.narrows
            self._say(if_empty, f"{advice} {hidden}".strip())

    def _say(self, heading: str, advice: str) -> None:
        self.heading.setText(heading)
        self.advice.setText(advice)
        self.advice.setVisible(bool(advice))
        self.show_all.setVisible(bool(self._calls))
        self._views.setCurrentWidget(self._empty)

    def _failed(self, error: CopilotError) -> None:
        self._say("That did not work", str(error))
