"""Read and check the corpus. corpus/README.md describes the format."""

import re
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).with_name("corpus")
MARK = re.compile(r"\{([^{}|]+)\|([^{}|]+)\}")
OBJECTIONS = "price timing authority need trust status_quo security integration contract"
LETTERS = (
    "metrics economic_buyer decision_criteria decision_process paper_process pain champion"
    " competition"
)
RISKS = "credit income employment property compliance assets dti"
SHARED_LABELS = {
    *("?", "+commit", "+meet", "+fix", "+rival", "+praise"),
    *("!" + kind for kind in OBJECTIONS.split()),
    *("@" + letter for letter in LETTERS.split()),
    *("+risk_" + kind for kind in RISKS.split()),
}


@dataclass(frozen=True)
class Wording:
    title: str
    covered_when: str
    question: str


@dataclass
class Plan:
    goal: str
    items: dict[str, list[Wording]] = field(default_factory=dict)


@dataclass(frozen=True)
class Mark:
    label: str
    start: int
    end: int


@dataclass
class Line:
    speaker: str
    text: str
    marks: list[Mark]
    chapter: str | None
    where: str


@dataclass
class Call:
    plan: str
    name: str
    whole: bool
    file: Path
    lines: list[Line] = field(default_factory=list)


@dataclass
class Corpus:
    plans: dict[str, Plan] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def unmark(marked: str) -> tuple[str, list[Mark]]:
    text, marks, done = "", [], 0
    for match in MARK.finditer(marked):
        text += marked[done : match.start()]
        span = len(text), len(text) + len(match[2])
        marks += [Mark(label.strip(), *span) for label in match[1].split(",")]
        text, done = text + match[2], match.end()
    return text + marked[done:], marks


def read_file(path: Path, corpus: Corpus) -> None:
    plan = call = chapter = None
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        where = f"{path.name}:{number}"
        word, _, rest = line.strip().partition(" ")
        fields = [part.strip() for part in rest.split("|")]
        if word == "plan" and len(fields) == 2 and fields[0] not in corpus.plans:
            plan = corpus.plans[fields[0]] = Plan(fields[1])
        elif word == "item" and len(fields) == 4 and plan:
            plan.items.setdefault(fields[0], []).append(Wording(*fields[1:]))
        elif word in ("call", "clip") and len(fields) == 2:
            corpus.calls.append(call := Call(fields[0], fields[1], word == "call", path))
        elif word == "#":
            chapter = rest
        elif word in ("Y:", "T:") and call:
            text, marks = unmark(rest)
            call.lines.append(Line("you" if word == "Y:" else "them", text, marks, chapter, where))
            chapter = None
            if re.search(r"[{}|]", text):
                corpus.faults.append(f"{where}: a mark is nested or not closed")
        elif word:
            corpus.faults.append(f"{where}: not a valid line, or a plan id used twice")


def read(folder: Path = FOLDER) -> Corpus:
    corpus = Corpus()
    for path in sorted(folder.glob("*.txt")):
        read_file(path, corpus)
    for call in corpus.calls:
        if call.plan not in corpus.plans:
            corpus.faults.append(f"{call.file.name}: no plan named {call.plan}")
            continue
        items = corpus.plans[call.plan].items
        corpus.faults += [
            f"{line.where}: unknown label {mark.label}"
            for line in call.lines
            for mark in line.marks
            if mark.label not in SHARED_LABELS and mark.label.removeprefix("~") not in items
        ]
    return corpus


def main() -> None:
    names = tuple(Path(argument).name for argument in sys.argv[1:])
    corpus = read()
    calls = [call for call in corpus.calls if not names or call.file.name in names]
    lines = [line for call in calls for line in call.lines]
    kinds = Counter(
        m.label[0] if m.label[0] in "~!?@+" else "covered" for x in lines for m in x.marks
    )
    print(
        f"{len({call.plan for call in calls})} plans, {sum(c.whole for c in calls)} calls,"
        f" {sum(not c.whole for c in calls)} clips, {len(lines)} turns,"
        f" {sum(len(line.text.split()) for line in lines)} words, marks: {dict(kinds)}"
    )
    if faults := [fault for fault in corpus.faults if not names or fault.startswith(names)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
