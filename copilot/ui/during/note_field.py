"""Where the user types a note, or leaves a bookmark."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from copilot.ui.running_call import RunningCall
from copilot.ui.widgets import Field, keys_of, shortcut

_ERASE_LINE = QKeySequence.StandardKey.DeleteCompleteLine


class NoteField(Field):
    """A note belongs to the moment at which the user began to type it."""

    def __init__(self, call: RunningCall) -> None:
        super().__init__("Note or bookmark")
        self._live = call.live
        self._began_s: float | None = None
        focus = shortcut(self, "Note", "Ctrl+B")
        focus.triggered.connect(lambda: self.setFocus())
        self.setPlaceholderText(f"Note, or just Enter for a bookmark ({keys_of(focus)})")
        self.textChanged.connect(self._edited)
        self.returnPressed.connect(self._submit)
        call.about_to_end.connect(self._keep_draft)

    def event(self, event: QEvent) -> bool:
        """On X11 a field claims Ctrl+U to erase its line, but that key marks a card as used."""
        erases = isinstance(event, QKeyEvent) and event.matches(_ERASE_LINE)
        if erases and event.type() == QEvent.Type.ShortcutOverride:
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def _edited(self, text: str) -> None:
        if not text:
            self._began_s = None
        elif self._began_s is None:
            self._began_s = self._live.seconds

    def _submit(self) -> None:
        self._live.note(self.text(), self._began_s)
        self.clear()

    def _keep_draft(self) -> None:
        if self.text().strip():
            self._submit()
        self.setReadOnly(True)
