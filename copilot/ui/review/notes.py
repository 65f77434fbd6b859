"""The user's notes and bookmarks, and the field that adds or rewrites one."""

from functools import partial

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.transcript import clock
from copilot.ui.review.findings import Sheet
from copilot.ui.review.moment import turn_at
from copilot.ui.review.saved_call import SavedCall
from copilot.ui.text import Wrapped
from copilot.ui.widgets import Button, Field, Part, column, row


class Notes(Sheet):
    def __init__(self, call: SavedCall) -> None:
        super().__init__("Notes")
        self._call = call
        self._at: float | None = None
        """Where a new note goes; None is the end of the call."""
        self._editing: ev.Note | None = None
        self._sent: str | None = None
        self.field, self.save = Field("Note"), Button("Add")
        self.parts.addLayout(row(self.field, self.save, gap=6, margins=(12, 6, 10, 2)))
        self.field.returnPressed.connect(self._submit)
        self.save.clicked.connect(self._submit)
        call.said.connect(self._answered)
        self.reset()

    def show_state(self, state: CallState) -> None:
        entries: list[Part] = []
        for note in sorted(state.notes, key=lambda each: each.at):
            edit, remove = Button("Edit", "link"), Button("Remove", "link")
            for button, act in ((edit, self._edit), (remove, self._remove)):
                button.setAccessibleName(f"{button.text()} the note at {clock(note.at)}")
                button.clicked.connect(partial(lambda act, note, *_: act(note), act, note))
            words = Wrapped(note.text or "Bookmark", tone="" if note.text else "quiet", lines=200)
            time = self.time_link(note.at, turn_at(state, note.at))
            buttons = column(row(edit, remove, gap=0), None)
            entry = row(column(time, None), column(1, words, None, gap=0), buttons, gap=6)
            entry.setStretch(1, 1)
            entries.append(entry)
        self.fill(*entries or [Wrapped("No notes or bookmarks.", "small")], gap=6)

    def begin(self, at: float) -> None:
        self.keep_typed()
        self.reset()
        self._at = at
        self.field.setPlaceholderText(f"Note at {clock(at)}, or just Enter for a bookmark")
        self.field.setFocus()

    def keep_typed(self) -> None:
        if self.field.text().strip():
            self._submit()

    def reset(self) -> None:
        self._at = self._editing = self._sent = None
        self.field.clear()
        self.field.setPlaceholderText("Add a note")
        self._name_button("Add")

    def _name_button(self, text: str) -> None:
        self.save.setText(text)
        self.save.setAccessibleName(f"{text} the note")

    def _edit(self, note: ev.Note) -> None:
        self.begin(note.at)
        self._editing = note
        self.field.setText(note.text)
        self._name_button("Save")

    def _remove(self, note: ev.Note) -> None:
        """The list waits for the answer, since a removal renumbers the notes."""
        if (state := self._call.state) and note in state.notes:
            self.setEnabled(False)
            self._call.amend(ev.NoteEdit(state.notes.index(note), None))

    def _submit(self) -> None:
        state, text = self._call.state, self.field.text()
        if not state or text == self._sent or (not text.strip() and self._at is None):
            return
        change: ev.Event = ev.Note(state.seconds if self._at is None else self._at, text.strip())
        if self._editing and self._editing in state.notes:
            change = ev.NoteEdit(state.notes.index(self._editing), text.strip())
        self._sent = text
        self._call.amend(change, then=partial(self._saved, text))

    def _saved(self, text: str) -> None:
        """Whatever was typed meanwhile stays."""
        typed = self.field.text()
        if self._sent == text:
            self.reset()
            self.field.setText(typed.removeprefix(text))

    def _answered(self, words: str, tone: str) -> None:
        self.setEnabled(True)
        if tone == "bad":
            self._sent = None
