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


class TemplatePicker(QObject):
    """A picker and, placed by the page, the chosen template's goal or its problem."""

    shown = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self._entries: dict[str, Entry] = {}
        self.template: Template | None = None
        self.picker, self.about = Picker("Template"), Message()
        self.picker.picked.connect(lambda template: preferences.change(template=template))
        preferences.changed.connect(self._show)

    def reload(self) -> None:
        chosen = self._preferences.settings.template
        self._preferences.files.run(
            lambda: _entries(chosen), self._listed, lambda error: self.about.say(str(error))
        )

    def _listed(self, entries: dict[str, Entry]) -> None:
        self._entries = entries
        self._show()

    def _show(self) -> None:
        wanted = self._preferences.settings.template
        chosen = wanted if wanted in self._entries else wanted.lower()
        names = {
            key: entry.template.name if entry.template else f"{entry.path.name} (cannot be read)"
            for key, entry in self._entries.items()
        }
        self.picker.offer(names, chosen)
        entry = self._entries.get(chosen)
        self.template = entry.template if entry else None
        if template := self.template:
            size = f"{len(template.items)} items, {template.minutes} minutes."
            self.about.say(f"{template.goal} {size}", "quiet")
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
