"""Whether a phrase really binds somebody to do something after the call."""

import re

from copilot.call.events import Turn
from copilot.call.transcript import words
from copilot.review.context import Context
from copilot.review.dates import due_date
from copilot.review.scribe.phrases import DELIVERS, ROLE, WORKS, Phrase, plain

_IDIOM = re.compile(
    r"(?:be|see(?! (?:if|whether|what|about))|admit|say|bet|never|not|need|want|know|think|miss"
    r"|wait"
    r"|hear|keep (?:it|this|that|you|an|my)|stop|join|attend|meet|show you|walk you|explain|guess"
    r"|assume|recap|summari[sz]e|repeat|try$|take (?:it|that|this|your word|notes)$|take that as"
    r"|tell you(?! (?:by|on|tomorrow))|give you (?:that|an example|a (?:sec|min))|ask (?:you|what"
    r"|how|a (?:few|couple|question)|it|this|again)|have to"
    r"|let you (?:go|get)|make (?:it|this) (?:quick|work|brief)|do my best|look forward"
    r"|start with|leave it|run out|hold you to"
    r"|(?:write|put|get) (?:that|this|it|you) down|make a note|pull (?:\w+ )?up|put it this"
    r"|(?:talk|speak) (?:to|with) you|(?:talk|speak) (?:then|soon|on|about)|get to"
    r"|get (?:back )?into"
    r"|come back to (?:that|it|this)|get back to (?:that|it|this)|read (?:it|that) back)\b",
    re.I,
)
_IN_THE_CALL = re.compile(
    r"\b(?:(?<!from )now|screen|you can see|and show you|(?:tell|walk|show|take) me|in the chat"
    r"|real quick|as we (?:go|speak|talk)"
    r"|while (?:we|you|I)|(?:a|one) (?:sec|second|moment)|in a minute|hang on|hold on|on mute)\b",
    re.I,
)
_HABIT = re.compile(
    r"\b(?:usually|typically|normally|sometimes|always|often|whenever|occasionally|generally"
    r"|every (?:\w+day|day|week|month|morning|night|time|so often)|(?:most|some) (?:days|nights"
    r"|weeks)"
    r"|each (?:day|week|month|time)|half the time|some ?day|one day|at some point|eventually)\b",
    re.I,
)
_UNREAL = re.compile(
    r"\b(?:if(?! (?:you(?:'d)? (?:like|want|can|could|send|get me|give me)|(?:it|that)(?:'s| is)?"
    r" (?:helps|works|ok|okay|all right|alright|useful|helpful|easier)))|unless|suppose|imagine"
    r"|let's say|maybe|perhaps|might|otherwise|in theory|hypothetically|don't think|doubt|whether"
    r"|(?:s?he|they) (?:said|says|say|goes)|not (?:sure|saying)|can't (?:promise|say))\b",
    re.I,
)
_UNREAL_AFTER = re.compile(r"\bif (?:we (?:ever|decide|go|end up|move)|I ever|anything|it comes)\b")
_MEETING = re.compile(
    r"(?:call|ring|phone|come|do|put|book|have|try)\b(?: you| back| by| round| over| in| down"
    r"| for)*"
    r"(?: [\w-]+){0,4}? (?:at (?:\d|noon|half|one|two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven"
    r"|twelve))|put (?:half|us|you|it) (?:down|\w+$)|put half|do (?:the |next )?\w+(?:day|th)\b"
    r"|bring (?:(?-i:[A-Z])|him|her\b|.*\balong\b"
    rf"|(?:my|our|the) (?:\w+ )?(?:{ROLE}|owner|boss|director)\b)",
    re.I,
)
_PAPERS = re.compile(
    r"\b(?:stubs?|w-?2s?|statements?|returns|cop(?:y|ies)|documents?|letter|forms?|files?|list"
    r"|contract|agreement|export|sample|certificate|licen[sc]e|paperwork|dd-?214|1099s?)\b",
    re.I,
)
_ERRAND = re.compile(
    r"(?:get (?:me|us|those|that|them|the|a)|share (?!your screen|a (?:bit|little)|more|what|how)"
    r"|pull|check with|talk to|ask|find out|sign|bring (?:a|your|the)|put .*\bin writing|include)\b"
)
_CONSULTS = re.compile(r"(?:ask|check with|(?:talk|speak) (?:to|with)|invite|run (?:it|this) by)\b")
_YES = re.compile(
    r"\b(?:yes|yeah|yep|yup|sure|okay|ok|of course|absolutely|definitely|certainly|will do|can do"
    r"|no problem|please|great|perfect|all right|alright|fine|deal|easy|done|got it|you bet"
    r"|happy to"
    r"|sounds good|that works|(?:would|'d) (?:help|be (?:good|helpful|useful))|(?:I|we) (?:can"
    r"|will)"
    r"|I'll|correct|right)\b",
    re.I,
)
_NO = re.compile(
    r"\b(?:no(?! (?:problem|worries|trouble))|nope|not(?! a problem)|can't|cannot|won't|don't"
    r"|maybe|we'll see|depends)\b",
    re.I,
)


