"""Entering a service's key, which goes to the keychain and is never shown again."""

from PySide6.QtWidgets import QWidget

from copilot.errors import CopilotError
from copilot.services import keys
from copilot.ui.text import Message
from copilot.ui.widgets import Field, column
from copilot.ui.worker import Worker


class KeyField(QWidget):
    def __init__(self, service: keys.Service, files: Worker) -> None:
        super().__init__()
        self._service, self._files = service, files
        self._looked = False
        self.field = Field(f"{service.title()} key", f"Paste your {service.title()} key")
        self.field.setEchoMode(Field.EchoMode.Password)
        self.message = Message()
        self.setLayout(column(self.field, self.message, gap=6))
        self.field.editingFinished.connect(self.save)
        self.hide()

    def set_needed(self, needed: bool) -> None:
        """The keychain may ask to be unlocked, so it is left alone until the key is needed."""
        self.setVisible(needed)
        if needed and not self._looked:
            self._looked = True
            self._files.run(lambda: bool(keys.find_key(self._service)), self._found, self._failed)

    def save(self) -> None:
        if key := self.field.text().strip():
            self.field.clear()
            self._files.run(lambda: keys.save_key(self._service, key), self._saved, self._failed)

    def _found(self, found: bool) -> None:
        if found:
            self.field.setPlaceholderText("A key is set. Paste to replace it")

    def _saved(self, _: None) -> None:
        self._found(True)
        self.message.say("Saved in the system keychain.", "good")

    def _failed(self, error: CopilotError) -> None:
        self.message.say(str(error))
