"""Wording one pasted question or agenda point as an item. docs/library.md has the measurements."""

import re
from typing import NamedTuple

from copilot.plan.clauses import about_them, is_question, reported

_TITLE_WORDS, _TITLE_CHARACTERS = 7, 48
_SENTENCE_CHARACTERS = 300

_FILLER = re.compile(
    r"(?:(?:so|and|ok|okay|also|finally|first|lastly|roughly|just|please|briefly|ask(?=:))[,:]? )+"
    r"|(?:(?:i|we|you) )?(?:don['’]t forget to|remember to|be sure to|need to|must) "
    r"|(?:[^,?]{1,80}), (?=(?:what|how|who|when|where|which|why) (?:[\w']+ ){2})",
    re.I,
)
_INVITATION = re.compile(
    r"(?:(?:can|could|would) you (?:please )?(?:explain|share)|(?:(?:can|could|would) you )?"
    r"(?:please )?(?:(?:tell|walk|talk|take) (?:me|us)(?: a (?:little|bit)| more)?"
    r"(?: about| through)?|describe|explain(?= your| how you))) (.+)",
    re.I,
)
_FIND_OUT = re.compile(
    r"(?:ask(?: them)?(?: about| for)?|find out(?: about)?|understand|learn(?: about)?|identify"
    r"|confirm|check|clarify|get|uncover|determine|explore|discuss|review) (.+)",
    re.I,
)
_YOUR_TASK = re.compile(
    r"(?:explain|present|show|demo|demonstrate|introduce|share|mention|pitch|offer|propose|recap"
    r"|summari[sz]e|outline|thank|disclose|give|read|state|remind|tell|cover|go over|set"
    r"|walk(?: them)? through) (?!of\b|and\b|&)\S.*",
    re.I,
)
_YOUR_TOPIC = re.compile(
    r"(?:(?:product|live|quick|short) )?(?:demo|recap|pitch|roadmap)\b|our\b", re.I
)
_INTRODUCTIONS = re.compile(r"(?:welcome (?:and|&) )?intro(?:duction)?s?\b(?! to)", re.I)
_THEIR_QUESTIONS = re.compile(r"q ?(?:&|and) ?a|(?:their |open )?questions", re.I)
_NEXT_STEP = re.compile(
    r"\bnext (?:steps?|meeting|call)\b|\baction items\b|\b(?:talk|speak|meet) again\b"
    r"|\b(?:book|schedule|arrange|set up) (?:an? |the )?(?:follow[- ]?up|demo|meeting|call)",
    re.I,
)
_LAST_WORD = re.compile(r"\banything else\b|\bwrap(?:ping)?[- ]?up\b|^clos(?:e|ing)$", re.I)
_CLAUSE = re.compile(r"(?:what|which|who|when|where|why|how|whether|if)\b", re.I)
_JOINT = r"for|with|in|on|at|to|of|about|and|or|that|when|if|from|by|before|after|than"
_NEEDLESS_START = re.compile(
    r"^(?:whether (?:there|they)(?: is| are| have| has)? )?(?:(?:their|the|an?|any) )?"
)
_LOOSE_END = re.compile(
    r"(?: (?:today|currently|right now|at the moment|(?:for|on|with|in) (?:this|that)"
    r"(?: project)?))+$"
)


class Wording(NamedTuple):
    title: str
    covered_when: str
    question: str
    closes: bool = False


def word(point: str) -> Wording:
    label, colon, rest = point.partition(": ")
    labelled = colon and len(label.split()) <= 3 and label.lower() != "ask"
    if labelled and (is_question(rest) or _YOUR_TASK.fullmatch(rest)):
        return word(rest)._replace(title=_title(label))
    core = _core(point)
    wording = _asked(point, core) or _listed(point, core)
    if _NEXT_STEP.search(core) and not re.search(r"\b(?:your|their)\b", core):
        question = wording.question if is_question(point) else "What shall we do next, and when?"
        covered_when = "Both sides agree on a specific next meeting or action."
        return Wording("Next steps", covered_when, question, closes=True)
    return wording._replace(closes=bool(_LAST_WORD.search(core)))


