"""A service's key: saving it in the keychain, removing it, and trying it."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from copilot.errors import CopilotError
from copilot.services import keys
from copilot.services.settings import Settings
from copilot.ui.preferences import Preferences
from copilot.ui.text import Label, Message, Tone
from copilot.ui.widgets import Button, Field, column, row
from copilot.ui.worker import Worker


class KeyField(QWidget):
    tested = Signal()

    def __init__(self, service: keys.Service, preferences: Preferences) -> None:
        super().__init__()
        self._service, self._preferences = service, preferences
        self._network = Worker(f"{service} test", self)
        self._saving = ""
        self._tested: object = None
        """What the result on screen, or on its way, is about."""
        name = f"{keys.name_of(service)} key"
        self.field = Field(name, f"Paste your {name}")
        self.field.setEchoMode(Field.EchoMode.Password)
        self.test, self.remove = Button("Test"), Button("Remove")
        self.test.setAccessibleName(f"Test the {name}")
        self.remove.setAccessibleName(f"Remove the {name}")
        self.source, self.message = Message(), Message()
        for button in (self.test, self.remove):
            button.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Minimum)
        entry = row(self.field, self.test, self.remove)
        self.setLayout(
            column(Label(name.upper(), "caption"), entry, self.source, self.message, gap=6)
        )
        self.remove.hide()
        self.field.editingFinished.connect(self.commit)
        self.test.clicked.connect(self._test)
        self.remove.clicked.connect(self._remove)
        preferences.changed.connect(self._follow_settings)

    def commit(self) -> None:
        key = self.field.text().strip()
        if key and key != self._saving:
            self._saving = key
            self._say("")
            self._preferences.files.run(
                lambda: keys.save_key(self._service, key), self._saved, self._not_saved
            )

    def shut_down(self) -> None:
        self._network.close()

    def showEvent(self, event: QShowEvent) -> None:
        """The keychain may ask to be unlocked, so it is left alone until this is on screen."""
        self.look()

    def look(self) -> None:
        self._preferences.files.run(
            lambda: keys.key_source(self._service), self._show_source, self._failed
        )

    def _show_source(self, source: keys.Source | None) -> None:
        variable = keys.VARIABLES[self._service]
        texts = {
            "keychain": "Using the key in the system keychain.",
            "environment": f"Using the key in the environment variable {variable}.",
            None: f"No key yet. One pasted here goes to the system keychain; or set {variable}.",
        }
        self.source.say(texts[source], "quiet")
        self.remove.setVisible(source == "keychain")
        self.field.setPlaceholderText(
            "Paste a key to use instead"
            if source
            else f"Paste your {keys.name_of(self._service)} key"
        )

    def _saved(self, _: None) -> None:
        if self.field.text().strip() == self._saving:
            self.field.clear()
        self._saving = ""
        self.look()

    def _not_saved(self, error: CopilotError) -> None:
        self._saving = ""
        self._failed(error)

    def _remove(self) -> None:
        self._say("")
        self._preferences.files.run(
            lambda: keys.remove_key(self._service), lambda _: self.look(), self._failed
        )

    def _test(self) -> None:
        """Waits behind the saving of a key just pasted, and never tries another in its place."""
        self.commit()
        self._say("Testing…", "quiet")
        self.test.setEnabled(False)
        self._tested = tested = self._subject()
        settings = self._preferences.settings

        def finish(text: str, tone: Tone) -> None:
            self.test.setEnabled(True)
            self.tested.emit()
            if self._tested is tested:
                self.message.say(text, tone)

        def send(_: None) -> None:
            if self._tested is not tested:
                finish("", "")
                return
            self._network.run(
                lambda: _try(self._service, settings),
                lambda text: finish(text, "good"),
                lambda error: finish(str(error), "bad"),
            )

        self._preferences.files.run(lambda: None, send, self._failed)

    def _subject(self) -> list[str]:
        now = self._preferences.settings
        if self._service == "deepgram":
            return [now.deepgram_url, now.language]
        if self._service != "claude":
            return [now.hubspot_url, now.salesforce_url, now.webhook_url, now.crm_loan_object]
        return [now.claude_url, now.claude_model, now.claude_strong_model]

    def _follow_settings(self) -> None:
        if self._tested not in (None, self._subject()):
            self._say("")

    def _failed(self, error: CopilotError) -> None:
        self._say(str(error))

    def _say(self, text: str, tone: Tone = "bad") -> None:
        self._tested = None
        self.message.say(text, tone)


def _try(service: keys.Service, settings: Settings) -> str:
    from copilot.workflows.connections import try_claude, try_deepgram
    from copilot.workflows.sending import try_crm

    if service not in ("deepgram", "claude"):
        return try_crm(settings.model_copy(update={"crm": service}))
    return (try_deepgram if service == "deepgram" else try_claude)(settings)
