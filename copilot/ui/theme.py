"""The light and dark colours, and the type sizes."""

import re
from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    raised: str
    line: str
    text: str
    quiet: str
    accent: str
    accent_fill: str
    good: str
    warn: str
    warn_fill: str
    bad: str


DARK = Colours(
    window="#14161a",
    panel="#1c1f26",
    raised="#272c37",
    line="#343a47",
    text="#e9ebef",
    quiet="#9aa3b2",
    accent="#7ab0ff",
    accent_fill="#1c2b47",
    good="#5fd39a",
    warn="#f5bb55",
    warn_fill="#382e19",
    bad="#ff958c",
)
LIGHT = Colours(
    window="#eef0f4",
    panel="#ffffff",
    raised="#e9ecf2",
    line="#d0d5de",
    text="#171a21",
    quiet="#596273",
    accent="#1a5cc8",
    accent_fill="#e8f0ff",
    good="#0f7547",
    warn="#8f5600",
    warn_fill="#fff3d9",
    bad="#b92b21",
)

_FONT_SIZE = re.compile(r"(?<=font-size: )\d+")
_SHEET = Template("""
QWidget { font-size: 13px; }
QToolTip { color: $text; background: $raised; border: 1px solid $line; padding: 4px; }
Panel { background: $panel; border-radius: 10px; }
Panel[tone="warn"] { background: $warn_fill; }
Panel[tone="accent"] { background: $accent_fill; }
CardView { background: $window; border-radius: 8px; }
Strip CardView { background: $panel; }
#rule { background: $line; }
Strip { background: $window; border: 1px solid $line; }
QScrollArea, QScrollArea > QWidget, QScrollArea > QWidget > QWidget { background: transparent; }
QScrollArea { border: none; }

QLabel[role="caption"] { font-size: 11px; font-weight: 600; color: $quiet; }
QLabel[role="small"] { font-size: 12px; color: $quiet; }
QLabel[role="strong"] { font-weight: 600; }
QLabel[role="speech"] { font-size: 14px; }
QLabel[role="title"] { font-size: 15px; font-weight: 600; }
QLabel[role="question"] { font-size: 16px; font-weight: 600; }
QLabel[role="subhead"] { font-size: 19px; font-weight: 600; }
QLabel[role="headline"] { font-size: 23px; font-weight: 600; }
QLabel[tone="plain"] { color: $text; }
QLabel[tone="quiet"] { color: $quiet; }
QLabel[tone="accent"] { color: $accent; }
QLabel[tone="good"] { color: $good; }
QLabel[tone="warn"] { color: $warn; }
QLabel[tone="bad"] { color: $bad; }
Quote[linked="yes"]:hover { color: $accent; }

QPushButton {
    color: $text; background: $panel; border: 1px solid $line; border-radius: 7px;
    padding: 6px 12px; font-size: 12px; font-weight: 600; outline: none;
}
QPushButton:hover { background: $raised; }
QPushButton[role="link"] {
    color: $accent; background: transparent; border-color: transparent; padding: 1px 6px;
}
QPushButton[role="link"]:hover { border-color: $line; }
QPushButton[role="primary"] { color: $panel; background: $accent; border-color: $accent; }
QPushButton[size_class="large"] { font-size: 14px; padding: 9px 22px; }
QPushButton[tone="quiet"] { color: $quiet; }
QPushButton[tone="bad"] { color: $bad; }
QPushButton[tone="warn"] { color: $panel; background: $warn; border-color: $warn; }
QPushButton:focus { border-color: $accent; }
QPushButton[role="primary"]:focus, QPushButton[role="primary"]:hover,
QPushButton[tone="warn"]:focus { border-color: $text; }
QPushButton:disabled { color: $quiet; background: $raised; border-color: $raised; }
QPushButton[role="link"]:disabled { background: transparent; border-color: transparent; }

Navigation { background: $panel; border-bottom: 1px solid $line; }
QPushButton[role="tab"], QTabBar::tab {
    color: $quiet; background: transparent; border: none; border-radius: 0;
    border-bottom: 2px solid transparent; padding: 9px 12px; font-size: 13px; font-weight: 600;
}
QPushButton[role="tab"]:hover, QTabBar::tab:hover { color: $text; }
QPushButton[current="yes"], QTabBar::tab:selected { color: $text; border-color: $accent; }
QPushButton[role="tab"]:focus, QTabBar::tab:focus { color: $accent; }
QTabBar { outline: none; qproperty-drawBase: 0; }
QTabWidget::pane { border: none; border-top: 1px solid $line; top: -1px; }

QCheckBox { spacing: 8px; outline: none; }
QCheckBox:disabled { color: $quiet; }
QCheckBox::indicator { width: 14px; height: 14px; border: 1px solid $quiet; border-radius: 4px; }
QCheckBox::indicator:checked { background: $accent; border-color: $accent; }
QCheckBox::indicator:focus { border-color: $text; }
QCheckBox:focus { color: $accent; }
QCheckBox::indicator:disabled { background: $line; border-color: $line; }

QPlainTextEdit, QTextEdit, QListView, QTreeView {
    color: $text; background: $panel; border: 1px solid $line; border-radius: 7px;
    padding: 4px 6px; outline: none;
}
QListView, QTreeView { padding: 4px; selection-background-color: $accent_fill; }
QPlainTextEdit:focus, QTextEdit:focus, QListView:focus, QTreeView:focus { border-color: $accent; }
QListView::item, QTreeView::item { padding: 6px; border: none; }
QListView::item { border-radius: 5px; }
QListView::item:hover, QTreeView::item:hover { background: $raised; }
QListView::item:selected, QTreeView::item:selected { color: $text; background: $accent_fill; }
QHeaderView::section { color: $quiet; background: $panel; border: none; padding: 4px 6px; }
QSplitter::handle { background: transparent; }
QMenu { color: $text; background: $panel; border: 1px solid $line; padding: 4px; }
QMenu::item { padding: 6px 14px; border-radius: 5px; }
QMenu::item:selected { background: $accent_fill; }
QMenu::item:disabled { color: $quiet; }

QAbstractSpinBox::up-button, QAbstractSpinBox::down-button { width: 0; border: none; }
QLineEdit, QComboBox, QAbstractSpinBox {
    color: $text; background: $panel; border: 1px solid $line; border-radius: 7px;
    padding: 7px 10px; min-height: 18px;
}
QComboBox { combobox-popup: 0; padding-right: 4px; }
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus { border-color: $accent; }
QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled { color: $quiet; }
QComboBox::drop-down { border: none; width: 24px; }
QComboBox QAbstractItemView { border: 1px solid $line; border-radius: 0; padding: 0; }
QComboBox QAbstractItemView::item { padding: 6px 8px; }
QComboBox QAbstractItemView::item:selected { color: $text; background: $accent_fill; }
QProgressBar { background: $line; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
TranscriptView, ChapterList { background: transparent; border: none; outline: none; padding: 0; }
TranscriptView { font-size: 14px; }

QScrollBar:vertical { background: transparent; width: 10px; }
QScrollBar::handle:vertical {
    background: $line; border-radius: 3px; min-height: 32px; margin: 2px;
}
QScrollBar::handle:vertical:hover { background: $quiet; }
QScrollBar::handle:vertical:disabled { background: transparent; }
QScrollBar:horizontal { background: transparent; height: 10px; }
QScrollBar::handle:horizontal { background: $line; border-radius: 3px; margin: 2px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
""")