def reply_to(context: Context, turn: Turn) -> Turn | None:
    later = context.state.turns[turn.index + 1 : turn.index + 4]
    return next((t for t in later if t.who != turn.who or t.voice == "unattributed"), None)


def confidence(context: Context, phrase: Phrase) -> float:
    """0 for anything that is no task."""
    if _is_ruled_out(phrase):
        return 0
    delivers, works = bool(DELIVERS.match(phrase.action)), bool(WORKS.match(phrase.action))
    dated = due_date(phrase.action, context.began) is not None
    if phrase.kind in ("request", "reminder"):
        if phrase.opener.endswith("need"):
            clear = phrase.turn.speaker == "you" and bool(_PAPERS.search(phrase.action))
        else:
            errand = _ERRAND.match(phrase.action)
            supposed = phrase.opener == "if you" or phrase.kind == "reminder"
            papers = _PAPERS.search(phrase.action)
            clear = delivers or (works and dated) or bool(errand and (papers or not supposed))
        return 0.7 * (clear and _is_accepted(context, phrase))
    if phrase.opener.endswith("owe you"):
        return 0.6 * (
            not re.match(r"one|an apology|a (?:drink|beer|pint|coffee)|\W?\d", phrase.action)
        )
    if phrase.kind == "delivery":
        return 0.8 * (dated and _scanned(context, phrase) > 0.2)
    if phrase.kind == "offer" and not (
        delivers or (works and (dated or _PAPERS.search(phrase.action)))
    ):
        return 0
    chance = _scanned(context, phrase)
    if phrase.kind == "offer":
        agreed = _is_accepted(context, phrase) or (dated and "?" not in phrase.sentence.text)
        return 0.7 * (
            (agreed and (delivers or chance > 0.1 or "?" in phrase.sentence.text)) or chance > 0.5
        )
    if phrase.kind == "delegated":
        ours = phrase.turn.speaker == "you" and phrase.who.lower() not in ("he", "she")
        contacts = delivers or bool(re.match("reach out|call|order|contact", phrase.action))
        aimed = ours or dated or "you" in words(phrase.action)
        return 0.7 * (works and aimed and (chance > 0.5 or contacts))
    firm = phrase.opener.startswith(("i'll", "i will", "i'm", "i am", "let me" if dated else "ill"))
    support = 0.25 * works + 0.3 * (delivers or bool(_CONSULTS.match(phrase.action))) + 0.3 * dated
    score = chance + support * (1 if firm else 0.6) - 0.15 * (not firm)
    return round(min(0.95, 0.5 + score / 3), 2) if score >= 0.55 else 0


def _is_ruled_out(phrase: Phrase) -> bool:
    thing = phrase.kind == "delivery" or phrase.opener.endswith("need")
    return bool(
        (not thing and (_IDIOM.match(phrase.action) or _MEETING.match(phrase.action)))
        or _IN_THE_CALL.search(phrase.action)
        or _HABIT.search(f"{phrase.lead} {phrase.action}")
        or _UNREAL.search(phrase.lead)
        or _UNREAL_AFTER.search(phrase.action)
    )


def _is_accepted(context: Context, phrase: Phrase) -> bool:
    reply = reply_to(context, phrase.turn)
    if not reply:
        return False
    opening = " ".join(plain(reply.text).split()[:10])
    yes, no = _YES.search(opening), _NO.search(re.split(r"[.?!]", opening)[0])
    return bool(yes and (not no or (no[0] == "no" and yes.start() < no.start())))


def _scanned(context: Context, phrase: Phrase) -> float:
    """The scanner's chance of a promise, discounted where it points at other words."""
    best = 0.0
    for scan in context.scans(phrase.turn):
        for shift, piece in scan.passage.placed():
            if piece == phrase.sentence:
                first = len(scan.passage.text[: shift + phrase.start].split())
                logits = scan.word_logits("+commit")[first : first + len(words(phrase.quote))]
                here = bool(logits) and sum(logits[:6]) > 0
                best = max(best, scan.chance("+commit") * (1 if here else 0.3))
    return best
