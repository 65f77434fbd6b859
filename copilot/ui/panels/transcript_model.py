"""The transcript as rows: paragraphs, the user's marks, and words still being spoken."""

from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.call.template import Side
from copilot.call.transcript import clock

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MOST_CHARACTERS = 900
"""A longer paragraph goes on in a new row, so that an update costs the same in any monologue."""


@dataclass(frozen=True)
class Row:
    who: str
    """A speaker, or the kind of mark: Note, Bookmark, Paused and so on."""
    start: float
    text: str = ""
    side: Side | None = None
    """None for a mark."""
    turns: tuple[int, ...] = ()
    asides: tuple[ev.Turn, ...] = ()
    partial: str = ""

    @property
    def aside_text(self) -> str:
        return "  ".join(f"{turn.who}: {turn.text}" for turn in self.asides[-3:])

    def __str__(self) -> str:
        words = " ".join(filter(None, [self.text, self.partial]))
        return f"{self.who} ({clock(self.start)})" + (f": {words}" if words else "")


class TranscriptModel(QAbstractListModel):
    def __init__(
        self, state: CallState, parent: QObject | None, marks: list[Row] | None = None
    ) -> None:
        super().__init__(parent)
        self._state = state
        self._rows: list[Row] = []
        self._partials: dict[Side, ev.Partial] = {}
        self._open_rows: list[Row] = []
        """Partial text that starts a paragraph. It follows every settled row."""
        self._run_on = ""
        """Partial text that carries on the last settled row."""
        self._fill([_note_row(note) for note in state.notes] if marks is None else marks)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows) + len(self._open_rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return str(self.row(index.row())) if wanted and index.isValid() else None

    def row(self, place: int) -> Row:
        if place >= len(self._rows):
            return self._open_rows[place - len(self._rows)]
        if place == len(self._rows) - 1:
            return replace(self._rows[place], partial=self._run_on)
        return self._rows[place]

    def place_of(self, turn: int) -> int:
        return next(place for place, row in enumerate(self._rows) if turn in row.turns)

    def apply(self, event: ev.Event | ev.Partial) -> None:
        match event:
            case ev.Turn():
                self._add_turn(self._state.turns[event.index])
                guess = self._partials.get(event.speaker)
                if guess and guess.start < event.end:
                    del self._partials[event.speaker]
            case ev.Colleague():
                self._read_again([row for row in self._rows if not row.side])
            case ev.Partial(text=""):
                self._partials.pop(event.speaker, None)
            case ev.Partial():
                self._partials[event.speaker] = event
            case ev.Note():
                self._add_mark(_note_row(event))
            case ev.Pause():
                self._add_mark(Row("Paused" if event.paused else "Resumed", event.at))
            case ev.Mute():
                self._add_mark(Row("Muted" if event.muted else "Unmuted", event.at))
            case ev.Ended():
                self._partials.clear()
            case _:
                return
        self._show_partials()

    def show_state(self, state: CallState) -> None:
        self._state = state
        self._read_again([_note_row(note) for note in state.notes])

    def _fill(self, marks: list[Row]) -> None:
        marks = sorted(marks, key=lambda mark: mark.start)[::-1]
        for turn in self._state.turns:
            while marks and marks[-1].start < turn.start:
                self._add_mark(marks.pop())
            self._add_turn(turn)
        for mark in reversed(marks):
            self._add_mark(mark)

    def _read_again(self, marks: list[Row]) -> None:
        """Turns have changed sides, so paragraphs may have split or joined."""
        fresh = TranscriptModel(self._state, None, marks)
        self.beginResetModel()
        self._rows, self._open_rows, self._run_on = fresh._rows, [], ""
        self.endResetModel()

    def _add_turn(self, turn: ev.Turn) -> None:
        """Words reach the screen late, so they go above any mark made since they began."""
        rows, place = self._rows, len(self._rows)
        is_aside = turn.index in self._state.transcript.backchannels
        while (
            place and not rows[place - 1].side and (is_aside or rows[place - 1].start > turn.start)
        ):
            place -= 1
        last = rows[place - 1] if place else Row("", 0)
        paragraph_of = self._state.transcript.paragraph_of
        turns = (*last.turns, turn.index)
        if is_aside:
            self._replace(place - 1, replace(last, turns=turns, asides=(*last.asides, turn)))
        elif _has_room(last) and paragraph_of[last.turns[0]] == paragraph_of[turn.index]:
            self._replace(place - 1, replace(last, turns=turns, text=f"{last.text} {turn.text}"))
        else:
            self._insert(place, Row(turn.who, turn.start, turn.text, turn.speaker, (turn.index,)))

    def _add_mark(self, mark: Row) -> None:
        place = len(self._rows)
        while place and self._rows[place - 1].start > mark.start:
            place -= 1
        self._insert(place, mark)

    def _insert(self, place: int, row: Row) -> None:
        self._set_run_on("")
        self.beginInsertRows(_ROOT, place, place)
        self._rows.insert(place, row)
        self.endInsertRows()

    def _replace(self, place: int, row: Row) -> None:
        self._rows[place] = row
        self._changed(place)

    def _changed(self, place: int) -> None:
        self.dataChanged.emit(self.index(place), self.index(place))

    def _set_run_on(self, text: str) -> None:
        if text != self._run_on:
            self._run_on = text
            self._changed(len(self._rows) - 1)

    def _show_partials(self) -> None:
        guesses = sorted(self._partials.values(), key=lambda guess: guess.start)
        last = self._rows[-1] if self._rows else Row("", 0)
        room = self._state.started.one_microphone
        runs_on = guesses and guesses[0].speaker == last.side and _has_room(last)
        runs_on = runs_on and self._state.turns[last.turns[0]].voice == "known"
        self._set_run_on(guesses.pop(0).text if runs_on else "")
        wanted = [
            Row("Room" if room else g.speaker.title(), g.start, side=g.speaker, partial=g.text)
            for g in guesses
        ]
        first = len(self._rows)
        if len(wanted) < len(self._open_rows):
            self.beginRemoveRows(_ROOT, first + len(wanted), self.rowCount() - 1)
            del self._open_rows[len(wanted) :]
            self.endRemoveRows()
        for place, row in enumerate(wanted):
            if place == len(self._open_rows):
                self.beginInsertRows(_ROOT, first + place, first + place)
                self._open_rows.append(row)
                self.endInsertRows()
            elif row != self._open_rows[place]:
                self._open_rows[place] = row
                self._changed(first + place)


def _note_row(note: ev.Note) -> Row:
    return Row("Note" if note.text else "Bookmark", note.at, note.text)


def _has_room(row: Row) -> bool:
    return bool(row.turns) and len(row.text) < _MOST_CHARACTERS
