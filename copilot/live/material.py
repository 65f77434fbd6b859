"""The user's playbook and documents, as one call draws on them."""

import threading

from copilot.audio.source import Report
from copilot.errors import explained
from copilot.judges.answers import Answer, Library
from copilot.plan.playbook import read_playbook
from copilot.services import folders
from copilot.services.settings import Settings


class Material:
    def __init__(self, settings: Settings) -> None:
        self.playbook = read_playbook(folders.playbook())
        self._folder = folders.documents(settings.documents)
        self._library: Library | None = None

    def open_documents(self, report: Report, wait: bool) -> None:
        """A big folder takes a while to read, and the playbook's cards do not wait for it."""

        def read() -> None:
            try:
                self._library = Library(self._folder)
                problems = [*self.playbook.problems, *self._library.problems]
            except Exception as error:
                problems = [str(explained(error, "Reading your documents"))]
            report("playbook", "".join(problems[:1]))

        if wait:
            read()
        else:
            threading.Thread(target=read, name="documents", daemon=True).start()

    def answer(self, question: str) -> Answer | None:
        return self._library.answer(question) if self._library else None

    def source_text(self, source: str) -> str | None:
        in_documents = self._library.source_text(source) if self._library else None
        return in_documents or self.playbook.source_text(source)

    def playbook_sources(self) -> dict[str, str]:
        book = self.playbook
        entries = *book.objections.values(), *book.competitors.values(), *book.prompts.values()
        return {entry.source: book.source_text(entry.source) or "" for entry in entries}
