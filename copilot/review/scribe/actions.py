"""The call's tasks: each once, with who does it and by when."""

import re
from dataclasses import dataclass
from datetime import date

from copilot.call.events import Turn
from copilot.call.template import Side
from copilot.call.transcript import content_words
from copilot.judges.passages import Piece, sentences
from copilot.review.artifact import Draft
from copilot.review.context import Context
from copilot.review.dates import due_date
from copilot.review.scribe import people, vetting
from copilot.review.scribe.phrases import ROLE, Phrase, phrases, plain
from copilot.review.scribe.wording import as_task, for_the_record, turned_round

_NEAR_TURNS = 3
_EMPTY_WORDS = frozenset(
    content_words(
        "send email mail forward upload text shoot scan put pull make sure take give dig find look"
        " over together across back off done today tonight tomorrow morning afternoon evening night"
        " monday tuesday wednesday thursday friday saturday sunday week weekend next end day hour"
        " first thing after before call those these both everything stuff copy couple few two inbox"
        " later soon possible straight away ready sent need latest noon way little quick new"
    )
)
_TAKEN_BACK = re.compile(
    r"\b(?:scratch that|actually,? don't(?=[,.])|never ?mind|don't (?:bother|send|worry about)"
    r"|no need|hold off|take that back"
    r"|(?<!n't )forget (?:that|it|the|about|I said)|(?:I|we) won't (?:send|bother|need)"
    r"|skip (?:that|the)"
    r"|(?:you )?don't (?:need|have) to|on second thoughts?|(?:I|we) already have|scrap that)\b",
    re.I,
)
_ABOUT_MEETING = re.compile(r"\b(?:meet|see you|talk|speak|demo|call|at \w+|free|works?)\b", re.I)
_DEADLINE = re.compile(
    r"^(?:\w+, )*(?:by|before|probably|say)\b|\b(?:have|need|get|do) (?:it|that|them|those)\b"
    r"|\bat the latest\b",
    re.I,
)
_MEETING_DAY = re.compile(
    r"\bfor (?:next |the )?(?:\w+day|tomorrow|[\w-]+(?:th|st|nd|rd))\b(?: the \S+)?"
)
_RECAP = re.compile(
    r"\b(?:recap|sum up|summari[sz]e|to confirm|as (?:I said|promised)|like I said)\b", re.I
)
_OWN_STEP = re.compile(r"(?:call|ring|review|read|sign|pay|order)\b", re.I)
_NEW_DAY = re.compile(
    r"\b(?:make (?:that|it)|actually|sorry|instead|more realistic|better say)\b", re.I
)
_NO_DEADLINE = re.compile(
    r"\b(?:meet|see you|demo|until|away|closed|together|at (?!the)\w+|o'clock|\w+-thirty|\d:\d\d)\b"
)
_ASKS_WHEN = re.compile(r"\b(?:when|how soon|what day)\b[^.]*\?", re.I)
_HANDED_ON = re.compile(
    rf"(?:have|get|ask) ((?:my|our|the) (?:\w+ )?(?:{ROLE})(?:,? [A-Z]\w+,?)?|[A-Z][a-z]+) (?:to )?"
    r"((?:send|e-?mail|call|reach|order|set|pull|get|put|forward|run|draft|upload|book)\b.*)"
)


@dataclass
class Task:
    phrase: Phrase
    owner: Side
    assignee: str | None
    action: str
    """In the owner's voice: "you" is the other side."""
    due: date | None
    confidence: float
    last_turn: int
    is_delegated: bool = False

    @property
    def text(self) -> str:
        return as_task(self.action, self.due is not None)

    @property
    def record(self) -> str:
        return for_the_record(self.text, self.owner)

    @property
    def subject(self) -> set[str]:
        """What it is about. Empty for "I'll send it tonight"."""
        return _subject(self.text)

    def draft(self) -> Draft:
        due = self.due and self.due.isoformat()
        fields = {"owner": self.owner, "assignee": self.assignee, "due": due}
        turn, quote = self.phrase.turn.index, self.phrase.quote
        return Draft("scribe", "action_item", self.record, turn, quote, self.confidence, fields)


def tasks_of(context: Context) -> list[Task]:
    tasks: list[Task] = []
    for turn in context.turns(range(len(context.state.turns))):
        said = list(phrases(turn))
        for sentence in sentences(turn):
            _take_back(tasks, sentence)
            here = [phrase for phrase in said if phrase.sentence == sentence]
            added = [_add(context, tasks, phrase) for phrase in here]
            if tasks and not any(added):
                _take_named_dates(context, tasks, sentence)
                _take_date(context, tasks[-1], sentence)
    return tasks


def _add(context: Context, tasks: list[Task], phrase: Phrase) -> bool:
    sure = vetting.confidence(context, phrase)
    if not sure and (phrase.kind != "reminder" or not tasks):
        return False
    new = _task(context, phrase, sure)
    old = _same_task(tasks, new)
    if not old:
        if sure:
            tasks.append(new)
        return bool(sure)
    if not sure and not new.subject:
        return False
    if old.phrase.kind == "request" and new.subject >= old.subject:
        old.action = new.action
    if new.is_delegated:
        old.assignee, old.is_delegated = new.assignee, True
    old.due, old.last_turn = new.due or old.due, new.last_turn
    old.confidence = max(old.confidence, sure)
    return True


