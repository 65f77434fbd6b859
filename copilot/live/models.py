"""The local models, loaded on first use and kept from one call to the next."""

import threading

from copilot.judges.reader import Reader
from copilot.services.models import Progress
from copilot.services.settings import Settings
from copilot.speech.moonshine import Moonshine


class Models:
    def __init__(self) -> None:
        self._speech_lock, self._reader_lock = threading.Lock(), threading.Lock()
        self._speech: Moonshine | None = None
        self._reader: Reader | None = None

    def speech(self, progress: Progress | None = None) -> Moonshine:
        with self._speech_lock:
            self._speech = self._speech or Moonshine(progress)
            return self._speech

    def reader(self) -> Reader:
        with self._reader_lock:
            self._reader = self._reader or Reader()
            return self._reader

    def warm(self, settings: Settings, progress: Progress | None = None) -> None:
        """Download and load what these settings need, so that Start is instant. Blocks."""
        if settings.speech == "local":
            self.speech(progress)
        self.reader()
