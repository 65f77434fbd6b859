"""A saved call on one line, with a link to its review."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from copilot.ui.recall import day, minutes
from copilot.ui.text import Label, Wrapped
from copilot.ui.widgets import Button, boxed, row

if TYPE_CHECKING:
    from copilot.archive.recent import Recent
    from copilot.workflows.library import Row


def call_line(
    call: Recent | Row, name: str, about: str, review: Callable[[Path], object]
) -> QWidget:
    when = day(call.started.isoformat())
    facts = f"{when} · {minutes(call.seconds)} · {call.covered} of {call.items} covered"
    link = Button("Open", "link")
    link.setAccessibleName(f"Open the call: {name}, {facts}")
    link.clicked.connect(lambda: review(call.path))
    layout = row(Wrapped(name, "strong", lines=1), Label(facts, "small"), link)
    layout.setStretch(0, 1)
    if about:
        layout.insertWidget(1, Wrapped(about, "small", lines=1), 1)
    return boxed(layout)
