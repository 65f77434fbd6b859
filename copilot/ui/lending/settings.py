"""The rate sheet and the lender profile, for the Settings page."""

from PySide6.QtWidgets import QWidget

from copilot.ui.lending.profile import ProfileForm
from copilot.ui.lending.sheet import SheetForm
from copilot.ui.preferences import Preferences
from copilot.ui.widgets import column


class LendingSettings(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.sheet, self.profile = SheetForm(preferences), ProfileForm(preferences.files)
        self.setAccessibleName("Rates and lender profile")
        self.setLayout(column(self.sheet, self.profile, gap=18))

    def shut_down(self) -> None:
        """Saves what is still being typed."""
        self.sheet.shut_down()
        self.profile.commit()
