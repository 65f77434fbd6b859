"""Every setting on one page. A change applies at once."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from copilot.ui.crm.settings import CrmSettings
from copilot.ui.device_pickers import DevicePickers
from copilot.ui.launcher import Launcher
from copilot.ui.lending.settings import LendingSettings
from copilot.ui.preferences import Preferences
from copilot.ui.settings.approval import ApprovalSettings
from copilot.ui.settings.controls import Choice, Toggle, Typed, TypedList, explained
from copilot.ui.settings.engines import JudgeSettings, SpeechSettings
from copilot.ui.settings.guidance import GuidanceSettings
from copilot.ui.settings.key_field import KeyField
from copilot.ui.settings.privacy import PrivacySettings
from copilot.ui.settings.retention import RetentionSettings
from copilot.ui.shelf import centred
from copilot.ui.sound import Sound
from copilot.ui.sound_check import SoundCheck
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.widgets import Panel, boxed, captioned, column, halves, scrolling

_FORM_PX = 680
_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
_TEXT_SIZES = {percent: f"{percent}%" for percent in (80, 90, 100, 115, 130, 145, 160)}


class SettingsPage(QWidget):
    def __init__(self, preferences: Preferences, launcher: Launcher, sound: Sound) -> None:
        super().__init__()
        self._preferences = preferences
        self.problem, self.sound_problem, self.model_state = Message(), Message(), Message()
        self.problem_bar = boxed(centred(column(self.problem), _FORM_PX))
        self.devices = DevicePickers(preferences, sound)
        self.one_microphone = Toggle(preferences, "one_microphone", "One microphone for everyone")
        self.sound_check = SoundCheck(preferences, sound)
        self.speech, self.judge = SpeechSettings(preferences), JudgeSettings(preferences)
        self.guidance, self.privacy = GuidanceSettings(preferences), PrivacySettings(preferences)
        self.keeping = RetentionSettings(preferences)
        self.approval, self.crm = ApprovalSettings(preferences), CrmSettings(preferences)
        self.lending = LendingSettings(preferences)
        self.your_names = TypedList(
            preferences, "your_names", "Your names", "In an imported file, this speaker is You."
        )
        self.theme = Choice(preferences, "theme", "Theme", _THEMES)
        self.text_size = Choice(preferences, "text_size", "Text size", _TEXT_SIZES)
        self.shortcuts = Toggle(preferences, "global_shortcuts", "Global shortcuts")
        self._lay_out()

        preferences.problem_changed.connect(self._show_problem)
        sound.levels.connect(self.devices.show_levels)
        sound.problem_changed.connect(self.sound_problem.say)
        launcher.downloading.connect(self._show_download)
        launcher.warmed.connect(self.model_state.say)
        self._show_problem(preferences.problem)
        self.sound_problem.say(sound.problem)

    def shut_down(self) -> None:
        self._commit()
        self.sound_check.shut_down()
        self.keeping.retention.close()
        self.crm.shut_down()
        self.lending.shut_down()
        for key in self.findChildren(KeyField):
            key.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        self._preferences.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        self._commit()

    def _commit(self) -> None:
        for typed in self.findChildren(Typed):
            typed.commit()
        for key in self.findChildren(KeyField):
            key.commit()

    def _show_problem(self, problem: str) -> None:
        self.problem.say(problem)
        self.problem_bar.setVisible(bool(problem))

    def _show_download(self, done_mb: float, total_mb: float) -> None:
        text = f"Downloading the speech model: {done_mb:.0f} of {total_mb:.0f} MB."
        self.model_state.say(text, "quiet")

    def _lay_out(self) -> None:
        shared = "For a desk meeting or a speakerphone. Items tick whoever said the words."
        keys = "Pause, mute, skip, bookmark and hide work while the call app has the focus."
        sections: dict[str, list[QWidget | QLayout]] = {
            "Sound": [
                self.devices,
                self.sound_problem,
                explained(self.one_microphone, shared),
                self.sound_check,
            ],
            "Speech": [self.speech, self.model_state],
            "Judge": [self.judge],
            "Guidance": [self.guidance],
            "Privacy": [self.privacy],
            "Saved calls": [self.keeping, self.your_names],
            "Approval": [self.approval],
            "CRM": [self.crm],
            "Loans": [self.lending],
            "Window": [
                halves(captioned("Theme", self.theme), captioned("Text size", self.text_size)),
                explained(self.shortcuts, keys),
            ],
        }
        about = Wrapped("Changes are saved as you make them.", tone="quiet")
        form = column(column(Label("Settings", "headline"), about, gap=2), 2, gap=10)
        for name, parts in sections.items():
            panel = Panel(name)
            panel.setLayout(column(Label(name, "title"), *parts, gap=12, margins=(18, 14, 18, 16)))
            form.addWidget(panel)
        self.scrolled = scrolling(boxed(column(centred(form, _FORM_PX), None)))
        page = column(self.scrolled, self.problem_bar, gap=0)
        page.setStretch(0, 1)
        self.setLayout(page)
        self.setAccessibleName("Settings")
