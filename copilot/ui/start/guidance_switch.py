"""Turning guidance on or off for the type of call that is being set up."""

from copilot.call.template import CallType
from copilot.ui.preferences import Preferences
from copilot.ui.start.account import Background
from copilot.ui.start.template_picker import TemplatePicker
from copilot.ui.widgets import Switch


class GuidanceSwitch(Switch):
    def __init__(
        self, preferences: Preferences, templates: TemplatePicker, brief: Background
    ) -> None:
        super().__init__("Guidance cards")
        self._preferences, self._templates, self._brief = preferences, templates, brief
        self.clicked.connect(self._switch)
        templates.shown.connect(self._show)
        brief.changed.connect(self._show)
        self._show()

    def _call_type(self) -> CallType | None:
        template = self._templates.template
        return self._brief.brief.call_type or (template.call_type if template else None)

    def _switch(self, on: bool) -> None:
        kind = self._call_type()
        others = tuple(each for each in self._preferences.settings.guidance_off if each != kind)
        self._preferences.change(guidance_off=others if on else (*others, kind))

    def _show(self) -> None:
        kind = self._call_type()
        self.setEnabled(kind is not None)
        self.setChecked(kind not in self._preferences.settings.guidance_off)
        self.setText(f"Guidance cards on {'QBR' if kind == 'qbr' else kind or 'these'} calls")
