"""The six charts, and the words that go with them."""

from collections.abc import Sequence
from typing import Literal

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from copilot.archive.trends import NOISE, Count, GuidanceUse, Trends
from copilot.ui.calls.charts import Bars, Chart, Line, Mark
from copilot.ui.panels.card_words import type_name
from copilot.ui.recall import counted, day
from copilot.ui.theme import scaled

_MOST_BARS = 6
_TWO_ACROSS_FROM_PX = 760


class TrendCharts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.coverage = Chart("Coverage", Line(), "None of these calls has a checklist.")
        self.talk = Chart("Your talk share", Line(), "No call here has two sides told apart.")
        self.skipped = Chart("Most-skipped items", Bars(), "No item was left open.")
        self.guidance = Chart("Guidance use", Bars(NOISE), "No guidance card was offered.")
        self.objections = Chart("Objections", Bars(), "No objection brought up a card.")
        self.competitors = Chart("Competitors", Bars(), "No competitor brought up a card.")
        self._grid, self._across = QGridLayout(self), 0
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(10)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._arrange(1)

    def fill(self, trends: Trends) -> None:
        _fill_line(self.coverage, trends, "coverage", "Items covered")
        _fill_line(self.talk, trends, "talk_share", "Your share of the talking")
        _fill_bars(self.skipped, trends.skipped, "Left open, out of the calls that had the item.")
        spoken = [
            Count(c.name.replace("_", " ").capitalize(), c.count, c.of) for c in trends.objections
        ]
        _fill_bars(self.objections, spoken, "Calls in which each brought up a card.")
        _fill_bars(self.competitors, trends.competitors, "Calls in which each brought up a card.")
        self.guidance.fill(
            [_use(each) for each in trends.guidance],
            f"Cards used, of those whose use is known. Under {NOISE:.0%}, the notch, is noise.",
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(2 if self.width() >= scaled(_TWO_ACROSS_FROM_PX) else 1)

    def _arrange(self, across: int) -> None:
        if across != self._across:
            self._across = across
            charts = self.coverage, self.talk, self.skipped, self.guidance
            for place, chart in enumerate((*charts, self.objections, self.competitors)):
                chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
                self._grid.removeWidget(chart)
                self._grid.addWidget(chart, *divmod(place, across))
            self._grid.setColumnStretch(0, 1)
            self._grid.setColumnStretch(1, across - 1)


def _fill_line(
    chart: Chart, trends: Trends, measure: Literal["coverage", "talk_share"], what: str
) -> None:
    marks = [
        Mark(
            f"{period.start:%b %Y}" if trends.unit == "month" else day(period.start.isoformat()),
            share,
            f"{share:.0%}",
            at=period.start.toordinal(),
        )
        for period in trends.periods
        if (share := getattr(period, measure)) is not None
    ]
    span = f"By {trends.unit}." if len(marks) > 1 else f"A trend needs a second {trends.unit}."
    chart.fill(marks, f"{what}: {getattr(trends, measure) or 0:.0%} on average. {span}")


def _fill_bars(chart: Chart, counts: Sequence[Count], about: str) -> None:
    if len(counts) > _MOST_BARS:
        about += f" The top {_MOST_BARS} of {len(counts)}."
    marks = [Mark(c.name, c.share, f"{c.count:,} of {c.of:,}") for c in counts[:_MOST_BARS]]
    chart.fill(marks, about)


def _use(use: GuidanceUse) -> Mark:
    name = type_name(use.type)
    if use.share is None:
        return Mark(name, 0, f"{counted(use.offered, 'card')}, use unknown")
    figure = f"{int(100 * use.share)}% of {use.offered - use.unknown:,}"
    return Mark(name, use.share, f"Noise · {figure}" if use.is_noise else figure, use.is_noise)