def _core(point: str) -> str:
    """The sentence that asks, without its lead-in, its asides and its stop."""
    text = re.sub(r" ?\([^()]*\)", "", point).partition("?")[0]
    if "?" in point:
        text = re.split(r"(?<=\w{3}[.!]) ", text)[-1]
    if filler := _FILLER.match(text):
        text = text[filler.end() :]
    return (text.strip(' .!:;,"“”') or point)[:_SENTENCE_CHARACTERS]


def _asked(point: str, core: str) -> Wording | None:
    if found := _INVITATION.fullmatch(core):
        subject = about_them(found[1])
        verb = "say" if _CLAUSE.match(subject) else "describe"
        title = "About them" if subject == "themselves" else _title(subject)
        return Wording(title, f"They {verb} {subject}.", _capital(point))
    if not is_question(point):
        return None
    question = _capital(point if re.search("[?\uff1f]", point) else f"{point.rstrip('.')}?")
    if not is_question(core) and len(core.split()) <= 3 and not core.lower().startswith("any"):
        return _topic(core)._replace(question=question)
    if clause := reported(core):
        named = re.fullmatch(
            r"what (?:their|the) (.+?) (?:is|are|was|were|would look like)( .+)?", clause
        )
        return Wording(_title(named[1] if named else clause), f"They say {clause}.", question)
    return Wording(_title(about_them(core)), f"They answer the question “{core}?”", question)


def _listed(point: str, core: str) -> Wording:
    if _INTRODUCTIONS.match(core):
        covered_when = "They say who they are or what their job is."
        return Wording(_title(core), covered_when, "Could you tell me a little about your role?")
    if _THEIR_QUESTIONS.fullmatch(core):
        covered_when = "They ask you a question, or say that they have none."
        return Wording(_title(core), covered_when, "What questions do you have for me?")
    if _YOUR_TASK.fullmatch(core):
        task = _lower(core)
        spoken = re.sub(r"\byourself\b", "myself", task)
        spoken = re.sub(r"\btheir\b", "your", re.sub(r"\bthem\b", "you", spoken))
        return Wording(_title(core), f"You {task}.", f"Let me {spoken}.")
    if _YOUR_TOPIC.match(core):
        topic = _lower(core) if core.lower().startswith("our") else f"the {_lower(core)}"
        return Wording(_title(core), f"You present {topic}.", f"Shall I take you through {topic}?")
    if found := _FIND_OUT.fullmatch(core):
        return _topic(found[1])
    return _topic(core)


def _topic(text: str) -> Wording:
    topic = re.sub(r"^if\b", "whether", _lower(text))
    spoken = re.sub(r"\btheir\b", "your", re.sub(r"\bthe[ym]\b", "you", topic))
    if _CLAUSE.match(topic):
        return Wording(_title(topic), f"They say {topic}.", f"Could you tell me {spoken}?")
    topic = about_them(topic)
    owned = topic if re.match(r"(?:their|the|an?|any)\b", topic) else f"their {topic}"
    return Wording(_title(topic), f"They describe {owned}.", f"Can we talk about {spoken}?")


def _title(text: str) -> str:
    """Cut where a phrase begins, if it must be cut."""
    text = _NEEDLESS_START.sub("", text)
    words = _LOOSE_END.sub("", re.split(r"[,;:] | [-–—] ", text)[0]).split() or [text]
    if len(words) > _TITLE_WORDS:
        joints = [n for n in range(3, _TITLE_WORDS + 1) if re.fullmatch(_JOINT, words[n])]
        words = words[: joints[-1]] if joints else [*words[:6], "…"]
    title = " ".join(words).replace(" …", "…")
    if len(title) > _TITLE_CHARACTERS:
        title = title[: _TITLE_CHARACTERS - 1].rsplit(" ", 1)[0] + "…"
    return _capital(title)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _lower(text: str) -> str:
    """An acronym keeps its capitals."""
    first = text.partition(" ")[0]
    return text if any(map(str.isupper, first[1:])) else text[:1].lower() + text[1:]
