"""Turning an English question into the clause that reports it, by rule of thumb."""

import re

_ASKING = r"what|which|who|whose|when|where|why|how"
_BE = r"is|are|was|were|am"
_AUXILIARY = rf"{_BE}|do|does|did|have|has|had|can|could|will|would|should|shall|might|may|must"
_PRONOUN = r"you|we|i|they|he|she|it|there|anyone|anybody|anything|someone|something"
_HEADS = r"(?:team|process|system|department|cycle|manager)\b"
_OWNED = rf"(?:your|the|our|this|that) (?:(?:current|ideal|typical) )?(?:\w+ (?={_HEADS}))?\w+"
_QUESTION = re.compile(
    rf"(?P<asking>(?:{_ASKING})\b(?: [\w'-]+){{0,5}}? )?(?P<verb>{_AUXILIARY}) (?P<rest>.+)", re.I
)
_THIRD_PERSON = {
    "you": "they",
    "your": "their",
    "yours": "theirs",
    "yourself": "themselves",
    "you're": "they're",
    "you've": "they've",
    "you'd": "they'd",
    "you'll": "they'll",
}
_TAKES_OBJECT = (
    r"to|for|with|from|about|of|on|at|by|help|helps|costs?|costing|brings?|brought|made|makes?"
    r"|stops?|stopping|keeps?|gives?|gave|led|got|takes?|tells?|told|\w+ed|worries|frustrates"
    r"|excites|motivates|drew|holding|suits?|taught"
)


def is_question(text: str) -> bool:
    opening = rf"(?:{_ASKING})\b|(?:{_AUXILIARY}) (?:{_PRONOUN}|your)\b"
    return "?" in text or "\uff1f" in text or bool(re.match(opening, text, re.I))


def about_them(text: str) -> str:
    """With "they", "them" and "their" for "you" and "your"."""
    text = re.sub(rf"\b({_TAKES_OBJECT}) you\b(?!')", r"\1 them", text, flags=re.I)
    return re.sub(r"\byou[\w']*", lambda m: _THIRD_PERSON.get(m[0].lower(), m[0]), text, flags=re.I)


def reported(question: str) -> str | None:
    """From "How do you pay", "how they pay". None where the rules cannot be trusted."""
    question = re.sub(rf"^({_ASKING})'s\b", r"\1 is", question.replace("’", "'"), flags=re.I)
    if question.lower().startswith("any "):
        return f"whether there are any {about_them(question[4:])}"
    if like := re.fullmatch(r"what (?:does|do|would) (.+) (look like\b.*)", question, re.I):
        return f"what {about_them(like[1])} would {about_them(like[2])}"
    found = _QUESTION.fullmatch(question)
    if not found or re.search(rf"\b(?:{_PRONOUN}|your|the)\b", found["asking"] or "", re.I):
        asks = re.match(rf"(?:{_ASKING}) \w+", question, re.I)
        return about_them(question[0].lower() + question[1:]) if asks else None
    asking = (found["asking"] or "whether").strip()
    asking = asking[0].lower() + asking[1:]
    statement = _statement(asking, found["verb"].lower(), found["rest"])
    return statement and f"{asking} {about_them(statement)}"


def _statement(asking: str, verb: str, rest: str) -> str | None:
    be = re.fullmatch(_BE, verb)
    subjects = rf"{_PRONOUN}|this|that" if be else rf"{_PRONOUN}|{_OWNED}(?= \w)|this|that"
    if not be and re.match(r"(?:this|that) (?:\w+$|cost|take|work|mean|affect|look|be|go)", rest):
        subjects = "this|that"
    found = re.fullmatch(rf"({subjects})(?: (.+))?", rest, re.I)
    if not found:
        if be and re.match(r"(?:your|the|our|an?)\b", rest, re.I) and asking != "whether":
            head, tail = re.split(
                r"(?= (?:for|with|about|when|in|at|on|like|today)\b|$)", rest, maxsplit=1
            )
            return f"{head} {verb}{tail}"
        is_subject = re.match(r"who|what|which|how (?:many|much)", asking)
        return f"{verb} {rest}" if is_subject and not re.match(r"d|h\w+ the", verb) else None
    subject, predicate = found[1], found[2] or ""
    if verb == "did":
        return None
    if verb == "do":
        return f"{subject} {predicate}".strip()
    if verb == "does":
        return f"{subject} {_conjugated(predicate)}" if predicate else None
    return f"{subject} {verb} {predicate}".strip()


def _conjugated(predicate: str) -> str:
    words = predicate.split()
    adverb = len(words) > 1 and re.fullmatch(r"\w{3,}ly|ever|still|already|else|often", words[0])
    place = 1 if adverb else 0
    verb = re.sub(r"(?<=[^aeiou])y$", "ie", words[place])
    ending = "es" if re.search(r"(?:s|sh|ch|x|o)$", verb) else "s"
    words[place] = "has" if verb == "have" else verb + ending
    return " ".join(words)
