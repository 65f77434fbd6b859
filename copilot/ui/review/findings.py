"""What came of a call: its gaps, its statistics and its guidance."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QProgressBar, QScrollArea, QWidget

from copilot.call.gaps import gaps
from copilot.call.progress import Evidence, Offer
from copilot.call.state import CallState
from copilot.call.statistics import statistics
from copilot.call.transcript import clock
from copilot.ui.panels import card_words
from copilot.ui.panels.item_row import Quote
from copilot.ui.text import Label, Wrapped
from copilot.ui.theme import scaled
from copilot.ui.widgets import Button, Part, boxed, column, row, scrolling

_FOUR_ACROSS_FROM_PX = 560


class Sheet(QWidget):
    """One tab: a list that is made afresh from the call, and keeps its place."""

    quote_chosen = Signal(int, str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.area: QScrollArea = scrolling(QWidget())
        self.area.setAccessibleName(name)
        self.parts = column(self.area, gap=0)
        self.setLayout(self.parts)

    def fill(self, *parts: Part, gap: int = 12) -> None:
        place = self.area.verticalScrollBar().value()
        self.area.takeWidget().deleteLater()
        self.area.setWidget(boxed(column(*parts, None, gap=gap, margins=(12, 10, 10, 4))))
        self.area.verticalScrollBar().setValue(place)

    def quote(self, evidence: Evidence | None) -> Quote:
        quote = Quote(lines=1)
        quote.setParent(self)
        quote.show_evidence(evidence)
        quote.chosen.connect(self.quote_chosen)
        return quote

    def time_link(self, seconds: float, turn: int | None, quote: str = "") -> Button:
        link = Button(clock(seconds), "link")
        link.setAccessibleName(f"Go to {clock(seconds)}")
        link.setEnabled(turn is not None)
        link.clicked.connect(lambda: self.quote_chosen.emit(turn, quote))
        return link


class Gaps(Sheet):
    def __init__(self) -> None:
        super().__init__("Gaps")
        self.area.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_state(self, state: CallState) -> None:
        entries: list[Part] = []
        for gap in gaps(state):
            mentioned = gap.status == "mentioned"
            title = Wrapped(gap.item.title, "small", lines=1)
            status = Label("Only mentioned" if mentioned else "Not covered", "small")
            status.say(status.text(), "warn" if mentioned else "")
            heading = row(title, status)
            heading.setStretch(0, 1)
            entry = column(heading, Wrapped(gap.question, "strong"), gap=1)
            if said := state.items[gap.item.id].evidence:
                entry.addWidget(self.quote(said))
            entries.append(entry)
        if entries:
            self.fill(Label("ASK NEXT TIME", "caption"), *entries, gap=10)
        else:
            self.fill(Wrapped("Nothing is left open.", "title", "good"))


class Statistics(Sheet):
    def __init__(self) -> None:
        super().__init__("Statistics")
        self._grid = QGridLayout()
        self._figures: list[QWidget] = []

    def show_state(self, state: CallState) -> None:
        found, unknown = statistics(state), "Speakers are not told apart"
        share, cuts, longest = found.talk_share, found.interruptions, found.longest_monologue
        one = state.started.one_microphone
        yours, theirs = (found.pace[side] or "–" for side in ("you", "them"))
        monologue: Part = Wrapped("Nobody spoke", "small")
        if longest:
            link = self.time_link(longest.start, longest.turn)
            monologue = row(Wrapped(f"{longest.who}, at", "small", lines=1), link, None, gap=0)
        self._figures = [
            _figure("Your talk share", "–", unknown if one else "Nobody spoke")
            if share is None
            else _figure("Your talk share", f"{share:.0%}", f"Theirs {1 - share:.0%}"),
            _figure("Longest monologue", clock(longest.seconds) if longest else "–", monologue),
            _figure("Pace", f"{theirs} wpm", "Everyone’s")
            if one
            else _figure("Your pace", f"{yours} wpm", f"Theirs {theirs} wpm"),
            _figure("Your interruptions", str(cuts["you"]), f"Theirs {cuts['them']}")
            if cuts
            else _figure("Interruptions", "–", unknown),
        ]
        self._grid, asked = QGridLayout(), QGridLayout()
        self._arrange()
        asked.setVerticalSpacing(4)
        for place, stage in enumerate(state.template.stages):
            count = found.questions[stage.id]
            bar = QProgressBar(textVisible=False, maximum=max(*found.questions.values(), 1))
            bar.setValue(count)
            bar.setAccessibleName(f"{stage.title}: {count}")
            cells = Wrapped(stage.title, lines=1), bar, Label(str(count), "strong")
            for at, cell in enumerate(cells):
                asked.addWidget(cell, place, at)
                asked.setColumnStretch(at, (2, 3, 0)[at])
        caption = Label("QUESTIONS BY STAGE" if one else "YOUR QUESTIONS BY STAGE", "caption")
        self.fill(self._grid, column(caption, asked, gap=5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        across = 4 if self.width() >= scaled(_FOUR_ACROSS_FROM_PX) else 2
        for place, figure in enumerate(self._figures):
            self._grid.removeWidget(figure)
            self._grid.addWidget(figure, *divmod(place, across))
            self._grid.setColumnStretch(place, int(place < across))


def _figure(name: str, value: str, beneath: str | Part) -> QWidget:
    remark = Wrapped(beneath, "small", lines=2) if isinstance(beneath, str) else beneath
    caption = Wrapped(name.upper(), "caption", lines=1)
    return boxed(column(caption, Label(value, "subhead"), remark, None, gap=0))


class CardRow(QWidget):
    marked = Signal(int, object)

    def __init__(self, offer: Offer, sheet: Sheet) -> None:
        super().__init__()
        card, self._offer = offer.card, offer
        kind, tone = card_words.heading(card)
        caption, self.use = Wrapped(kind, "caption", tone, lines=1), Label(role="small")
        self.used, self.unused = Button("Used", "link"), Button("Not used", "link")
        top = row(caption, sheet.time_link(card.at, card.turn, card.trigger), gap=2)
        top.setStretch(0, 1)
        words: list[QWidget | QLayout] = [top, Wrapped(offer.tailored or card.text, "strong")]
        if card.trigger:
            words.append(sheet.quote(Evidence(card.turn, card.trigger)))
        marks = row(self.use, None, Label("Mark as", "small"), self.used, self.unused, gap=2)
        self.setLayout(column(*words, marks, gap=1))
        self.used.clicked.connect(lambda: self._mark(True))
        self.unused.clicked.connect(lambda: self._mark(False))

    def show_offer(self, offer: Offer) -> None:
        self._offer = offer
        self.use.say(*card_words.use(offer))

    def _mark(self, used: bool) -> None:
        self.marked.emit(self._offer.card.id, card_words.mark_after(self._offer, used))


class Guidance(Sheet):
    marked = Signal(int, object)
    """A card's id, and True, False, or None for unknown."""

    def __init__(self) -> None:
        super().__init__("Guidance")
        self.rows: list[CardRow] = []
        self._listed: object = None
        self._count = Label(role="caption")

    def show_state(self, state: CallState) -> None:
        listed = [(offer.card, offer.tailored) for offer in state.offers]
        if listed != self._listed:
            self._listed, self._count = listed, Label(role="caption")
            self.rows = [CardRow(offer, self) for offer in state.offers]
            self.fill(self._count, *self.rows)
            for entry in self.rows:
                entry.marked.connect(self.marked)
        for entry, offer in zip(self.rows, state.offers, strict=True):
            entry.show_offer(offer)
        used = sum(bool(offer.used) for offer in state.offers)
        self._count.setText(f"{len(listed)} OFFERED, {used} USED" if listed else "NONE WAS OFFERED")
