"""Who was on the call, as far as anybody said."""

import re

from copilot.call.state import CallState
from copilot.call.template import Side
from copilot.review.scribe.phrases import plain

_NAME = (
    r"((?:(?:Mr|Mrs|Ms|Dr)\.? )?(?!(?:I|Mr|Mrs|Ms|Dr|Sir|Madam|Everyone|Everybody|All|There|Yes|No"
    r"|Okay|Good|Thanks|So|And|It|This|Can|How|Is|Sorry|Hello|Hi|Right|Well|Great|Sure|Yeah|Oh"
    r"|Morning"
    r"|Perfect|Lovely|Honestly|Ah|Um|Afternoon|Evening|Hey|Chef|Doctor|Doc|Boss|Coach|Mate"
    r"|Professor|Folks|Guys|Team|Both|Aye|Ja|Yep|Fine|Cheers|Wonderful|Brilliant|Absolutely|Now"
    r"|Look|\w+day)\b)[A-ZÀ-Þ][a-zß-ÿ]+"
    r"(?:-[A-Z][a-z]+)?)"
)
_GREETED = re.compile(
    r"(?i:\b(?:hi|hello|hey|morning|afternoon|evening|welcome|is (?:that|this)|speaking (?:to"
    r"|with))"
    rf",? ){_NAME}(?: [A-Z]\w+)?(?:[,.?!]| and\b)"
    rf"|(?i:\b(?:thanks|thank you|to (?:meet|see) you)\b[^.?!,]*, ){_NAME}[,.?!]"
    rf"|^{_NAME}, (?:hi|hello|thanks|thank you|good|great|it's|nice)\b"
)
_INTRODUCED = re.compile(
    rf"(?i:\b(?:my name is|my name's|this is|it's) ){_NAME}(?: [A-Z]\w+)?(?:,| from| with| at"
    r"| here| speaking)"
)
_OPENING_TURNS = 6


def names(state: CallState, side: Side) -> list[str]:
    """Those who spoke; else the name that was said; else the brief's only contact."""
    turns = [turn for turn in state.turns if turn.voice == "known"]
    named = [turn.name for turn in turns if turn.speaker == side and turn.name]
    named = [name for name in named if not re.match(r"(?i)(speaker|you|them|me|unknown)\b", name)]
    if named:
        return list(dict.fromkeys(named))
    contacts = [contact.name for contact in state.brief.contacts if side == "them"]
    for turn in turns[:_OPENING_TURNS]:
        pattern = _INTRODUCED if turn.speaker == side else _GREETED
        if match := pattern.search(plain(turn.text)):
            said = next(filter(None, match.groups()))
            return [next((name for name in contacts if said in name.split()), said)]
    return contacts if len(contacts) == 1 else []


def first_name(name: str) -> str:
    """With a title, the whole of it: "Dr. Okafor"."""
    if re.match(r"(?:Mr|Mrs|Ms|Dr|Prof)\b", name):
        return name
    return re.sub(r"\(.*", "", name).split(",")[-1].strip().partition(" ")[0] or name
