"""The form that comes before a call."""

from PySide6.QtWidgets import QLayout, QWidget

from copilot import bundled
from copilot.ui.device_pickers import DevicePickers
from copilot.ui.launcher import Launcher, Request
from copilot.ui.preferences import Preferences
from copilot.ui.sharing import Shield
from copilot.ui.sound import Sound
from copilot.ui.start.brief_picker import BriefPicker
from copilot.ui.start.download import Download
from copilot.ui.start.engines import Engines
from copilot.ui.start.guidance_switch import GuidanceSwitch
from copilot.ui.start.privacy import Consent, PrivacyChoices
from copilot.ui.start.template_picker import TemplatePicker
from copilot.ui.text import Label, Message, Wrapped, restyle
from copilot.ui.widgets import (
    ActionButton,
    Button,
    Field,
    Panel,
    Picker,
    boxed,
    captioned,
    column,
    halves,
    row,
    scrolling,
    shortcut,
)

THEMES = {"system": "System theme", "light": "Light theme", "dark": "Dark theme"}
_FORM_PX = 680
_SOUND_HINT = "Speak, and play any sound: each meter should move. Headphones are optional."


class StartPage(QWidget):
    def __init__(
        self, preferences: Preferences, sound: Sound, launcher: Launcher, shield: Shield
    ) -> None:
        super().__init__()
        self._preferences, self._launcher = preferences, launcher
        self.account = Field("Account", "Who is the call with?")
        self.account.setMaxLength(200)
        self.templates = TemplatePicker(preferences, self)
        self.brief = BriefPicker(preferences.files)
        self.guidance = GuidanceSwitch(preferences, self.templates, self.brief)
        self.privacy, self.consent = PrivacyChoices(preferences, shield), Consent(preferences, self)
        self.devices, self.sound_message = DevicePickers(preferences, sound), Message()
        self.engines, self.download = Engines(preferences), Download(launcher)
        self.settings_problem, self.problem, self.not_saved = Message(), Message(), Message()
        self._start = shortcut(self, "Start", "Ctrl+Return")
        self.start = ActionButton(self._start, "primary")
        self.sample, self.cancel = Button("Try the sample call"), Button("Cancel")
        self.theme = Picker("Theme")
        self._lay_out()

        self._start.triggered.connect(self._start_call)
        self.account.returnPressed.connect(self._start.trigger)
        self.sample.clicked.connect(lambda: self._launch(Request(file=bundled.DEMO_CALL)))
        self.cancel.clicked.connect(launcher.cancel)
        self.theme.picked.connect(lambda theme: preferences.change(theme=theme))
        preferences.changed.connect(self._show_theme)
        preferences.problem_changed.connect(self.settings_problem.say)
        sound.levels.connect(self.devices.show_levels)
        sound.problem_changed.connect(self._show_sound_problem)
        launcher.starting.connect(self._show_starting)
        launcher.downloading.connect(self._offer_cancel)
        launcher.failed.connect(self.problem.say)
        self.settings_problem.say(preferences.problem)
        self._show_theme()
        self._show_sound_problem("")
        self._show_starting(False)

    def reset(self) -> None:
        self.account.clear()
        self.brief.use(None)
        self._show_starting(False)
        self.account.setFocus()

    def _lay_out(self) -> None:
        call = halves(
            captioned("Account", self.account), captioned("Template", self.templates.picker)
        )
        groups = {
            "The call": column(
                call, self.templates.about, halves(row(self.brief), row(self.guidance))
            ),
            "Sound": column(self.devices, self.sound_message),
            "Engines": column(self.engines),
            "Privacy": column(self.privacy),
        }
        choices = column(gap=8)
        for name, layout in groups.items():
            panel = Panel(name)
            layout.setContentsMargins(18, 13, 18, 13)
            panel.setLayout(layout)
            choices.addWidget(panel)
        self._choices = boxed(choices)
        for button in (self.start, self.sample, self.cancel):
            restyle(button, size_class="large")
        self.start.setMinimumWidth(140)
        self.theme.setFixedWidth(140)
        heading = column(
            Label("New call", "headline"),
            Wrapped("Start it beside any video call.", tone="quiet"),
            gap=2,
        )
        form = column(
            row(heading, None, self.theme),
            self.not_saved,
            self.settings_problem,
            self._choices,
            gap=12,
        )
        buttons = row(self.start, self.sample, self.cancel, None)
        leaves = row(self.engines.privacy, margins=(18, 0, 18, 0))
        always_seen = column(leaves, self.consent, self.download, self.problem, buttons, gap=10)
        scrolled = scrolling(boxed(column(_centred(form), None, margins=(20, 18, 20, 0))))
        page = column(scrolled, column(_centred(always_seen), margins=(20, 0, 20, 14)))
        page.setStretch(0, 1)
        self.setLayout(page)
        self.setAccessibleName("New call")

    def _start_call(self) -> None:
        self._launch(Request(self.account.text(), brief=self.brief.path))

    def _launch(self, request: Request) -> None:
        self.engines.commit()
        self._launcher.start(request)

    def _show_starting(self, starting: bool) -> None:
        if starting:
            self.problem.say("")
            self.setFocus()
        self._start.setText("Starting…" if starting else "Start")
        self._start.setEnabled(not starting)
        self._choices.setEnabled(not starting)
        self.sample.setEnabled(not starting)
        self.cancel.hide()

    def _offer_cancel(self, done_mb: float, total_mb: float) -> None:
        self.cancel.setVisible(not self._start.isEnabled() and done_mb < total_mb)

    def _show_sound_problem(self, problem: str) -> None:
        self.sound_message.say(problem or _SOUND_HINT, "bad" if problem else "quiet")

    def _show_theme(self) -> None:
        self.theme.offer(THEMES, self._preferences.settings.theme)


def _centred(layout: QLayout) -> QLayout:
    form = boxed(layout)
    form.setMaximumWidth(_FORM_PX)
    centred = row(None, form, None, gap=0)
    centred.setStretch(1, 1000)
    return centred
