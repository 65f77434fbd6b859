"""Choosing the microphone and the call's audio, before a call or during one."""

from PySide6.QtWidgets import QWidget

from copilot.ui.meters import Meter
from copilot.ui.preferences import Preferences
from copilot.ui.sound import Sound
from copilot.ui.text import Label
from copilot.ui.widgets import Picker, boxed, column, row


class DevicePickers(QWidget):
    def __init__(self, preferences: Preferences, sound: Sound) -> None:
        super().__init__()
        self._preferences, self._sound = preferences, sound
        self.microphone, self.call_audio = Picker("Microphone"), Picker("Call audio")
        self.you, self.them = Meter("Microphone level"), Meter("Call audio level")
        self._whose = Label(role="caption")
        yours = row(self._whose, None, self.you)
        theirs = row(Label("THEM · CALL AUDIO", "caption"), None, self.them)
        self._theirs = boxed(column(theirs, self.call_audio, gap=6))
        both = row(column(yours, self.microphone, gap=6), self._theirs, gap=16)
        both.setStretch(0, 1)
        both.setStretch(1, 1)
        self.setLayout(both)
        self.microphone.picked.connect(lambda device: preferences.change(microphone=device))
        self.call_audio.picked.connect(lambda device: preferences.change(call_audio=device))
        self.microphone.opened.connect(sound.list_devices)
        self.call_audio.opened.connect(sound.list_devices)
        sound.listed.connect(self._offer)
        preferences.changed.connect(self._offer)
        self._offer()

    def show_levels(self, you: float, them: float) -> None:
        self.you.show_level(you)
        self.them.show_level(them)

    def _offer(self) -> None:
        settings, devices = self._preferences.settings, self._sound.devices
        self._whose.setText(f"{'EVERYONE' if settings.one_microphone else 'YOU'} · MICROPHONE")
        self._theirs.setVisible(not settings.one_microphone)
        inputs = {device.id: device.name for device in devices or [] if not device.plays}
        outputs = {device.id: device.name for device in devices or [] if device.plays}
        theirs = outputs | {device: f"Input: {name}" for device, name in inputs.items()}
        for picker, found, chosen in [
            (self.microphone, inputs, settings.microphone),
            (self.call_audio, theirs, settings.call_audio),
        ]:
            choices = {"": "System default"} | found
            name = chosen.partition(":")[2] or chosen
            choices.setdefault(chosen, name if devices is None else f"Not connected: {name}")
            picker.offer(choices, chosen)
