"""One artifact, open for editing, beside the words that it came from."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from copilot.review.artifact import Artifact
from copilot.ui.inbox import fields
from copilot.ui.inbox.desk import Edit
from copilot.ui.inbox.scenarios import ScenarioTable
from copilot.ui.inbox.words import TONES, named, origin_of, step_line
from copilot.ui.shelf import TextBox
from copilot.ui.text import Label, Message, Wrapped
from copilot.ui.theme import scaled
from copilot.ui.widgets import ActionButton, Field, Panel, Picker, boxed, column, row

_BESIDE_FROM_PX = 620


class ArtifactView(QWidget):
    typed = Signal(object)
    """An Edit, at every keystroke."""
    finished = Signal()
    """The user has left an editor."""

    def __init__(self, open_quote: QAction) -> None:
        super().__init__()
        self.kind, self.state = Label(role="title"), Label(role="strong")
        self.origin, self.caution = Wrapped(role="small", lines=2), Message()
        self.text, self.table = TextBox("Text"), ScenarioTable()
        self.quote, self.steps = Wrapped(role="speech"), Label(role="small")
        self.steps.setWordWrap(True)
        self.inputs: dict[str, Field | Picker] = {}
        self._cells: dict[str, QWidget] = {}
        self._shown: list[str] = []
        self._grid = QGridLayout()
        for name, value in fields.VALUES.items():
            self.inputs[name] = self._input(value)
            caption = Label(value.caption.upper(), "caption")
            self._cells[name] = cell = boxed(column(caption, self.inputs[name], gap=4))
            self._grid.addWidget(cell, 0, 0)
            cell.hide()
        said = Panel("Quote")
        said.setProperty("tone", "accent")
        link = ActionButton(open_quote, "link")
        heading = row(Label("WHAT WAS SAID", "caption"), None, link)
        said.setLayout(column(heading, self.quote, gap=4, margins=(12, 8, 8, 12)))
        evidence = column(said, 4, Label("STEPS", "caption"), self.steps, None, gap=6)
        self._both = row(column(self.text, self._grid, None), evidence, gap=14)
        top = column(row(self.kind, None, self.state), self.origin, self.caution, gap=2)
        self.heading = boxed(column(top, self.table, gap=10))
        """The page places it, so that the loan facts can follow the table."""
        self.setLayout(self._both)
        self.text.edited.connect(self._tell)
        self.text.installEventFilter(self)

    def show_artifact(self, artifact: Artifact, unsaved: Edit | None, keep_typing: bool) -> None:
        """With `keep_typing`, the editors stay as the user has them."""
        draft = artifact.draft
        detail = draft.fields.get("category") or draft.fields.get("kind")
        self.kind.setText(named(draft.type) + (f": {named(str(detail))}" if detail else ""))
        self.state.say(named(artifact.state), TONES.get(artifact.state, "quiet"))
        self.origin.setText(origin_of(artifact))
        permission = "Ask their permission before you use this."
        self.caution.say(permission if draft.fields.get("needs_permission") else "", "warn")
        self.quote.setText(f"“{draft.quote}”")
        self.steps.setText("\n".join(map(step_line, artifact.steps)))
        self.table.show_draft(draft)
        sent = artifact.state == "delivered"
        self.text.setReadOnly(sent)
        for cell in self._cells.values():
            cell.setEnabled(not sent)
        if not keep_typing:
            self._fill(unsaved or Edit(draft.text, fields.written(draft)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.finished.emit()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        beside = self.width() >= scaled(_BESIDE_FROM_PX)
        ways = QBoxLayout.Direction
        self._both.setDirection(ways.LeftToRight if beside else ways.TopToBottom)
        self._both.setStretch(0, 3 * beside)
        self._both.setStretch(1, 2 * beside)

    def _input(self, value: fields.Value) -> Field | Picker:
        if value.choices:
            picker = Picker(value.caption)
            picker.picked.connect(self._tell)
            picker.picked.connect(self.finished)
            return picker
        line = Field(value.caption, value.example and f"Like {value.example}")
        line.textEdited.connect(self._tell)
        line.editingFinished.connect(self.finished)
        return line

    def _fill(self, edit: Edit) -> None:
        self.text.fill(edit.text)
        self._shown = list(edit.values)
        for name, cell in self._cells.items():
            self._grid.removeWidget(cell)
            cell.setVisible(name in edit.values)
        before: QWidget = self.text
        for place, (name, text) in enumerate(edit.values.items()):
            wide = name in ("subject", "mitigation")
            spot = (place, 0, 1, 2) if wide else (place // 2, place % 2, 1, 1)
            self._grid.addWidget(self._cells[name], *spot, Qt.AlignmentFlag.AlignTop)
            editor = self.inputs[name]
            if isinstance(editor, Picker):
                editor.offer(fields.VALUES[name].choices, text)
            elif editor.text() != text:
                editor.setText(text)
                editor.setCursorPosition(0)
            self.setTabOrder(before, editor)
            before = editor
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)

    def _tell(self) -> None:
        values = {name: _text_of(self.inputs[name]) for name in self._shown}
        self.typed.emit(Edit(self.text.toPlainText(), values))


def _text_of(editor: Field | Picker) -> str:
    return (editor.currentData() or "") if isinstance(editor, Picker) else editor.text()
