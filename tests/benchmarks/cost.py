"""What a 30-minute call costs with Claude, from the loopback server's token and cache counts.

python -m tests.benchmarks.cost
"""

import json
import os
import re
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from copilot.archive.transcripts import read_transcript
from copilot.call.brief import Brief, Contact
from copilot.call.state import fold
from copilot.live.models import Models
from copilot.live.prepare import Setup, prepare
from copilot.services.settings import Settings
from tests.support.calls import DISCOVERY
from tests.support.claude_rules import message_blocks
from tests.support.claude_server import KEY, ClaudeServer, transcript_of

MINUTES, WORDS_A_MINUTE = 30, 160
MOST_DOLLARS, LEAST_CACHED = 0.10, 0.8
SCENES = {
    "Discovery": ("discovery", 80),
    "Discovery that keeps stalling": ("discovery", 300),
    "Negotiation": ("negotiation", 80),
}
"""The call type, and the seconds between ticks."""


def write_call(path):
    """The benchmark calls end to end, with a turn for each sentence, as live speech has at most."""
    files = sorted((Path(__file__).parent / "calls").glob("*.jsonl"))
    lines, start = [], 0.0
    for turn in cycle(turn for file in files for turn in read_transcript(file)):
        for text in re.split(r"(?<=[.?!]) ", turn.text):
            end = start + 60 * len(text.split()) / WORDS_A_MINUTE
            lines.append({"speaker": turn.speaker, "start": start, "end": end, "text": text})
            start = end
        if start >= 60 * MINUTES:
            break
    path.write_text("\n".join(map(json.dumps, lines)), "utf-8")
    return lines


def replier(clock, tick_every_s):
    """Ticks at a steady pace, a new question and status every third turn, and always a card."""
    ticked_at = 0.0

    def reply(request):
        nonlocal ticked_at
        number, side, said = transcript_of(request)[-1]
        quote = " ".join(said.split()[:12])
        text = "You said that takes up most of the week. What does it keep your team from doing?"
        if request["tools"][0]["name"] == "tailor_card":
            return {"text": text}
        if request["tools"][0]["name"] == "suggest_card":
            card = {"type": "discovery_question", "priority": "medium", "turn": number}
            why = "They named a problem, and its cost is still unknown."
            return {
                "card": card
                | {"trigger": quote, "text": text, "rationale": why, "source": f"turn {number}"}
            }
        item = re.search(r"Pending: (\w+)", message_blocks(request)[-1]["text"])[1]
        report = {"items": []}
        if side == "them" and clock() - ticked_at >= tick_every_s:
            ticked_at = clock()
            report["items"] = [{"id": item, "status": "covered", "turn": number, "quote": quote}]
            report["chapter"] = {"title": f"Their {item}", "first_turn": number}
        if number % 3 == 0:
            report["next"] = {"item": item, "question": text}
            note = "The problem is clear, but not what it costs."
            report["status"] = {"on_track": True, "nudge": "Stay on this problem.", "note": note}
        return report

    return reply


def usage_of(file, models, call_type, tick_every_s):
    brief = Brief(
        account="Larkspur Group",
        call_type=call_type,
        minutes=MINUTES,
        facts=("Four sites and about 200 staff", "Their present contract ends in June"),
        notes="Came in through a webinar. Runs on spreadsheets, and has tried one tool before.",
        contacts=(Contact("Dana Reyes", "Operations manager", "champion"),),
        competitors=("Ledgerly",),
    )
    events = []
    with ClaudeServer() as server:
        settings = Settings(judge="claude", claude_url=server.url)
        call = prepare(Setup(settings, DISCOVERY, file=file, realtime=False, brief=brief), models)
        server.clock = lambda: call.seconds
        server.reply = replier(server.clock, tick_every_s)
        call.subscribe(events.append)
        call.start()
        call.wait()
    state = fold(events)
    assert not state.faults, state.faults
    return state.usage


def main():
    met, models = True, Models()
    with TemporaryDirectory() as folder:
        os.environ.update(
            DISCOVERY_COPILOT_HOME=folder,
            ANTHROPIC_API_KEY=KEY,
            PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring",
        )
        file = Path(folder) / "call.jsonl"
        print(f"{MINUTES} minutes, {len(write_call(file))} turns")
        for name, scene in SCENES.items():
            usage = usage_of(file, models, *scene)
            sizes = [u.input_tokens + u.cache_read_tokens + u.cache_write_tokens for u in usage]
            cached = sum(each.cache_read_tokens for each in usage) / sum(sizes)
            print(f"{name}: {cached:.1%} of input from cache, largest request {max(sizes)} tokens")
            for model, count in Counter(each.model for each in usage).items():
                dollars = sum(each.dollars for each in usage if each.model == model)
                print(f"  {model}: {count} requests, ${dollars:.3f}")
                met &= model != Settings().claude_model or dollars <= MOST_DOLLARS
            met &= cached >= LEAST_CACHED
    sys.exit(0 if met else "A goal was missed.")


if __name__ == "__main__":
    main()
