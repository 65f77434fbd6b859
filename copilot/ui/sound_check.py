"""The sound check, run in place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from copilot.errors import CopilotError
from copilot.ui.preferences import Preferences
from copilot.ui.sound import Sound
from copilot.ui.text import Label, Tone, Wrapped, restyle
from copilot.ui.theme import scaled
from copilot.ui.widgets import Button, boxed, column, row
from copilot.ui.worker import Worker
from copilot.workflows.findings import Finding, Status

if TYPE_CHECKING:
    from copilot.workflows.sound_check import SoundChecker

_INVITATION = "Takes ten seconds. Nothing is saved or sent."
_MARKS: dict[Status, tuple[str, Tone]] = {
    "ok": ("✓", "good"),
    "warn": ("!", "warn"),
    "fail": ("×", "bad"),
}


class SoundCheck(QWidget):
    """Hiding it, as starting a call does, cancels the check."""

    def __init__(self, preferences: Preferences, sound: Sound) -> None:
        super().__init__()
        self._preferences, self._sound = preferences, sound
        self._worker: Worker | None = None
        """Set while a check runs; its thread ends with the check."""
        self._checker: SoundChecker | None = None
        self._devices = self._chosen()
        self.findings: list[Finding] = []
        self.button, self.prompt = Button("Check sound"), Wrapped(role="small")
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(12)
        self._grid.setColumnStretch(1, 1)
        self._results = boxed(self._grid)
        top = row(self.button, self.prompt, gap=12)
        top.setStretch(1, 1)
        self.setLayout(column(top, self._results, gap=10))
        self.setAccessibleName("Sound check")
        self.button.clicked.connect(lambda: self.cancel() if self.running else self.start())
        preferences.changed.connect(self._follow_devices)
        self._show([])

    @property
    def running(self) -> bool:
        return self._worker is not None

    def start(self) -> None:
        if self.running:
            return
        self._show([])
        self._worker = worker = Worker("sound check", self)
        self._name_button("Cancel")
        self._ask("Getting ready…")
        self._sound.list_devices()
        settings = self._preferences.settings

        def check() -> list[Finding]:
            from copilot.workflows.sound_check import SoundChecker

            self._checker = checker = SoundChecker(settings)
            if self._worker is not worker:
                return []
            return checker.run(lambda text: worker.tell(lambda: asked(text)))

        def asked(text: str) -> None:
            if self._worker is worker:
                self._ask(text)

        def finished(findings: list[Finding]) -> None:
            worker.close()
            if self._worker is worker:
                self._worker = None
                self._show(findings)

        def failed(error: CopilotError) -> None:
            finished([Finding("Sound", "fail", str(error))])

        worker.run(check, finished, failed)

    def cancel(self) -> None:
        self._worker = None
        if self._checker:
            self._checker.cancel()
        self._show([])

    def shut_down(self) -> None:
        """Blocks until the devices are let go."""
        self.cancel()
        for worker in self.findChildren(Worker):
            worker.close()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.running:
            self.cancel()

    def _chosen(self) -> tuple[str, str, bool]:
        settings = self._preferences.settings
        return settings.microphone, settings.call_audio, settings.one_microphone

    def _follow_devices(self) -> None:
        """What was found on other devices says nothing about these."""
        if self._devices != self._chosen():
            self._devices = self._chosen()
            self.cancel()

    def _ask(self, text: str) -> None:
        self.prompt.setText(text)
        restyle(self.prompt, role="strong", tone="accent")

    def _name_button(self, text: str) -> None:
        self.button.setText(text)
        self.button.setAccessibleName(text)

    def _show(self, findings: list[Finding]) -> None:
        self.findings = findings
        while (item := self._grid.takeAt(0)) and (old := item.widget()):
            old.hide()
            old.deleteLater()
        for place, finding in enumerate(findings):
            mark, tone = _MARKS[finding.status]
            sign, name = Label(mark, "strong", tone), Label(finding.check, "strong", tone)
            sign.setFixedWidth(scaled(14))
            sign.setAlignment(Qt.AlignmentFlag.AlignCenter)
            name.setAccessibleName(f"{finding.check}: {finding.status}")
            self._grid.addWidget(boxed(column(row(sign, name, gap=6), None)), place, 0)
            self._grid.addWidget(Wrapped(finding.text), place, 1)
        self._results.setVisible(bool(findings))
        self._name_button("Check again" if findings else "Check sound")
        if not findings:
            self.prompt.setText(_INVITATION)
            restyle(self.prompt, role="small", tone="quiet")
        else:
            well = all(finding.status == "ok" for finding in findings)
            self.prompt.setText("Ready for a call." if well else "Something needs a look.")
            restyle(self.prompt, role="strong", tone="good" if well else "warn")
