"""Loan scenarios side by side."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from copilot.review.artifact import Draft

_LINES = {
    "rate_percent": ("Rate", "{:g}%"),
    "apr_percent": ("APR", "{:.3f}%"),
    "monthly_payment": ("Monthly payment", "${:,.2f}"),
    "principal_and_interest": ("Principal and interest", "${:,.2f}"),
    "tax": ("Tax", "${:,.2f}"),
    "insurance": ("Insurance", "${:,.2f}"),
    "mortgage_insurance": ("Mortgage insurance", "${:,.2f}"),
    "closing_costs": ("Closing costs", "${:,.0f}"),
    "cash_to_close": ("Cash to close", "${:,.0f}"),
}


class ScenarioTable(QTreeWidget):
    """Takes no room for any other type of artifact."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Estimated loan scenarios")
        self.setRootIsDecorated(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        self.header().setDefaultAlignment(Qt.AlignmentFlag.AlignRight)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setStyleSheet("QHeaderView { background: transparent; }")
        self.hide()

    def show_draft(self, draft: Draft) -> None:
        offers = draft.fields.get("rows") if draft.type == "scenarios" else None
        self.setVisible(bool(offers))
        self.clear()
        if not offers:
            return
        self.setColumnCount(len(offers) + 1)
        self.setHeaderLabels(["", *(str(o.get("name")).replace(" ", "\n", 1) for o in offers)])
        for name, (caption, _) in _LINES.items():
            item = QTreeWidgetItem(self, [caption, *(_cell(offer, name) for offer in offers)])
            for place in range(len(offers)):
                right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
                item.setTextAlignment(place + 1, right)
        self.ensurePolished()
        lines_px = len(_LINES) * self.sizeHintForRow(0)
        self.setFixedHeight(self.header().sizeHint().height() + lines_px + 22)


def _cell(offer: dict[str, Any], name: str) -> str:
    if (figure := offer.get(name)) is None:
        return "No rate" if name == "rate_percent" else "–"
    old = name == "rate_percent" and offer.get("rate_is_old")
    return _LINES[name][1].format(figure) + (" (old)" if old else "")
