"""The baseline for `score.py checklist`: a keyword tracker, as call recorders offer.

    COPILOT="python tests/benchmarks/keywords.py" tests/tools/score.py checklist FOLDER

An item is ticked by the first sentence, from the side that must say it, that holds one of its
phrases. A plan with no phrases here is tracked by the words of each item's title.
"""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path

from copilot.archive.transcripts import read_transcript
from copilot.plan.templates import find_template

PHRASES = {
    "role": "i run|i manage|i'm the|i am the|i lead|i own|i head|my job|my role|responsible for|i look after|in charge of|i oversee",
    "current_process": "and then|first we|right now we|the process|by hand|manually|every morning|comes in|types it|goes to|fills out",
    "current_tools": "we use|we're using|we're on|spreadsheet|excel|quickbooks|salesforce|software called|our provider|our vendor|google sheet",
    "scale": r"\w+ (employees|people|staff|locations|sites|trucks|users|customers)|\w+ orders a|team of|hundred \w+ a (day|week|month)",
    "trigger": "last month|last quarter|what happened|the reason|we just|recently|that's why|prompted|last straw|audit|new boss",
    "main_pain": "the problem|frustrat|nightmare|breaks|goes wrong|the worst|drives me|a mess|mistakes|the pain|headache|falls apart",
    "past_attempts": "we tried|i tried|we've tried|we looked at|we hired|didn't work|didn't stick|we built|haven't tried|gave up",
    "cost_of_problem": "hours a week|hours a month|costs us|cost us|we lose|we lost|thousand a (month|year)|days a month|wasted|wrote off",
    "who_is_affected": "customers (get|are|call)|complain|the team is|burn(ed|t) out|morale|affects|everyone else|staff are|they get upset",
    "cost_of_inaction": "if we don't|if nothing|if this keeps|we'll lose|can't keep|going to lose|won't be able|if it stays|at risk",
    "desired_outcome": "i want|i'd love|ideally|i wish|we need|i'd like|would be great|perfect world|what i need|in one place",
    "value": "would save|we could|would be worth|that would mean|success|get back|free up|pay for itself|a win|measure",
    "decision_process": "sign off|signs off|approve|the board|decision|final say|procurement|run it by|has to sign|committee",
    "budget": "budget|set aside|we can spend|allocated|earmarked|afford|price range|up to \\w+ thousand",
    "timeline": "by (the end|january|february|march|april|may|june|july|august|september|october|november|december|summer|spring)|deadline|go live|in place",
    "next_step": "works for me|that works|send (me )?the invite|see you|let's do|put it in|on the calendar|sounds good|book it",
}  # fmt: skip


def main() -> None:
    arguments = sys.argv[1:]
    template = find_template(arguments[arguments.index("--template") + 1], Path("none"))
    waiting = {
        item: PHRASES[item.id]
        if template.id == "discovery"
        else "|".join(re.findall(r"\w{4,}", item.title) or [item.title])
        for item in template.items.values()
    }
    for turn in read_transcript(Path(arguments[1])):
        print(json.dumps(asdict(turn)))
        for sentence in re.split(r"(?<=[.?!]) ", turn.text):
            for item, phrases in list(waiting.items()):
                if turn.can_cover(item) and re.search(rf"\b({phrases})", sentence, re.I):
                    quote = " ".join(sentence.split(" ")[:40])
                    tick = {
                        "item": item.id,
                        "status": "covered",
                        "turn": turn.index,
                        "quote": quote,
                    }
                    print(json.dumps({"event": "item"} | tick))
                    del waiting[item]


if __name__ == "__main__":
    main()
