"""How well questions are answered from documents: `python -m tests.benchmarks.answers`.

Each line of a set's .tsv is a question, then words that the right passage holds; a question alone
has no answer in the documents. Both sets are model-written. Thresholds are chosen on `tuning` only.
"""

import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from copilot.errors import CopilotError
from copilot.judges import answers
from copilot.judges.answers import Library
from copilot.plan.documents import read_document

DATA = Path(__file__).parent / "documents"
PASSAGES = 2000


def questions(name):
    lines = (DATA / f"{name}.tsv").read_text("utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines]


def accuracy(name):
    library = Library(DATA / name)
    results = [(library.answer(question), wanted) for question, wanted in questions(name)]
    shown = [(found.text, wanted) for found, wanted in results if found]
    right = sum(bool(wanted) and wanted in text for text, wanted in shown)
    answerable = sum(bool(wanted) for _, wanted in results)
    return (
        f"precision {right / max(len(shown), 1):.2f} ({right}/{len(shown)}),"
        f" recall {right / answerable:.2f} ({right}/{answerable}),"
        f" spoke on {sum(not wanted for _, wanted in shown)}/{len(results) - answerable}"
        " with no answer"
    )


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def speed():
    texts = [each.text for path in DATA.glob("*/*") for each in read_document(path)]
    with tempfile.TemporaryDirectory() as name:
        sections = (f"# Part {n}\n{texts[n % len(texts)]}\n" for n in range(PASSAGES))
        Path(name, "big.md").write_text("".join(sections), "utf-8")
        first_s, again_s = seconds(Library, Path(name)), seconds(Library, Path(name))
        library = Library(Path(name))
    times_ms = [1000 * seconds(library.answer, question) for question, _ in questions("report")]
    return (
        f"{PASSAGES} passages: opened in {first_s:.1f} s, then {1000 * again_s:.0f} ms;"
        f" a question {statistics.median(times_ms):.1f} ms, at worst {max(times_ms):.1f} ms"
    )


if __name__ == "__main__":
    for each in ("tuning", "report"):
        print(f"{each}: {accuracy(each)}")
        with patch.object(answers, "_embedder", side_effect=CopilotError("Offline.")):
            print(f"{each}, keywords alone: {accuracy(each)}")
    print(speed())
