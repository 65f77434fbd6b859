"""Recall by kind on labelled sentences: `python tests/benchmarks/privacy.py FOLDER`.

FOLDER holds pii.jsonl, from Presidio's synthetic set. A detail counts as masked when none of its
words is left, and as touched when some are gone. Sentences with no such detail should not change.
"""

import json
import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from copilot.privacy.conversation import mask
from copilot.privacy.kinds import MASK

KINDS = {
    "CREDIT_CARD",
    "EMAIL_ADDRESS",
    "IBAN_CODE",
    "PHONE_NUMBER",
    "STREET_ADDRESS",
    "US_DRIVER_LICENSE",
    "US_SSN",
    "ZIP_CODE",
}


def words(text):
    return Counter(re.findall(r"\w+", MASK.sub(" ", text)))


def print_worst_growth():
    """On text made to be slow, eight times the length should take about eight times as long."""

    def seconds(piece, length):
        start = time.process_time()
        mask(piece * (length // len(piece)))
        return time.process_time() - start

    pieces = [
        "1",
        "1 ",
        "a",
        "a.",
        "a@",
        "five ",
        "a at b dot ",
        "1 Oak St, ",
        "social 123 x ",
        "May 3 ",
        " ",
    ]
    slowest = max(pieces, key=lambda piece: seconds(piece, 24_000))
    print(f"{slowest!r}:", *(f"{n} letters {seconds(slowest, n):.2f} s" for n in (3_000, 24_000)))


def main(folder):
    print_worst_growth()
    counts = defaultdict(Counter)
    for row in map(json.loads, (folder / "pii.jsonl").read_text("utf-8").splitlines()):
        text, masked = row["text"], mask(row["text"])
        gone = words(text) - words(masked)
        details = [span for span in row["spans"] if span["kind"] in KINDS]
        for span in details:
            said = words(text[span["start"] : span["end"]])
            counts[span["kind"]].update(of=1, masked=said <= gone, touched=bool(said & gone))
        if not details:
            counts["no detail"].update(of=1, unchanged=text == masked)
    for kind, count in sorted(counts.items()):
        total = count.pop("of")
        print(f"{kind:18}", *(f"{name} {int(hits)}/{total}" for name, hits in count.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
