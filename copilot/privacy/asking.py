"""Which cues are in force at each point of a conversation."""

from bisect import bisect_right

from copilot.privacy.cues import Cue, Mention, find_mentions, is_small_talk, leads_straight_to
from copilot.privacy.kinds import Kind
from copilot.privacy.line import BLANK, Line

PATIENCE_LINES = 4
"""A question outlasts "hang on", "take your time" and "okay, ready?"."""
CARD_TALK_LINES = 10
_REACH = 200
_NAMING = {
    f"{verb} {owner}" for verb in ("is", "that's", "that is") for owner in ("my", "the", "our")
}


class Asking:
    def __init__(self) -> None:
        self._open: dict[Cue, int] = {}
        """Unanswered cues of earlier lines, oldest first, with the lines that each has left."""
        self._stale: frozenset[Cue] = frozenset()
        """Open cues that a question about something else has followed."""
        self._card_talk = 0
        self._line = Line("")
        self._mentions: list[Mention] = []
        self._said: dict[Cue, list[Mention]] = {}

    def copy(self) -> "Asking":
        other = Asking()
        other._open, other._card_talk = dict(self._open), self._card_talk
        other._stale = self._stale
        return other

    def begin(self, line: Line) -> None:
        mentions = find_mentions(line)
        kinds = [m.cue.kind for m in mentions if not m.cue.needs_card]
        if Kind.CARD in kinds or any(span.kind is Kind.CARD for span in line.taken):
            self.card_seen()
        self._line, self._mentions = line, mentions
        self._said = {}
        for mention in mentions:
            self._said.setdefault(mention.cue, []).append(mention)

    def card_seen(self) -> None:
        self._card_talk = CARD_TALK_LINES

    def earlier(self, cue: Cue) -> bool:
        return cue in self._open

    def anywhere(self, cue: Cue) -> bool:
        return cue in self._open or cue in self._said

    def at(self, start: int, end: int, spent: int = 0) -> list[tuple[Cue, bool]]:
        """The cues for the words at these offsets, nearest first, each with whether it is direct.

        A direct cue leads straight to the words, or is a question whose answer has a clause that
        opens with them. `spent` is where the line's last detail ended.
        """
        line = self._line
        near = max(0, start - _REACH)
        spent = max(spent, near, line.text.rfind(BLANK, near, start) + 1)
        before = [
            mentions[place - 1]
            for mentions in self._said.values()
            if (place := bisect_right(mentions, start, key=lambda mention: mention.end))
        ]
        cues = [
            (cue, leads_straight_to(line, since, start)) if since >= spent else (cue.faded, False)
            for _, since, cue in sorted(before, reverse=True)
        ]
        place = bisect_right(self._mentions, start, key=lambda mention: mention.start)
        for mention in self._mentions[place : place + 1]:
            if mention.start - end < 20 and line.lower[end : mention.start].strip(", ") in _NAMING:
                cues.insert(0, (mention.cue, True))
        if self._open:
            clause = max(near, *(line.text.rfind(stop, near, start) for stop in (", ", ". ")))
            opens = leads_straight_to(line, clause, start)
            cues += [
                (cue.faded, False) if spent or cue in self._stale else (cue, opens)
                for cue in reversed(self._open)
            ]
        return [(cue, direct) for cue, direct in cues if self._card_talk or not cue.needs_card]

    def finish(self) -> None:
        """Drops the cues that the line answered, and keeps those that it left open."""
        last = {span.kind: span.start for span in sorted(self._line.taken)}
        step = 2 if len(self._line.words) > 14 and not last else 1
        self._open = {
            cue: left - step
            for cue, left in self._open.items()
            if left > step and cue.kind not in last
        }
        if self._open and "?" in self._line.text and not is_small_talk(self._line.words):
            self._stale = frozenset(self._open)
        self._stale = self._stale.difference(self._said)
        for mention in self._mentions:
            self._open.pop(mention.cue, None)
            if last.get(mention.cue.kind, -1) < mention.start:
                self._open[mention.cue] = PATIENCE_LINES
        self._card_talk = max(0, self._card_talk - 1)

    def keep_open(self, cue: Cue) -> None:
        self._open[cue] = PATIENCE_LINES
