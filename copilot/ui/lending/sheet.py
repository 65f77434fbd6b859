"""The rate sheet: typed, imported or refreshed."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QWidget

from copilot.errors import CopilotError
from copilot.plan.rates import PRODUCTS, Rate, Sheet, change_sheet, read_percent, read_sheet
from copilot.services import folders
from copilot.ui.lending.entries import Entry, grid, labelled
from copilot.ui.preferences import Preferences
from copilot.ui.settings.controls import TypedLine, hint
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.widgets import Button, column, row
from copilot.ui.worker import Worker
from copilot.workflows.rates import import_rates, refresh_rates


class SheetForm(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._files, self._fetcher = preferences.files, Worker("rates", self)
        self.entries = {product: Entry(name, "No rate") for product, name in PRODUCTS.items()}
        self.dates = {product: Wrapped(role="small", lines=1) for product in PRODUCTS}
        self.importer, self.refresher = Button("Import CSV…"), Button("Refresh weekly averages")
        self.message, self.problem = Message(), Message()
        source = "Fetched only when you press Refresh. National averages, not your own prices."
        self.address = TypedLine(preferences, "rates_url", "Weekly series", source)
        about = "For products whose rate was not said on the call. A rate you type is dated today."
        cells = (labelled(self.entries[each], self.dates[each]) for each in PRODUCTS)
        buttons = row(self.importer, self.refresher, None)
        parts = grid(cells, 4), self.problem, buttons, self.message, self.address
        self.setLayout(column(Label("RATE SHEET", "caption"), hint(about), *parts))
        for entry in self.entries.values():
            entry.editingFinished.connect(self.commit)
        self.importer.clicked.connect(self._choose)
        self.refresher.clicked.connect(
            lambda: self._fill(partial(refresh_rates, preferences.settings), "Fetching rates…")
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        self.commit()

    def shut_down(self) -> None:
        self.commit()
        self._fetcher.close()

    def commit(self) -> None:
        typed = {key: entry.text() for key, entry in self.entries.items() if entry.is_changed}
        changes: dict[str, Rate | None] = dict.fromkeys(typed)
        problems = []
        for product, text in typed.items():
            try:
                if text.strip():
                    changes[product] = Rate(percent=read_percent(text), dated=date.today())
            except CopilotError as error:
                del changes[product]
                problems.append(f"{PRODUCTS[product]} is not saved: {error}")
        self.problem.say(" ".join(problems))

        def saved(sheet: Sheet) -> None:
            for product in changes:
                self.entries[product].mark_saved(typed[product])
            self._show(sheet)

        if changes:
            self._files.run(
                partial(change_sheet, folders.rate_sheet(), changes), saved, self._failed
            )

    def import_file(self, path: Path) -> None:
        self._fill(partial(import_rates, path), "Importing…")

    def _choose(self) -> None:
        kinds = "Rate tables (*.csv *.tsv *.txt);;All files (*)"
        if name := QFileDialog.getOpenFileName(self.window(), "Import rates", "", kinds)[0]:
            self.import_file(Path(name))

    def _fill(self, job: Callable[[], str], meanwhile: str) -> None:
        self.message.say(meanwhile, "quiet")
        self._fetcher.run(job, self._filled, lambda error: self.message.say(str(error)))

    def _filled(self, words: str) -> None:
        self.message.say(words, "good")
        self._load()

    def _load(self) -> None:
        self._files.run(partial(read_sheet, folders.rate_sheet()), self._show, self._failed)

    def _show(self, sheet: Sheet) -> None:
        for product, entry in self.entries.items():
            rate, note = sheet.get(product), self.dates[product]
            entry.follow(f"{rate.percent.normalize():f}%" if rate else "")
            note.detail = rate.standing(date.today()) if rate else ""
            if rate and rate.is_old(date.today()):
                note.say(f"Old: {rate.dated}", "warn")
            else:
                note.say(str(rate.dated) if rate else "")

    def _failed(self, error: CopilotError) -> None:
        self.problem.say(str(error))
