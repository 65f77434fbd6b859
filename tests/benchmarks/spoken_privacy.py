"""Masking recall on recordings from speak.py, after the local recogniser.

python -m tests.benchmarks.spoken_privacy FOLDER

A detail counts as masked if the turns heard at its time gained a mask of any kind for each detail
said then, and kept no run of three or more spoken digits.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from copilot.privacy.conversation import mask_lines
from copilot.privacy.kinds import MASK
from tests.support.command import events_of, only

DIGITS = re.compile(
    r"(?:\b(?:oh|zero|one|two|three|four|five|six|seven|eight|nine|\d)\b\W*){3}", re.I
)


def main():
    said, masked = Counter(), Counter()
    for path in sorted(Path(sys.argv[1]).glob("mortgage*.flac")):
        details = json.loads(path.with_suffix(".labels.json").read_text("utf-8"))["pii"]
        script = [json.loads(x) for x in path.with_suffix(".jsonl").read_text("utf-8").splitlines()]
        heard = only("turn", events_of("replay", path, "--template", "mortgage"))
        texts = mask_lines(turn["text"] for turn in heard)
        for detail in details:
            real = script[detail["turn"]]
            text = " ".join(
                text
                for text, turn in zip(texts, heard, strict=True)
                if turn["start"] < real["end"] and real["start"] < turn["end"]
            )
            together = sum(other["turn"] == detail["turn"] for other in details)
            said[detail["kind"]] += 1
            masked[detail["kind"]] += len(MASK.findall(text)) >= together and not DIGITS.search(
                text
            )
    print(", ".join(f"{kind} {masked[kind]}/{count}" for kind, count in said.items()))


if __name__ == "__main__":
    main()