def colours() -> Colours:
    """Those in use, for widgets that paint themselves."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def scaled(size_px: int) -> int:
    """At the chosen text size."""
    app = QApplication.instance()
    percent: int = (app and app.property("text_size")) or 100
    return round(size_px * percent / 100)


class Theme(QObject):
    """Dresses the whole application, and follows the system while the choice is `system`."""

    def __init__(self, app: QApplication, choice: str, text_size: int) -> None:
        super().__init__()
        self._app, self._choice, self._text_size = app, choice, text_size
        self._worn: tuple[Colours, int] | None = None
        app.styleHints().colorSchemeChanged.connect(self._dress)
        self._dress()

    def choose(self, choice: str, text_size: int) -> None:
        self._choice, self._text_size = choice, text_size
        self._dress()

    def _dress(self) -> None:
        system_is_dark = self._app.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_is_dark if self._choice == "system" else self._choice == "dark"
        wanted = DARK if dark else LIGHT
        if (wanted, self._text_size) != self._worn:
            self._worn = wanted, self._text_size
            self._app.setProperty("text_size", self._text_size)
            self._app.setPalette(_palette(wanted))
            sheet = _SHEET.substitute(asdict(wanted))
            self._app.setStyleSheet(_FONT_SIZE.sub(lambda px: str(scaled(int(px[0]))), sheet))


def _palette(shades: Colours) -> QPalette:
    palette, role = QPalette(QColor(shades.panel), QColor(shades.window)), QPalette.ColorRole
    for shade, roles in [
        (shades.text, [role.WindowText, role.Text, role.ButtonText]),
        (shades.panel, [role.Base, role.HighlightedText]),
        (shades.quiet, [role.PlaceholderText]),
        (shades.accent, [role.Highlight]),
    ]:
        for each in roles:
            palette.setColor(each, QColor(shade))
    return palette
