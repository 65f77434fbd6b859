"""Every call with its artifacts, and the marketing ideas apart."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from copilot.review.artifact import Artifact
from copilot.ui.inbox.desk import Entry, Key
from copilot.ui.inbox.words import TONES, is_marketing, named, status_of
from copilot.ui.theme import colours

_KEY, _WAITS = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class Listing(QTreeWidget):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._items: dict[Key, QTreeWidgetItem] = {}
        self.setAccessibleName("Calls and their artifacts")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.currentItemChanged.connect(self.moved)

    @property
    def key(self) -> Key:
        item = self.currentItem()
        return _key_of(item) if item else ("", "")

    def show_entries(self, entries: list[Entry], marketing: bool) -> None:
        key, scrolled = self.key, self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self._items = {}
            self.clear()
            for entry in entries:
                own = [a for a in entry.review.artifacts if is_marketing(a) == marketing]
                if own or not marketing:
                    self._add_call(entry, own, marketing)
            self.expandAll()
            if not (self.choose(key) or self.choose((key[0], ""))) and self._items:
                self.choose(next(iter(self._items)))
                self.advance()
            self.verticalScrollBar().setValue(scrolled)
        self.moved.emit()

    def choose(self, key: Key) -> bool:
        if item := self._items.get(key):
            self.setCurrentItem(item)
        return item is not None

    def advance(self, within_call: bool = False) -> None:
        """To the next artifact that waits, if one is below."""
        keys = list(self._items)
        for key in keys[keys.index(self.key) + 1 :]:
            if self._items[key].data(0, _WAITS) and (key[0] == self.key[0] or not within_call):
                self.choose(key)
                return

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def _add_call(self, entry: Entry, artifacts: list[Artifact], marketing: bool) -> None:
        review = entry.review
        status = "" if marketing else status_of(review)
        call = self._item((review.call, ""), entry.row.title, status, review.status)
        font = self.font()
        font.setBold(True)
        call.setFont(0, font)
        self.addTopLevelItem(call)
        for artifact in artifacts:
            draft, state = artifact.draft, artifact.state
            text = f"   {named(draft.type)}: {' '.join(draft.text[:200].split())}"
            item = self._item((review.call, artifact.id), text, named(state), state)
            item.setData(0, _WAITS, state == "pending_review")
            call.addChild(item)

    def _item(self, key: Key, text: str, status: str, state: str) -> QTreeWidgetItem:
        self._items[key] = item = QTreeWidgetItem([text, status])
        item.setData(0, _KEY, "\n".join(key))
        item.setForeground(1, QColor(getattr(colours(), TONES.get(state, "quiet"))))
        return item


def _key_of(item: QTreeWidgetItem) -> Key:
    call, _, artifact = item.data(0, _KEY).rpartition("\n")
    return call, artifact
