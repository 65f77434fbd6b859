"""How well the local judge reads drafted items, under each phrasing of `covered_when`.

python -m tests.benchmarks.drafting [tuning | "held out"]
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from copilot.judges.reader import Reader
from copilot.plan.drafting import draft_template
from tests.support.ticking import exchange, ticked

PHRASINGS = {
    "as drafted": lambda item: item.covered_when,
    "the question alone": lambda item: item.questions[0],
    "They answer the question": lambda item: f"They answer the question “{item.questions[0]}”",
    "They talk about": lambda item: f"They talk about {item.title.lower()}.",
}


def pastes(name):
    text = Path(__file__).with_name("drafted_questions.txt").read_text("utf-8")
    part = text.split(f"[{name}]\n")[1].split("\n[")[0]
    return [[row.split(" | ") for row in paste.splitlines()] for paste in part.split("\n\n")]


def score(reader, name, phrasing):
    counts = Counter()
    for rows in pastes(name):
        template = draft_template("\n".join(f"- {point}" for point, _, _ in rows))
        items = tuple(
            replace(item, covered_when=phrasing(item)) if item.speaker == "them" else item
            for item in template.items.values()
        )
        template = replace(template, stages=(replace(template.stages[0], items=items),))
        for item, (_, answer, dodge) in zip(items, rows, strict=True):
            found = ticked(reader, template, *exchange(item, answer))
            counts["items"] += 1
            counts["right"] += item.id in found
            counts["other items"] += len(found - {item.id})
            counts["dodges"] += len(ticked(reader, template, *exchange(item, dodge)))
            if item.speaker != "you":
                counts["theirs"] += 1
                counts["unasked"] += item.id in ticked(reader, template, f"T: {answer}")
    return counts


if __name__ == "__main__":
    reader = Reader()
    for label, phrasing in PHRASINGS.items():
        counts = score(reader, sys.argv[1] if sys.argv[1:] else "held out", phrasing)
        right, wrong = counts["right"], counts["other items"] + counts["dodges"]
        precision, recall = right / (right + wrong), right / counts["items"]
        print(f"{label:26} precision {precision:.2f} recall {recall:.2f} {dict(counts)}")
