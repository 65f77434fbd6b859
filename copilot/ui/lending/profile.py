"""The lender profile, one group of figures at a time."""

from datetime import date
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from copilot.errors import CopilotError
from copilot.plan.lender import FIGURES, Lender, change_lender, read_figure, read_lender
from copilot.services import folders
from copilot.ui.lending.entries import Entry, grid, labelled
from copilot.ui.settings.controls import hint
from copilot.ui.text import Label, Message
from copilot.ui.widgets import Picker, boxed, column
from copilot.ui.worker import Worker


class ProfileForm(QWidget):
    def __init__(self, files: Worker) -> None:
        super().__init__()
        self._files = files
        self.entries = {
            name: Entry(str(field.title), f"{field.default:,} (default)")
            for name, field in FIGURES.items()
        }
        members: dict[str, list[Entry]] = {}
        for name, entry in self.entries.items():
            members.setdefault(str(FIGURES[name].description), []).append(entry)
            entry.editingFinished.connect(self.commit)
        self.standing, self.problem = hint(Lender().standing), Message()
        self.group = Picker("Part of the lender profile")
        self._groups = {name: boxed(grid(map(labelled, each), 3)) for name, each in members.items()}
        heading = Label("LENDER PROFILE", "caption")
        parts = self.standing, self.group, *self._groups.values(), self.problem
        self.setLayout(column(heading, *parts))
        self.group.picked.connect(self.show_group)
        self.show_group(next(iter(members)))

    def show_group(self, chosen: str) -> None:
        self.group.offer({name: name for name in self._groups}, chosen)
        for name, group in self._groups.items():
            group.setVisible(name == chosen)

    def showEvent(self, event: QShowEvent) -> None:
        self._files.run(partial(read_lender, folders.lender_profile()), self._show, self._failed)

    def hideEvent(self, event: QHideEvent) -> None:
        self.commit()

    def commit(self) -> None:
        typed = {name: entry.text() for name, entry in self.entries.items() if entry.is_changed}
        changes, problems = {}, []
        for name, text in typed.items():
            try:
                changes[name] = read_figure(name, text)
            except CopilotError as error:
                problems.append(f"Not saved. {error}")
        self.problem.say(" ".join(problems))

        def saved(lender: Lender) -> None:
            for name in changes:
                self.entries[name].mark_saved(typed[name])
            self._show(lender)

        if changes:
            save = partial(change_lender, folders.lender_profile(), changes, date.today())
            self._files.run(save, saved, self._failed)

    def _show(self, lender: Lender) -> None:
        self.standing.setText(lender.standing)
        for name, entry in self.entries.items():
            own = name in lender.model_fields_set
            entry.follow(f"{getattr(lender, name):,}".removesuffix(".0") if own else "")

    def _failed(self, error: CopilotError) -> None:
        self.problem.say(str(error))