def _task(context: Context, phrase: Phrase, sure: float) -> Task:
    doer: Turn | None = phrase.turn
    owner, action, helper = phrase.turn.speaker, phrase.action, phrase.who
    if phrase.kind in ("request", "reminder"):
        doer = vetting.reply_to(context, phrase.turn)
        owner = "them" if owner == "you" else "you"
        action = turned_round(action)
        if phrase.opener.endswith("need"):
            action = "send " + re.sub(r"^(?:from \w+ )?(?:is |are )?", "", action)
    elif phrase.opener.endswith("owe you"):
        action = f"send you {action}"
    elif re.match(r"do (?:it|that)\b", action) and phrase.turn.index:
        before = plain(context.state.turns[phrase.turn.index - 1].text)
        if told := re.search(r"\byou (?:can|should|need to) ([^.?!,]+)", before):
            action = turned_round(told[1])
    elif phrase.kind == "delivery":
        thing = re.sub(r"(?:'ll| will) be.*", "", phrase.opener)
        action = f"send {thing if thing != phrase.opener else action}"
    elif handed := _HANDED_ON.match(action):
        helper, action = handed.groups()
    action = re.sub(r"^have (.+?) (?:over to you|to you|sent over|sent)\b", r"send you \1", action)
    action = re.sub(
        r"^get you (?!in|on|set|start|sign|a (?:date|time|answer))", "send you ", action
    )
    helper = re.sub(r"(?i)^(?:my|our|the) |^s?he$", "", helper).strip(" ,")
    helper = re.sub(rf"^.*(?:{ROLE}),? (?=[A-Z])", "", helper)
    due = due_date(_MEETING_DAY.sub("", phrase.action), context.began)
    if not due and len(phrase.lead.split()) <= 4 and not _ABOUT_MEETING.search(phrase.lead):
        due = due_date(phrase.lead, context.began)
    assignee = helper or _name(context, doer, owner)
    return Task(phrase, owner, assignee, action, due, sure, phrase.turn.index, bool(helper))


def _name(context: Context, doer: Turn | None, owner: Side) -> str | None:
    names = people.names(context.state, owner)
    if doer and doer.speaker == owner and doer.name:
        return doer.name
    return names[0] if len(names) == 1 else None


def _same_task(tasks: list[Task], new: Task) -> Task | None:
    """The earlier task that `new` accepts, dates or repeats."""
    for old in reversed([task for task in tasks if task.owner == new.owner]):
        near = new.last_turn - old.last_turn <= _NEAR_TURNS
        shared = len(old.subject & new.subject)
        least = min(len(old.subject), len(new.subject))
        answers = old.phrase.kind == "request" and old.phrase.turn.who != new.phrase.turn.who
        points_back = re.match(r"\w+(?: you)? (?:it|them|those|that|both)\b(?! \w+ing)", new.action)
        if near and (not new.subject or (answers and shared) or (points_back and answers)):
            return old
        alike = 3 * shared >= 2 * least or _RECAP.search(new.phrase.turn.text)
        same_step = bool(_OWN_STEP.match(old.action)) == bool(_OWN_STEP.match(new.action))
        if shared and alike and same_step and old.phrase.sentence != new.phrase.sentence:
            return old
        only = len(re.findall(r"\bI(?:'ll| will)\b", plain(new.phrase.turn.text))) == 1
        if answers and only and old.last_turn == old.phrase.turn.index == new.last_turn - 1:
            return old
    return None


def _take_back(tasks: list[Task], sentence: Piece) -> None:
    text = plain(sentence.text)
    if not tasks or not (match := _TAKEN_BACK.search(text)):
        return
    clause = re.split(r"[,.;]", text[match.end() :])[0]
    about = _subject(clause)
    named = [task for task in tasks if task.subject & about]
    if named:
        tasks.remove(named[-1])
    elif not about and sentence.turn.index - tasks[-1].last_turn <= 1:
        tasks.pop()


def _take_named_dates(context: Context, tasks: list[Task], sentence: Piece) -> None:
    """From "So, the summary from me by tomorrow"."""
    for clause in re.split(r"[,;]| and ", sentence.text):
        if re.search(r"\bby\b", clause) and (due := due_date(clause, context.began)):
            for task in tasks:
                if not task.due and task.subject & _subject(clause):
                    task.due = due


def _subject(text: str) -> set[str]:
    return {word.removesuffix("s") for word in content_words(text) if word not in _EMPTY_WORDS}


def _take_date(context: Context, task: Task, sentence: Piece) -> None:
    """From "By when?" "Friday.", or from "Actually, make that Monday."."""
    turn, text = sentence.turn, plain(sentence.text)
    if turn.index - task.last_turn > _NEAR_TURNS or sentence == task.phrase.sentence:
        return
    if _NO_DEADLINE.search(text):
        return
    asked = turn.index > task.last_turn and _ASKS_WHEN.search(
        context.state.turns[turn.index - 1].text
    )
    at_once = turn.index - task.last_turn <= (turn.speaker != task.phrase.turn.speaker)
    brief = at_once and len(text.split()) <= 4 and not _ABOUT_MEETING.search(text)
    fits = _NEW_DAY.search(text) or (not task.due and (asked or brief or _DEADLINE.search(text)))
    if fits and (due := due_date(text, context.began)):
        task.due, task.last_turn = due, turn.index
