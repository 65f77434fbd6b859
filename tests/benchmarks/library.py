"""Many saved calls: `python -m tests.benchmarks.library FOLDER [CALLS]`.

FOLDER becomes a data folder, filled once with half-hour calls and one of two hours. Their words
are runs of the judge's corpus; ticks and cards are drawn at random, so no model runs.
"""

import os
import random
import re
import statistics
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path

from copilot.archive.index import index_file
from copilot.archive.journal import line_of
from copilot.archive.recent import open_call
from copilot.call import events as ev
from copilot.files import make_private_folder
from copilot.services import folders
from copilot.workflows import accounts, library
from tests.support.calls import DISCOVERY
from tests.support.command import COMMAND

CORPUS = Path(__file__).parents[2] / "assets" / "judge" / "corpus"
ACCOUNTS = [
    f"{first} {second}"
    for first in ("Alder", "Birch", "Cedar", "Dune", "Élan", "Fjord", "Grove", "Harbor", "Iris")
    for second in ("Foods", "Freight", "Dental", "Legal", "Labs", "Homes", "Motors", "Print")
]
CARDS = {
    "objection_response": ["price", "timing", "authority", "status_quo"],
    "competitor_callout": ["Checkmark", "Ledgerly", "Tallyho"],
    "meddpicc_gap": ["metrics", "champion"],
    "next_step_prompt": ["next_step"],
}
SEARCHES = ["budget", "spreadsheet month", "the", "i", "that", "about", "what do you think"]
SEARCHES += ['"a lot of"', '"and the"', '"the i"', "xylophone"]


def corpus_lines():
    text = "\n".join(path.read_text() for path in sorted(CORPUS.glob("*.txt")))
    lines = re.findall(r"^([YT]): (.+)$", re.sub(r"\{[^|}]*\||\}", "", text), re.M)
    return [("you" if side == "Y" else "them", words) for side, words in lines]


def call(number, began, minutes, lines):
    draw = random.Random(number)
    call_id = f"{began:%Y-%m-%d-%H%M%S}-{number:04x}"
    yield ev.Started(call_id, began.isoformat(), DISCOVERY, draw.choice(ACCOUNTS))
    unasked = [item for n, item in enumerate(DISCOVERY.items) if draw.random() > 0.1 + n % 7 / 12]
    index, now, cards, first = 0, 0.0, 0, 0
    while now < minutes * 60:
        if not index % 40:
            first = draw.randrange(len(lines))
            yield ev.Chapter(index // 40, f"Part {index // 40 + 1}", index)
        side, text = lines[(first + index) % len(lines)]
        words = text.split()
        end, quote = round(now + len(words) / 2.7, 1), " ".join(words[:12])
        yield ev.Turn(index, side, now, end, text)
        if side == "them" and len(words) > 5:
            if unasked and draw.random() < 0.2:
                yield ev.Tick(unasked.pop(0), "covered", index, quote, index)
                yield ev.Question(draw.choice(list(DISCOVERY.items)), "What else?", index)
            elif draw.random() < 0.06:
                place, kind = draw.choice(list(enumerate(CARDS)))
                subject = draw.choice(CARDS[kind])
                rival = subject if kind == "competitor_callout" else None
                advice = quote, "Ask what lies behind that.", "It came up.", "playbook"
                yield ev.Guidance(cards, kind, "medium", index, *advice, subject, rival, index, end)
                yield ev.Use(cards, draw.random() < 0.65 - 0.16 * place, "inferred", end)
                cards += 1
        index, now = index + 1, round(end + 0.4, 1)
    yield ev.Ended(now)


def save(number, minutes, lines, latest):
    events = list(call(number, latest - timedelta(hours=4 * number), minutes, lines))
    path = folders.calls() / f"{events[0].id}.jsonl"
    path.touch(0o600)
    path.write_text("".join(map(line_of, events)))
    return path


def timed(name, work, runs=7):
    """CPU time too, because it is what an idle computer would take."""
    walls, cpus = [], []
    for _ in range(runs):
        wall, cpu = time.perf_counter(), time.process_time() + sum(os.times()[2:4])
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() + sum(os.times()[2:4]) - cpu)
    wall, cpu = (1000 * statistics.median(each) for each in (walls, cpus))
    print(f"{name:32} {wall:8.0f} ms, CPU {cpu:8.0f} ms", flush=True)


def main(home, count="2000"):
    os.environ["DISCOVERY_COPILOT_HOME"] = home
    lines, latest = corpus_lines(), datetime.now().astimezone().replace(microsecond=0)
    if not folders.calls().exists():
        make_private_folder(folders.calls())
        for number in range(int(count) + 1):
            save(number, 30 if number else 120, lines, latest)
    index = index_file(folders.calls())
    if not index.exists():
        timed("Rebuild", library.list_calls, 1)
    rows = library.list_calls()
    longest = max(rows, key=lambda row: row.seconds)
    print(f"{len(rows)} calls; index {index.stat().st_size / 2**20:.0f} MB")
    timed("List", library.list_calls)
    for text in SEARCHES:
        timed(f"Search {text}", lambda text=text: library.search(text))
    timed("Search the, in one account", lambda: library.search("the", account=longest.account))
    timed("Answers to an item", lambda: library.answers(next(iter(DISCOVERY.items))))
    timed("Trends", library.trends)
    timed("Account names, first time", accounts.account_names, 1)
    timed("Account summary", lambda: library.account_summary(longest.account), 3)
    timed("Open the 2-hour call", lambda: open_call(longest.path))
    for words in (["calls"], ["calls", "--search", "xylophone"], ["show", rows[1].id, "--json"]):
        run = [*COMMAND, *words]
        timed(" ".join(words), lambda run=run: subprocess.run(run, capture_output=True), 3)
    extra = save(len(rows), 30, lines, latest)
    timed("List, after a new call", library.list_calls, 1)
    timed("Delete", lambda: library.delete_call(extra.stem), 1)


if __name__ == "__main__":
    main(*sys.argv[1:])
