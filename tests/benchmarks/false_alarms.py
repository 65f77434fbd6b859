"""How often an objection card appears where nobody objected.

python -m tests.benchmarks.false_alarms LABELLED_TURNS.jsonl FOLDER_OF_CALLS_THAT_ARE_NO_SALE

Both are judged as if they were sales calls, which is the worst case.
"""

import json
import sys
from pathlib import Path

from copilot.archive.transcripts import read_transcript
from copilot.call.proposal import Card
from copilot.call.state import CallState
from copilot.judges.guide import Guide
from copilot.judges.reader import Reader
from copilot.plan.playbook import read_playbook
from tests.support.calls import started, turns


def objected_at(reader, playbook, call):
    state, guide, found = CallState(started()), Guide(reader, playbook, (), lambda _: None), set()
    for turn in call:
        state.apply(turn)
        if turn.speaker == "them" and turn.index not in state.transcript.backchannels:
            cards = [card for card in guide.hear(state, turn) if isinstance(card, Card)]
            found |= {card.turn for card in cards if card.type == "objection_response"}
    return found


def main():
    reader, playbook = Reader(), read_playbook(Path("none"))
    rows = [json.loads(line) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    for objection in False, True:
        calls = [
            turns(f"Y: {r['previous']}", f"T: {r['text']}")
            for r in rows
            if r["objection"] == objection
        ]
        fired = sum(bool(objected_at(reader, playbook, call)) for call in calls)
        print(f"objection={objection}: a card for {fired} of {len(calls)} turns")
    calls = [read_transcript(path) for path in sorted(Path(sys.argv[2]).glob("*.jsonl"))]
    fired = sum(len(objected_at(reader, playbook, call)) for call in calls)
    theirs = sum(turn.speaker == "them" for call in calls for turn in call)
    print(f"no sale: {fired} cards in {theirs} turns, {sum(c[-1].end for c in calls) / 60:.0f} min")


if __name__ == "__main__":
    main()
