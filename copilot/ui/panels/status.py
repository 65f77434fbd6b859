"""How the call is going, and the one thing to do about it."""

from dataclasses import dataclass

from PySide6.QtGui import QResizeEvent

from copilot.call import events as ev
from copilot.call.state import CallState
from copilot.ui.panels.card import CardView
from copilot.ui.panels.deck import Deck
from copilot.ui.text import Label, Tone, Wrapped, restyle, set_tip
from copilot.ui.widgets import Panel, boxed, column, row

_FULL_TYPE_FROM_PX = 520


@dataclass(frozen=True)
class Outlook:
    caption: str
    tone: Tone
    nudge: str
    note: str


def coverage(state: CallState) -> str:
    return f"{state.covered_count} of {len(state.items)}"


def outlook(state: CallState) -> Outlook:
    """Never claims that a call is on track before a judge has said so."""
    if state.ended:
        gaps = ", ".join(item.title for item in state.open_items())
        note = f"Still open: {gaps}." if gaps else "Nothing is left open."
        return Outlook("Call ended", "quiet", f"{coverage(state)} covered", note)
    if state.paused:
        return Outlook("Paused", "warn", "Not listening.", "Nothing is heard, sent or stored.")
    if status := state.status:
        if status.on_track:
            return Outlook("On track", "good", status.nudge, status.note)
        return Outlook("Needs attention", "warn", status.nudge, status.note)
    waiting = "No advice yet." if state.turns else "Waiting for the first words."
    return Outlook("Listening", "quiet", waiting, f"Goal: {state.template.goal}")


def talk(state: CallState) -> str:
    if state.started.one_microphone:
        return "Speakers are not told apart"
    if (share := state.your_talk_share) is None:
        return ""
    pace, asked = state.talk["you"].words_a_minute, state.talk["you"].questions
    parts = f"You talk {share:.0%}", pace and f"{pace} wpm", asked and f"{asked} asked"
    return " · ".join(part for part in parts if isinstance(part, str))


class StatusPanel(Panel):
    def __init__(self, state: CallState, deck: Deck) -> None:
        super().__init__("Status")
        self._state = state
        self.caption, self.talk_share = Label(role="caption"), Label(role="small")
        self.nudge = Wrapped(role="headline", lines=2)
        self.note = Wrapped(tone="quiet", lines=2)
        heading = row(self.caption, None, self.talk_share)
        tip = "Your share of the talking, words a minute, and questions asked"
        if state.started.one_microphone:
            tip = "One microphone hears everyone, so anyone’s words can tick an item"
        set_tip(self.talk_share, tip)
        self.card = CardView(deck)
        self._advice = boxed(
            column(heading, None, self.nudge, self.note, None, gap=4, margins=(12, 14, 12, 4))
        )
        self.setLayout(column(self._advice, self.card, gap=0, margins=(8, 0, 8, 8)))
        self._refresh()

    def apply(self, event: ev.Event | ev.Partial) -> None:
        if not isinstance(event, ev.Partial):
            self._refresh()

    def show_state(self, state: CallState) -> None:
        self._state = state
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The height suits the longest text, so that the card below never moves."""
        restyle(self.nudge, role="headline" if self.width() >= _FULL_TYPE_FROM_PX else "subhead")
        self._advice.setFixedHeight(self.nudge.height_of(2) + self.note.height_of(3) + 28)

    def _refresh(self) -> None:
        shown = outlook(self._state)
        paused = self._state.paused and not self._state.ended
        idle = not (self._state.status or paused or self._state.ended)
        self.caption.say(shown.caption.upper(), shown.tone)
        self.nudge.say(shown.nudge, "quiet" if idle else "plain")
        self.note.setText(shown.note)
        self.talk_share.setText(talk(self._state))
        restyle(self, tone="warn" if paused else "")
