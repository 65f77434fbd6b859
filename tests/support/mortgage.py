"""Made-up mortgage calls that are full of personal details, and a search for what leaked."""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

_SCRIPTS = {
    "digits": """
Y: Thanks for calling. Are you buying or refinancing?
T: Buying. We have an offer accepted at $485,000, with 10% down.
Y: What's the best phone number for you?
T: It's {(312) 555-0187}, and my email is {priya.nandakumar@example.org}.
Y: And where do you live now?
T: {7316 Quillfeather Lane}. We pay $2,150 in rent.
Y: For the credit check I need your date of birth.
T: {11/23/1988}.
Y: And your social security number?
T: {{536-90-4271}}.
Y: What do you do for work?
T: I'm a nurse, and I make about $96,000 a year.
Y: Where is the down payment coming from?
T: Savings. The account number is {{80417726935}}, and the routing number is {{071000013}}.
Y: The appraisal is $650. Which card shall I use?
T: My Visa, {{4539 1488 0343 6467}}.
Y: Rates are near 6.25% today. I'll ring you on {312-555-0187} on January 14.
T: Perfect, thank you.
""",
    "spoken": """
Y: So you'd like to refinance. What do you owe?
T: About three hundred and ten thousand, at seven percent.
Y: What's the address of the property?
T: It's {nineteen forty Marrowbone Road}.
Y: And your date of birth?
T: {August ninth, nineteen seventy four}.
Y: Can I have your social?
T: Sure, {{four one eight, six two, nine three seven five}}.
Y: What's a good number to reach you on?
T: {six one seven, five five five, oh one four two}.
Y: And an email?
T: {tobias dot wrenfield at example dot com}.
Y: How long have you been self-employed?
T: Nine years. My checking account number is {{seven seven three oh nine two eight four one six}}.
Y: Closing costs would be about six thousand.
T: Honestly that is far more than we could ever afford to pay.
Y: Thank you. I'll send the estimate by Friday.
""",
    "across-turns": """
Y: We can get the preapproval going today. What price are you looking at?
T: Up to $390,000.
Y: I'll need your social security number.
T: Okay, it's {{two nine four}}
Y: Mm-hm.
T: {{eight one}}
Y: Yes.
T: {{six oh five three}}.
Y: That's {{six oh five three}}, thanks. And your cell phone number?
T: {five oh three}
Y: Okay.
T: {five five five}
T: {oh one nine six}.
Y: What's your date of birth?
T: {February seventeenth}
Y: Mm-hm.
T: {nineteen ninety one}.
Y: Do you have any other debts?
T: Just a car, $410 a month.
Y: Good. Whenever you're ready, then.
T: {{5425}}
Y: Mm-hm.
T: {{2334}}
Y: Okay.
T: {{3010}}
T: {{9903}}
Y: Got it. We'll talk again on Tuesday.
""",
}


class Call(NamedTuple):
    name: str
    turns: list[dict]
    details: list[str]
    secrets: list[str]
    """The details that may not even be stored. A script has them in double braces."""

    def write(self, folder):
        path = folder / f"{self.name}.jsonl"
        path.write_text("".join(json.dumps(turn) + "\n" for turn in self.turns), "utf-8")
        return path

    def leaks(self, text, details=None):
        """The details of which `text` holds all, or a part that the call has nowhere else."""
        innocent = " ".join(turn["text"] for turn in self.turns)
        for detail in sorted(self.details, key=len, reverse=True):
            innocent = innocent.replace(detail, " hidden ")
        innocent, text = _plain(innocent), _plain(text)
        return [
            detail
            for detail in (self.details if details is None else details)
            if any(part in text and part not in innocent for part in _parts(detail))
        ]


def mortgage_calls():
    """Those above, and the labelled ones in the folder that REFERENCE_CALLS names."""
    calls = [_scripted(name, script) for name, script in _SCRIPTS.items()]
    folder = os.environ.get("REFERENCE_CALLS")
    for path in sorted(Path(folder).glob("mortgage*.jsonl")) if folder else ():
        labels = json.loads(path.with_suffix(".labels.json").read_text("utf-8"))
        turns = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
        secrets = [d["text"] for d in labels["pii"] if d["kind"] in ("ssn", "card", "account")]
        calls.append(Call(path.stem, turns, [d["text"] for d in labels["pii"]], secrets))
    return calls


def _scripted(name, script):
    sides = {"Y": "you", "T": "them"}
    lines = re.sub("[{}]", "", script).strip().splitlines()
    turns = [
        {"speaker": sides[line[0]], "start": 4 * n, "end": 4 * n + 3, "text": line[3:]}
        for n, line in enumerate(lines)
    ]
    return Call(name, turns, re.findall("{+(.*?)}", script), re.findall("{{(.*?)}}", script))


def _plain(text):
    """Its words in lower case, between spaces, without JSON's escapes."""
    words = re.findall(r"[a-z]+|\d+", re.sub(r"\\n|\\u[0-9a-f]{4}", " ", text).lower())
    return f" {' '.join(words)} "


def _parts(detail):
    words = _plain(detail).split()
    runs = [words, *(words[n : n + 3] for n in range(len(words) - 2))]
    runs += [[word] for word in words if word.isdecimal() and len(word) >= 4]
    return [f" {' '.join(run)} " for run in runs]
