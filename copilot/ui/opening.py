"""Handing a file or folder to the program that the system has for it."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices


def open_file(path: Path) -> str:
    """What to tell the user if it did not open."""
    if QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        return ""
    return f"No program opened {path}. Open it from your file manager."
