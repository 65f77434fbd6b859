"""Choosing the plan for the call."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from copilot.call.template import Template
from copilot.errors import CopilotError
from copilot.plan.templates import Entry, find_template, list_templates
from copilot.services import folders
from copilot.ui.preferences import Preferences
from copilot.ui.text import Message
from copilot.ui.widgets import Picker

_ONCE = ""
"""No saved template has this id."""


class TemplatePicker(QObject):
    """A picker and, placed by the page, the chosen template's goal or its problem."""

    shown = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._entries: dict[str, Entry] = {}
        self.template: Template | None = None
        self.once: Template | None = None
        """A template for the coming call only."""
        self.picker, self.about = Picker("Template"), Message()
        self.picker.picked.connect(self.choose)
        preferences.changed.connect(self._show)

    @property
    def saved_id(self) -> str:
        wanted = self._preferences.settings.template
        return wanted if wanted in self._entries else wanted.lower()

    def choose(self, template_id: str) -> None:
        if template_id != _ONCE:
            self._preferences.change(template=template_id)
            self.use_once(None)

    def use_once(self, template: Template | None) -> None:
        self.once = template
        self._show()

    def reload(self) -> None:
        chosen = self._preferences.settings.template
        self._preferences.files.run(
            lambda: _entries(chosen), self._listed, lambda error: self.about.say(str(error))
        )

    def _listed(self, entries: dict[str, Entry]) -> None:
        self._entries = entries
        self._show()

    def _show(self) -> None:
        chosen = _ONCE if self.once else self.saved_id
        names = {
            key: entry.template.name if entry.template else f"{entry.path.name} (cannot be read)"
            for key, entry in self._entries.items()
        }
        if self.once:
            names = {_ONCE: f"This call only: {self.once.name}"} | names
        self.picker.offer(names, chosen)
        entry = self._entries.get(chosen)
        self.template = entry.template if entry else self.once
        if template := self.template:
            size = f"{len(template.items)} items, {template.minutes} minutes."
            lead = "For the coming call only, and not saved." if self.once else template.goal
            self.about.say(f"{lead} {size}", "accent" if self.once else "quiet")
        else:
            self.about.say(entry.problem if entry else "")
        self.shown.emit()


def _entries(chosen: str) -> dict[str, Entry]:
    """Those in the folders and, if it is a file elsewhere or has gone, the chosen one."""
    entries = {entry.id: entry for entry in list_templates(folders.templates())}
    if chosen.lower() not in entries:
        try:
            entries[chosen] = Entry(
                chosen, Path(chosen), find_template(chosen, folders.templates())
            )
        except CopilotError as error:
            entries[chosen] = Entry(chosen, Path(chosen), None, str(error))
    return entries
