"""Files dragged onto the window, whichever control is under the pointer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from copilot.ui.text import Label
from copilot.ui.widgets import Panel, column


class DropZone(Panel):
    """Covers the window while files hover over it."""

    dropped = Signal(list)

    def __init__(self, window: QWidget, is_open: Callable[[], bool]) -> None:
        super().__init__("Drop to import")
        self._window, self._is_open = window, is_open
        self.setParent(window)
        self.setProperty("tone", "accent")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        words = Label("Drop to import", "headline"), Label("Transcripts and recordings")
        for label in words:
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(None, *words, None))
        self.hide()
        window.setAcceptDrops(True)

    def watch(self) -> None:
        """The native window sees a drag first; a text field would take a file's name as text."""
        self._window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self.hide()
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        wanted, landed = self._is_open(), event.type() == QEvent.Type.Drop
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(wanted)
        self.setGeometry(self._window.rect().adjusted(8, 8, -8, -8))
        self.setVisible(wanted and not landed)
        self.raise_()
        if wanted and landed:
            self.dropped.emit(paths)
        return True
