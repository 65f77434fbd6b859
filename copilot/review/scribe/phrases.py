"""Finding the clauses in which somebody offers, asks for or promises a task."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from copilot.call.events import Turn
from copilot.judges.passages import Piece, sentences

Kind = Literal["promise", "offer", "request", "reminder", "delivery", "delegated"]

_DELIVERING = (
    "send|resend|e-?mail|mail|forward|upload|text|whatsapp|fax|courier|scan|shoot|dig|draft|export"
    "|introduce|circulate|submit|put together|pull together|write up|loop|follow up|get back"
    "|get you|fill (?:in|out)|chase|ping"
)
_WORKING = (
    "get|put|pull|ask|check|call|ring|phone|talk|speak|share|set|book|schedule|order|run|write"
    "|confirm|find|look|prepare|build|review|read|sign|pay|file|update|add|include|attach|reach"
    "|bring|have|make|do|work|price|quote|tell|let|gather|grab|collect|print|post|drop|pass|raise"
    "|invite|connect|arrange|organi[sz]e|line|lock|request|verify|contact|redo|revise|fix|flag"
    "|track|mock|map|model|record|cancel|refund|issue|ship|start|open|take|give|brief|return"
    "|complete|provide|test|try|download|apply|create|reserve|transfer|message|come back|go through"
    "|go over|hunt|round up|sort|double-check|escalate|nudge|figure|count|measure|unfreeze|lift"
)
DELIVERS = re.compile(rf"(?:{_DELIVERING})\b", re.I)
WORKS = re.compile(rf"(?:{_DELIVERING}|{_WORKING})\b", re.I)
ROLE = (
    r"processor|assistant|underwriter|engineer|lawyer|attorney|accountant|bookkeeper|realtor|agent"
    r"|manager|colleague|team|office|wife|husband|partner|admin|specialist|coordinator|appraiser"
)
_SOFTENERS = (
    r"(?:,? (?:also|just|then|definitely|certainly|personally|still|probably|actually|please|maybe"
    r"|quickly|happily|gladly|u[hm]+|like|you know|go ahead and|try (?:to|and)|make sure (?:to|I)"
    r"|be sure to|need to|have to|at least|both|each)\b)*,? "
)
_OPENERS: dict[Kind, str] = {
    "request": r"(?:can|could|would|will) (?:you|one of you)(?! like)(?: guys"
    r"| two)?(?: be able to)?"
    r"|if you(?: could| can| would|'d)?|(?:need|want|like|ask) you to|why don't you"
    r"|any chance you (?:can|could)|(?:I|we)(?:'ll| will|'m going to|'d)?(?: also| just)? need"
    r"(?! (?:you )?to\b)",
    "offer": r"(?:I|we) (?:can|could)|can I(?= send| e-?mail)|(?:shall|should|why don't"
    r"|how about) I"
    r"|(?:want|like) me to|happy to",
    "promise": r"(?:I|we)(?:'ll| will| shall|(?:'m|'re| am| are) (?:going to|gonna))|ill|let me"
    r"|I (?:need|have|promise) to|I (?:still )?owe you",
    "delivery": r"you(?:'ll| will| should) (?:have|get|receive)(?! (?:me|us)\b|.*\bto (?:me|us)\b)"
    r"|(?:it|that|they|(?:the |your )?\w+(?: \w+)?)(?:'ll| will) be"
    r"(?= (?:with you|in your inbox|over to you|sent|ready))",
    "reminder": r"you(?:'ll| will|'re going to|'re gonna| are going to)",
    "delegated": rf"(?P<who>(?:my|our|the) (?:\w+ )?(?:{ROLE})(?:,? (?-i:[A-Z]\w+),?)?"
    r"|(?!(?:it|that|this|they|there|you|we|which|who|what|\w+body|\w+one)\b)"
    r"(?-i:[A-Z][a-z]+)(?:,? (?:my|our|from|in|on) [\w ]{{2,22}}?,?)?|she|he)"
    r"(?:'ll| will|(?:'s| is) (?:going to|gonna))",
}
_OPENER = re.compile(
    r"\b(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _OPENERS.items()) + rf"){_SOFTENERS}", re.I
)
_COMMAND = re.compile(
    r"(?:^|, )(?:(?:and|so|then|just|please|okay|also|but|yeah|yes),? )*"
    r"(?=(?:send|e-?mail|forward|upload|text|shoot|get me)\b(?!'| (?:is|was|and|or)\b))",
    re.I,
)
_NEXT_TASK = re.compile(
    rf"(?:,? and|, then|, plus|,)(?: then| also)? (?=(?:{_DELIVERING}|{_WORKING}) \w)", re.I
)
_SAME_TASK = re.compile(
    r"get back|come back|let \w+ know|tell (?:you|him|her)|re-?send (?:today|tomorrow)|report"
    r"|follow up|confirm|see\b|make sure|go from"
    r"|(?:ring|call|text|e-?mail|message) (?:you|back)(?! (?:the|a|an|our|some|two)\b)"
    r"|(?:get|give) you (?:an?|the) (?:\w+ )?answer|take it|(?:e-?mail|send) (?:you )?the (?:list"
    r"|results?)"
    r"|\w+(?: you| me)? (?:it|them|those|that|these|both|him|her)\b|\w+ (?:is|was|and|of|for|to)\b",
    re.I,
)


@dataclass(frozen=True)
class Phrase:
    kind: Kind
    sentence: Piece
    start: int
    end: int
    opener: str
    action: str
    """From the verb on; for a delivery or a need, from the thing on."""
    lead: str
    """What the sentence said before it."""
    who: str = ""

    @property
    def turn(self) -> Turn:
        return self.sentence.turn

    @property
    def quote(self) -> str:
        return self.turn.text[self.start : self.end].strip(" ,;")


def plain(text: str) -> str:
    """With straight apostrophes, and of the same length."""
    return text.replace("’", "'")


def phrases(turn: Turn) -> Iterator[Phrase]:
    for sentence in sentences(turn):
        text = plain(sentence.text)
        openers = [m for m in _OPENER.finditer(text) if not _is_subordinate(text[: m.start()], m)]
        found = sorted([*openers, *_COMMAND.finditer(text)], key=re.Match.start)
        for match, following in zip(found, [*found[1:], None], strict=False):
            groups = match.groupdict()
            kind: Kind = next(filter(groups.get, _OPENERS), "request")
            end = following.start() if following else len(text)
            begins = match.start()
            for first, last in _tasks(text, match.end(), end):
                action = re.sub(
                    r"(?:[\s,;.?!]|\b(?:and|so|but|then|plus)\b)+$", "", text[first:last]
                )
                if action:
                    yield Phrase(
                        kind,
                        sentence,
                        sentence.start + min(begins, first),
                        sentence.start + first + len(action),
                        match[0].lower().strip(" ,"),
                        action,
                        text[: match.start()],
                        groups.get("who") or "",
                    )
                begins = len(text)


def _is_subordinate(before: str, opener: re.Match[str]) -> bool:
    """As in "I'll ask whether we can" and "the forms you'll need"."""
    if opener["offer"] and re.search(r"\w so $", before):
        return True
    return bool(re.search(r"\b(?:if|whether|what|when|which|where|how|as soon as|best) $", before))


def _tasks(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """ "Send the deck and ask legal" is two tasks; "find it and send it" is one."""
    for joint in _NEXT_TASK.finditer(text, start, end):
        if len(text[start : joint.start()].split()) > 1 and not _SAME_TASK.match(text, joint.end()):
            yield start, joint.start()
            start = joint.end()
    yield start, end
