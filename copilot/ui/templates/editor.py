"""The outline, the form and the tools. On a narrow page the form shares the tools' place."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QLayout, QTabBar, QWidget

from copilot.plan import template_edits as edits
from copilot.plan.template_edits import Edit
from copilot.plan.template_faults import Faults
from copilot.ui.launcher import Launcher
from copilot.ui.preferences import Preferences
from copilot.ui.templates.desk import Desk
from copilot.ui.templates.drafting import Drafting
from copilot.ui.templates.form import Form
from copilot.ui.templates.outline import Outline
from copilot.ui.templates.preview import Preview
from copilot.ui.templates.trying import Trying
from copilot.ui.theme import scaled
from copilot.ui.widgets import ActionButton, boxed, column, row, shortcut

_WIDE_PX = 1040


class Editor(QWidget):
    def __init__(self, desk: Desk, preferences: Preferences, launcher: Launcher) -> None:
        super().__init__()
        self._desk, self._wide = desk, False
        self.outline, self.form, self.preview = Outline(), Form(), Preview()
        self.trying = Trying(desk, preferences, launcher)
        self.drafting = Drafting(desk, preferences)
        self._panes = [self.form, self.preview, self.trying, self.drafting]
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Template tools")
        for title in ("Edit", "Preview", "Try it", "Draft it"):
            self.tabs.addTab(title)
        self.add_item = self._action("Add an item", "Ctrl+I", edits.with_item, focus=True)
        self.add_stage = self._action("Add a stage", "Ctrl+Shift+I", edits.with_stage, focus=True)
        self.up = self._action("Move up", "Alt+Up", partial(edits.stepped, step=-1))
        self.down = self._action("Move down", "Alt+Down", partial(edits.stepped, step=1))
        self.remove = self._action("Remove", "Del", edits.without)
        self.removeAction(self.remove)
        self.outline.addAction(self.remove)
        self.remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.up.setAutoRepeat(True)
        self.down.setAutoRepeat(True)
        self._lay_out()
        self.outline.selected.connect(desk.select)
        self.outline.dropped.connect(lambda to: desk.edit(partial(edits.moved, to=to)))
        self.outline.itemActivated.connect(lambda: self.focus())
        self.form.edited.connect(self._change)
        self.tabs.currentChanged.connect(self._arrange)
        self.drafting.accepted.connect(self.focus)
        self._arrange()

    def show_edit(self, edit: Edit, faults: Faults) -> None:
        self.outline.show_edit(edit, faults)
        self.form.show_edit(edit, faults)
        self.preview.show_edit(edit)
        for action in (self.up, self.down, self.remove):
            action.setEnabled(bool(edit.place))

    def focus(self, field: str = "") -> None:
        self.show_pane(self.preview if self._wide else self.form)
        self.form.focus(field)

    def show_pane(self, pane: QWidget) -> None:
        self.tabs.setCurrentIndex(self._panes.index(pane))

    def resizeEvent(self, event: QResizeEvent) -> None:
        wide = self.width() >= scaled(_WIDE_PX)
        if wide != self._wide:
            self._wide = wide
            at = self.tabs.currentIndex()
            (self._tools if wide else self._middle).removeWidget(self.form)
            (self._middle if wide else self._tools).addWidget(self.form, 1)
            self._columns.setStretch(1, 5 if wide else 0)
            self._columns.setStretch(2, 4 if wide else 6)
            self.tabs.setTabVisible(0, not wide)
            self.tabs.setCurrentIndex(at if at > 1 else int(wide))
            self._arrange()

    def _lay_out(self) -> None:
        adding = row(
            ActionButton(self.add_item, face="+ Item"), ActionButton(self.add_stage, face="+ Stage")
        )
        moving = row(
            ActionButton(self.up, face="↑"),
            ActionButton(self.down, face="↓"),
            ActionButton(self.remove),
        )
        moving.setStretch(2, 1)
        self._middle, self._tools = column(), column(self.tabs, gap=10)
        for pane in self._panes:
            self._tools.addWidget(pane, 1)
        left = boxed(column(self.outline, adding, moving, gap=6))
        self._columns = row(left, self._middle, self._tools, gap=16)
        self._columns.setStretch(0, 3)
        self._columns.setStretch(2, 6)
        # Three columns must not keep the window from shrinking to two.
        self._columns.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._columns)
        self.setMinimumWidth(480)

    def _arrange(self) -> None:
        shown = [self._panes[self.tabs.currentIndex()], *([self.form] * self._wide)]
        for pane in sorted(self._panes, key=shown.__contains__):
            pane.setVisible(pane in shown)

    def _action(
        self, text: str, keys: str, change: Callable[[Edit], Edit], focus: bool = False
    ) -> QAction:
        action = shortcut(self, text, keys)
        action.triggered.connect(lambda: self._desk.edit(change))
        if focus:
            action.triggered.connect(lambda: self.focus())
        return action

    def _change(self, name: str, value: Any) -> None:
        typing_in = name if isinstance(value, str | tuple) or name == "minutes" else ""
        self._desk.edit(partial(edits.changed, name=name, value=value), typing_in)
