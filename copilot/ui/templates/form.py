"""The fields of whichever part is selected: the template itself, a stage or an item."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from copilot.call.template import LETTERS, Item
from copilot.plan.template_edits import Edit, part_at
from copilot.plan.template_faults import Faults
from copilot.ui.templates.inputs import Choice, Flag, Input, Line, Lines, Number, Paragraph, Several
from copilot.ui.text import Message
from copilot.ui.widgets import boxed, column, row, scrolling

_CALL_TYPES = {
    "general": "General",
    "discovery": "Discovery",
    "demo": "Demo",
    "evaluation": "Evaluation",
    "negotiation": "Negotiation",
    "renewal": "Renewal",
    "qbr": "Business review",
}


class _Sheet(QWidget):
    def __init__(self, *rows: dict[str, Input]) -> None:
        super().__init__()
        self.inputs = {name: each for inputs in rows for name, each in inputs.items()}
        self.fault = Message()
        lines = [row(*inputs.values(), gap=10) for inputs in rows]
        for line in lines:
            for at in range(line.count()):
                line.setStretch(at, 1)
        fields = column(*lines, self.fault, gap=8, margins=(0, 0, 4, 0))
        fields.addStretch(1000)
        self.setLayout(column(scrolling(boxed(fields))))


class Form(QStackedWidget):
    edited = Signal(str, object)
    """A field's name, and its new value."""

    def __init__(self) -> None:
        super().__init__()
        self._follows = Several("Comes naturally after")
        self._sheets = [_template_sheet(), _stage_sheet(), _item_sheet(self._follows)]
        for sheet in self._sheets:
            self.addWidget(sheet)
            for name, each in sheet.inputs.items():
                each.edited.connect(partial(self.edited.emit, name))

    @property
    def inputs(self) -> dict[str, Input]:
        return self._sheets[self.currentIndex()].inputs

    def show_edit(self, edit: Edit, faults: Faults) -> None:
        part, own = part_at(edit.template, edit.place), faults.get(edit.place, {})
        sheet = self._sheets[len(edit.place)]
        if isinstance(part, Item):
            others = (item for item in edit.template.items.values() if item is not part)
            self._follows.choices = {item.id: item.title or "New item" for item in others}
        for name, each in sheet.inputs.items():
            each.show_value(getattr(part, name))
            each.show_fault(own.get(name, ""))
        sheet.fault.say(own.get("stages") or own.get("items", ""), "warn")
        self.setCurrentWidget(sheet)

    def focus(self, name: str = "") -> None:
        """That field, or the first, ready to be typed over."""
        each = self.inputs.get(name) or next(iter(self.inputs.values()))
        each.control.setFocus()
        if isinstance(each, Line):
            each.field.selectAll()


def _template_sheet() -> _Sheet:
    advice = {None: "Unless the call type is General", True: "Always", False: "Never"}
    return _Sheet(
        {"name": Line("Name")},
        {"goal": Paragraph("Goal", "Understand their problem, and agree a next step.", 3)},
        {"minutes": Number("Minutes"), "call_type": Choice("Call type", _CALL_TYPES)},
        {"sales": Choice("Give sales advice", advice)},
    )


def _stage_sheet() -> _Sheet:
    return _Sheet({"title": Line("Stage title", "Opening")})


def _item_sheet(follows: Input) -> _Sheet:
    speakers = {"them": "Them", "you": "You", "either": "Either"}
    return _Sheet(
        {"title": Line("Item title", "Budget")},
        {"covered_when": Paragraph("Covered when", "They say how much they can spend.", 2)},
        {"questions": Lines("Questions to ask, one a line", "What have you set aside?", 4)},
        {"examples": Lines("Example answers, one a line", "Optional", 3)},
        {
            "speaker": Choice("Who says it", speakers),
            "priority": Choice("Priority", {"high": "High", "normal": "Normal", "low": "Low"}),
            "meddpicc": Choice("MEDDPICC", {None: "None", **LETTERS}),
        },
        {"nudge": Line("Headline while it is next", "Optional")},
        {"follows": follows},
        {"closing": Flag("Ask it last, or as soon as time is short")},
    )
