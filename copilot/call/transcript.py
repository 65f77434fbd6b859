"""How turns read: which are only listening noises, and which run together as a paragraph."""

import re
from dataclasses import dataclass, replace

from copilot.call.events import Turn
from copilot.call.template import Side

WORD = re.compile(r"\w+(?:['’]\w+)*")
_SMALL_WORDS = frozenset(
    re.split(
        " ",
        "a about all also an and any are as at be been but by can could did do does don for from"
        " get go had has have he her him his how i if in into is it its just let like me my no not"
        " now of oh ok okay on one or our out really right she so some than that the their them"
        " then there they this to uh um up us very was we well were what when where which who will"
        " with would yeah yes you your",
    )
)
_LISTENING = re.compile(
    r"(?:(?:m+|m*h+m+|u+h+|huh|u+m+|a+h+a?|o+h+|yeah|yep|yup|yes|ok|okay|right|sure|wow|alright"
    r"|i see|got it|gotcha) ?){0,3}"
)


def words(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def content_words(text: str) -> list[str]:
    """The words that carry meaning, cut short so that "switch" and "switching" are alike."""
    return [word[:5] for word in words(text) if word.partition("'")[0] not in _SMALL_WORDS]


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


@dataclass(frozen=True)
class Paragraph:
    """One speaker's consecutive turns."""

    turns: tuple[Turn, ...]
    asides: tuple[Turn, ...] = ()
    """Listening noises made meanwhile, or just after."""

    @property
    def speaker(self) -> Side:
        return self.turns[0].speaker

    @property
    def who(self) -> str:
        return self.turns[0].who

    @property
    def start(self) -> float:
        return self.turns[0].start

    @property
    def text(self) -> str:
        return " ".join(turn.text for turn in self.turns)


class Transcript:
    def __init__(self) -> None:
        self.turns: list[Turn] = []
        self.paragraphs: list[Paragraph] = []
        self.paragraph_of: list[int] = []
        """For each turn, the place in `paragraphs` of the one that holds it."""
        self.backchannels: set[int] = set()

    def add(self, turn: Turn) -> None:
        last = self.paragraphs[-1] if self.paragraphs else None
        if last and _is_backchannel(turn, last):
            self.backchannels.add(turn.index)
            self.paragraphs[-1] = replace(last, asides=(*last.asides, turn))
        elif (
            last
            and (last.speaker, last.who) == (turn.speaker, turn.who)
            and turn.voice != "unattributed"
        ):
            self.paragraphs[-1] = replace(last, turns=(*last.turns, turn))
        else:
            self.paragraphs.append(Paragraph((turn,)))
        self.turns.append(turn)
        self.paragraph_of.append(len(self.paragraphs) - 1)

    def said_since(self, first: int) -> list[Turn]:
        """The turns from index `first` on, without listening noises."""
        return [turn for turn in self.turns[first:] if turn.index not in self.backchannels]

    def copy(self) -> "Transcript":
        twin = Transcript()
        twin.turns, twin.paragraphs = self.turns.copy(), self.paragraphs.copy()
        twin.paragraph_of, twin.backchannels = self.paragraph_of.copy(), self.backchannels.copy()
        return twin


def _is_backchannel(turn: Turn, floor: Paragraph) -> bool:
    """ "Mm-hm" while the other side has the floor. After their question it is an answer."""
    if turn.speaker == floor.speaker or len(turn.text) > 40:
        return False
    last = floor.turns[-1]
    answers = "?" in last.text and turn.end > last.end
    return not answers and bool(_LISTENING.fullmatch(" ".join(words(turn.text))))
