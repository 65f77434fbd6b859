"""Measure the exported models on the corpus's held-out calls and plans, to choose settings.

uv run python assets/judge/evaluate.py [MODEL_FOLDER]
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import corpus
from examples import LABELS, examples_of, is_held_out, item_of, turns_of

from copilot.call.transcript import Transcript
from copilot.judges.passages import passages
from copilot.judges.reader import Reader, chance_of
from copilot.judges.wording import CLAIMS
from copilot.plan.templates import speaker_of


def figures(count: Counter) -> str:
    right, said, wanted = count["right"], count["said"], count["wanted"]
    return f"{2 * right / max(said + wanted, 1):.2f}/{right / max(said, 1):.2f}"


def measure(reader: Reader) -> tuple[dict, dict]:
    """Each item's checked pairs and whether it is covered, by group; and each label's scans."""
    everything = corpus.read()
    groups, labels = defaultdict(list), defaultdict(list)
    for call in filter(is_held_out, everything.calls):
        items = [item_of(name, w[0]) for name, w in everything.plans[call.plan].items.items()]
        transcript, pairs = Transcript(), defaultdict(list)
        examples = iter(examples_of(call, sales=call.plan == "discovery"))
        for turn in turns_of(call):
            transcript.add(turn)
            for passage in passages(transcript, turn):
                example, scan = next(examples), reader.scan(passage, items)
                possible = [
                    i for i in items if speaker_of(i.covered_when) in (turn.speaker, "either")
                ]
                for item, checked in reader.check(scan, possible).items():
                    pairs[item.id].append((scan.logit(item), checked, item.id in example.labels))
                for name, claim in CLAIMS.items() if turn.speaker == "them" else ():
                    if not name.startswith(example.unlabelled):
                        joint = reader.weigh(scan.naming(claim, name), [claim])[claim]
                        labels[f"{name[0]} checked"].append(
                            (chance_of(joint), name in example.labels)
                        )
                for name in LABELS:
                    if not name.startswith(example.unlabelled):
                        labels[name].append((scan.chance(name), name in example.labels))
        covered = {mark.label for line in call.lines for mark in line.marks}
        group = "trained plans" if call.plan in ("discovery", "mortgage-intake") else "new plans"
        groups[group] += [(pairs[item.id], item.id in covered) for item in items]
    return groups, labels


def main() -> None:
    groups, labels = measure(Reader(*map(Path, sys.argv[1:])))
    thresholds = 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9
    print("F1/precision of first ticks at thresholds", *thresholds)
    for group, items in groups.items():
        for share in 1, 0.7, 0.5, 0.3, 0:
            row = []
            for threshold in thresholds:
                count = Counter()
                for pairs, covered in items:
                    ticks = [
                        ok
                        for a, b, ok in pairs
                        if chance_of(share * a + (1 - share) * b) >= threshold
                    ]
                    count.update(wanted=covered, said=bool(ticks), right=bool(ticks) and ticks[0])
                row.append(figures(count))
            print(f"{group:14} ({count['wanted']}) scanner's share {share:<4}", *row)
    for name, scans in labels.items():
        row = []
        for threshold in thresholds:
            said = [ok for chance, ok in scans if chance >= threshold]
            wanted = sum(ok for _, ok in scans)
            row.append(figures(Counter(right=sum(said), said=len(said), wanted=wanted)))
        print(f"{name:20} ({wanted:3})", *row)


if __name__ == "__main__":
    main()
