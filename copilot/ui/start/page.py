"""The form that comes before a call."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from copilot import bundled
from copilot.ui.device_pickers import DevicePickers
from copilot.ui.launcher import Launcher, Request
from copilot.ui.preferences import Preferences
from copilot.ui.sharing import Shield
from copilot.ui.shelf import centred
from copilot.ui.sound import Sound
from copilot.ui.sound_check import SoundCheck
from copilot.ui.start.account import AccountField, Background
from copilot.ui.start.download import Download
from copilot.ui.start.guidance_switch import GuidanceSwitch
from copilot.ui.start.privacy import Consent, Privacy
from copilot.ui.start.recent import RecentCalls
from copilot.ui.start.template_picker import TemplatePicker
from copilot.ui.text import Label, Message, restyle, set_tip
from copilot.ui.widgets import (
    ActionButton,
    Button,
    Panel,
    Switch,
    boxed,
    column,
    halves,
    row,
    scrolling,
    shortcut,
)

_FORM_PX = 720
_TWO_SIDES = "Speak, and play any sound: each meter should move. Headphones are optional."
_ONE_SIDE = "Speakers are not told apart, so anyone’s words can tick an item."


class StartPage(QWidget):
    edit_asked = Signal(str)
    """A template's id."""
    brief_asked = Signal(str)
    """An account's name, which may be empty."""

    def __init__(
        self, preferences: Preferences, sound: Sound, launcher: Launcher, shield: Shield
    ) -> None:
        super().__init__()
        self._preferences, self._launcher = preferences, launcher
        self._sound_problem = ""
        self.account = AccountField(preferences.files)
        self.templates = TemplatePicker(preferences, self)
        self.edit, self.edit_brief = Button("Edit", "link"), Button("Brief", "link")
        self.edit.setAccessibleName("Edit the template")
        self.edit_brief.setAccessibleName("Edit the account’s brief")
        self.brief = Background(preferences.files, self.account, self.templates)
        self.guidance = GuidanceSwitch(preferences, self.templates, self.brief)
        self.privacy, self.consent = Privacy(preferences, shield), Consent(preferences, self)
        self.devices, self.sound_message = DevicePickers(preferences, sound), Message()
        self.one_microphone = Switch("One microphone for everyone")
        set_tip(self.one_microphone, "For a desk meeting or a speakerphone")
        self.sound_check = SoundCheck(preferences, sound)
        self.download, self.recent = Download(launcher), RecentCalls(preferences.files)
        self.settings_problem, self.problem, self.not_saved = Message(), Message(), Message()
        self._start = shortcut(self, "Start", "Ctrl+Return")
        self.start = ActionButton(self._start, "primary")
        self.sample, self.cancel = Button("Try the sample call"), Button("Cancel")
        self._lay_out()

        self._start.triggered.connect(self._start_call)
        self.account.returnPressed.connect(self._start.trigger)
        self.sample.clicked.connect(lambda: launcher.start(Request(file=bundled.DEMO_CALL)))
        self.cancel.clicked.connect(launcher.cancel)
        self.edit.clicked.connect(lambda: self.edit_asked.emit(self.templates.saved_id))
        self.edit_brief.clicked.connect(lambda: self.brief_asked.emit(self.account.text().strip()))
        self.one_microphone.clicked.connect(lambda on: preferences.change(one_microphone=on))
        preferences.changed.connect(self._show_sound)
        preferences.problem_changed.connect(self.settings_problem.say)
        sound.levels.connect(self.devices.show_levels)
        sound.problem_changed.connect(self._note_sound_problem)
        launcher.starting.connect(self._show_starting)
        launcher.downloading.connect(self._offer_cancel)
        launcher.failed.connect(self.problem.say)
        launcher.prepared.connect(lambda _, request: self._begun(request))
        self.settings_problem.say(preferences.problem)
        self.privacy.refresh()
        self._show_sound()
        self._show_starting(False)

    def reload(self) -> None:
        """Read again what other pages, other programs or a call may have changed."""
        for part in (self.templates, self.account, self.recent):
            part.reload()

    def reset(self) -> None:
        self.account.clear()
        self.brief.use(None)
        if self.isVisible():
            self.account.setFocus()

    def _lay_out(self) -> None:
        call = halves(
            _headed("Account", self.edit_brief, self.account),
            _headed("Template", self.edit, self.templates.picker),
        )
        switches = halves(row(self.privacy.keep_nothing), row(self.guidance))
        groups = {
            "The call": column(call, self.templates.about, self.brief, 2, switches),
            "Sound": column(
                self.devices, self.sound_message, 2, self.one_microphone, self.sound_check
            ),
        }
        choices = column(gap=10)
        for name, layout in groups.items():
            panel = Panel(name)
            layout.setContentsMargins(18, 14, 18, 14)
            panel.setLayout(layout)
            choices.addWidget(panel)
        self._choices = boxed(choices)
        for button in (self.start, self.sample, self.cancel):
            restyle(button, size_class="large")
        self.start.setMinimumWidth(140)
        form = column(self.not_saved, self.settings_problem, self._choices, self.recent, gap=10)
        buttons = row(self.start, self.sample, self.cancel, None)
        leaves = column(self.privacy.leaves, self.privacy.sharing, gap=2, margins=(18, 0, 18, 0))
        always_seen = column(leaves, self.consent, self.download, self.problem, buttons, gap=10)
        scrolled = scrolling(boxed(column(centred(form, _FORM_PX, (20, 16, 20, 0)), None)))
        page = column(scrolled, centred(always_seen, _FORM_PX, (20, 0, 20, 14)))
        page.setStretch(0, 1)
        self.setLayout(page)
        self.setAccessibleName("New call")

    def _start_call(self) -> None:
        once = self.templates.once
        self._launcher.start(Request(self.account.text(), brief=self.brief.path, template=once))

    def _begun(self, request: Request) -> None:
        self._show_starting(False)
        if request.template:
            self.templates.use_once(None)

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

    def _note_sound_problem(self, problem: str) -> None:
        self._sound_problem = problem
        self._show_sound()

    def _show_sound(self) -> None:
        one, problem = self._preferences.settings.one_microphone, self._sound_problem
        self.one_microphone.setChecked(one)
        hint = _ONE_SIDE if one else _TWO_SIDES
        self.sound_message.say(problem or hint, "bad" if problem else "quiet")


def _headed(caption: str, link: Button, field: QWidget) -> QLayout:
    return column(row(Label(caption.upper(), "caption"), None, link), field, None, gap=4)
